"""How the garbage collector is set while a program runs."""

from __future__ import annotations

import gc

_MINOR_COLLECTIONS_PER_FULL = 100


def collect_fully_less_often() -> None:
    """What survives two collections mostly lives to the program's end, so full ones find little.

    The young ones stay as frequent as Python has them, since they free large temporary objects.
    """
    gc.set_threshold(*gc.get_threshold()[:2], _MINOR_COLLECTIONS_PER_FULL)
