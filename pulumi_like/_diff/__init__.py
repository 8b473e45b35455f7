"""What a change to a program would do to its resources. `comparison.py` explains the mechanism."""
