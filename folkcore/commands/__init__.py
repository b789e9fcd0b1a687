"""The subcommands of the core. Each imports its heavy libraries only when it runs."""
