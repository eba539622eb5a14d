"""The tracked scores of a table: writing them, opening them, and keeping private paths out of them."""
