"""A project's Python environment: finding it, reading it and changing it."""
