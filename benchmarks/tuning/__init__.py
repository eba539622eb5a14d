"""How settings were chosen: `make tune-recipe`, `make tune-peers` and `make tune-defaults`."""
