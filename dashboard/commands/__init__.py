"""The subcommands of the dashboard. Each imports its heavy libraries only when it runs."""
