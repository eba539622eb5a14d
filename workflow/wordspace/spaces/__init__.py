"""Vectors, and what makes a space from a corpus or from other spaces."""
