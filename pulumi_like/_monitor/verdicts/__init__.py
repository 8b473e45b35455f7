"""Deciding checks where no cloud answers. `deciding.py` explains how."""
