"""What all figures share, in the library and in a study's report."""
