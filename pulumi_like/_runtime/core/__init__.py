"""Cells, jobs, tasks, and the scheduler and event loop that run them."""
