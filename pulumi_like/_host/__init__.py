"""The language host: the process that the Pulumi CLI starts for `runtime: pylike`."""
