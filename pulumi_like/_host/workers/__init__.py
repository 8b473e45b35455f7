"""What the host's child processes share, and the one that serves a policy pack."""
