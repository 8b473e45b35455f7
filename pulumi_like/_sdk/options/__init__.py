"""Resource and invoke options. To add one, add a row in `table.py`."""
