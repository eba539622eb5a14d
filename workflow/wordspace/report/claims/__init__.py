"""The claims of both papers, and their verdicts."""
