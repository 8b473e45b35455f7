name: portable
runtime: pylike
