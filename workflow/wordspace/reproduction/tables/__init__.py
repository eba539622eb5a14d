"""Tables and their rows, from the names in the config to the results that they need."""
