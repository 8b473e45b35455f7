"""The same two programs for the official SDK, to compare with. They send the same requests."""
