"""Checks: rules that read resources and object to them. `evaluation` explains the mechanism."""
