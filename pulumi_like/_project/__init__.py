"""Projects on disk: Pulumi.yaml, the stacks' configuration, and the program."""
