"""Figures: the canvas that lays panels out for a file or a page, and the charts that several tables share."""
