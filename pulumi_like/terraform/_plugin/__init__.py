"""Serving a Python provider or provisioner to OpenTofu."""
