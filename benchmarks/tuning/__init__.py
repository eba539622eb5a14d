"""How the recipe of `wordspace build` and its baselines were chosen: `make tune-recipe` and `make tune-peers`."""
