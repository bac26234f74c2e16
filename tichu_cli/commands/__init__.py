"""One module for each command, with `configure(parser)` and `run(args)`. Only the chosen one is imported."""
