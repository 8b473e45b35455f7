"""Messages, plain values, their codec and URNs. Nothing here does I/O."""
