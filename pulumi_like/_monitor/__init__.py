"""The embedded monitor: the engine's registration rules, with no state and no cloud."""
