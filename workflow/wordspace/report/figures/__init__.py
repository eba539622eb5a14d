"""The look of the figures, and the plots that several kinds of table share."""
