"""The runtime's owners put together, and which run the calling code belongs to."""
