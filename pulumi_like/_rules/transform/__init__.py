"""Transforms: registering them, and running them when the engine calls back."""
