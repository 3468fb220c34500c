"""One module for each subcommand, imported only when it runs. Each has a `run(args)`."""
