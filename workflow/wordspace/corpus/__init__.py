"""From raw text to stored token arrays."""
