"""The monitor calls that register nothing: invokes, methods, streams and existence."""
