"""A run's calls to the monitor, and the engine's calls back."""
