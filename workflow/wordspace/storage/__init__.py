"""Stored formats, outputs that appear whole or not at all, and the limits."""
