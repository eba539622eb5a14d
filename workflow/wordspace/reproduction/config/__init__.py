"""The config as people type it: its files, its keys, and how one config is laid over another."""
