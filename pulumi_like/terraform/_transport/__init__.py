"""The handshake and the private, authenticated connection between a plugin and its client."""
