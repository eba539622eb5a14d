"""Downloads, and one reader for each file format."""
