"""The `pulumi-like` command."""
