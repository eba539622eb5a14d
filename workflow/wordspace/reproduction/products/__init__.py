"""What the jobs of a study make before anything is measured: corpora and spaces, and the checksums of their files."""
