"""How options are sent and read back. `model/options.py` has the table of them."""
