"""Transforms, hooks and checks, and the views of a resource that they get."""
