"""How requests reach a monitor: over gRPC, or by plain calls within the process."""
