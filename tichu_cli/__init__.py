"""The `tichu` command: the only place where the fronts meet."""
