"""What programs hold: Outputs, typed arguments, configuration and the stack."""
