"""The subcommands of `minecore`."""
