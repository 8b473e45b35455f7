"""Tells the code of a generated provider SDK from code that somebody wrote."""

from __future__ import annotations

import functools
import os


@functools.cache
def is_generated(path: str) -> bool:
    """Whether a file is in a package from Pulumi's generator, which always writes a plugin file."""
    folder = os.path.dirname(path)
    if folder in ("", path) or not os.path.exists(os.path.join(folder, "__init__.py")):
        return False
    return os.path.exists(os.path.join(folder, "pulumi-plugin.json")) or is_generated(folder)
