"""The fields of annotated classes, and values against them. Providers and settings share it."""
