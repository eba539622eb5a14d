"""The evaluations: analogies, word similarity and sentiment."""
