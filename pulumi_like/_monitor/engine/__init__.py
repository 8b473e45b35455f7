"""The engine's rules for each call to the monitor."""
