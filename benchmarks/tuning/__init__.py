"""How settings were chosen: `make tune-recipe`, `make tune-choices`, `make tune-peers` and `make tune-defaults`."""
