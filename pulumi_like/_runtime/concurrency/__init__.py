"""The threads and suspended calls of a program, and what each waits for."""
