"""One module for each way of making vectors from a corpus."""
