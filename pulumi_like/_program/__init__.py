"""A whole program: its stages, its exports and its end."""
