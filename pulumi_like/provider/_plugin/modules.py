"""Importing modules whose names are taken by others in the same process."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Collection, Iterator
from types import ModuleType


@contextlib.contextmanager
def set_aside(packages: Collection[str]) -> Iterator[None]:
    """Within the block these top-level names are imported afresh; after it they are as before."""

    def take() -> dict[str, ModuleType]:
        names = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
        return {name: sys.modules.pop(name) for name in names}

    before = take()
    try:
        yield
    finally:
        take()
        sys.modules.update(before)
