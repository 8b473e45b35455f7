runtime: pylike
version: 3.0.0
