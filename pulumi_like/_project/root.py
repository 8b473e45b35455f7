"""Where the project is. Plugins need only this, and so are spared the import of a YAML parser."""

from __future__ import annotations

import os
from pathlib import Path

#: In the CLI's order of preference.
SUFFIXES = (".json", ".yaml", ".yml")


def project_file(start: Path) -> Path | None:
    """The nearest project file, in `start` or above it."""
    paths = (folder / f"Pulumi{end}" for folder in (start, *start.parents) for end in SUFFIXES)
    return next(filter(os.path.isfile, paths), None)


def enclosing_project(directory: Path) -> Path:
    """The nearest folder with a project file, or else `directory` itself."""
    path = project_file(directory)
    return path.parent if path else directory
