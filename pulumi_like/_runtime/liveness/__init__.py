"""Whether a run is busy, finished or stalled."""
