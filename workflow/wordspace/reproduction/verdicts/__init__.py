"""Intervals, comparisons and the rule that judges a claim. Nothing here names a paper."""
