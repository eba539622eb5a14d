"""Whole studies as typed objects, from the built-in config and a user's files."""
