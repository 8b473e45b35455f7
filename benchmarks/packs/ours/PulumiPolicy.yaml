runtime: pylike
