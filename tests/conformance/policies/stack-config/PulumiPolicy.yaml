runtime: pylike
version: 2.0.0
