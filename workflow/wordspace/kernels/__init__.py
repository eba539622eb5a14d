"""Compiling, the code hash, and the arithmetic that all stages share."""
