"""The monitor calls that register no resource: invokes, methods, streams and existence checks."""
