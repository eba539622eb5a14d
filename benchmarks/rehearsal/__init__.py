"""`make rehearse`: the default target at full size, on a made-up dump that a local server hands out."""
