"""Using a Terraform plugin from Python and from a Pulumi program."""
