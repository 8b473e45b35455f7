"""Where the project is, for a plugin: the engine starts it in the program's directory."""

from __future__ import annotations

from pathlib import Path


def enclosing_project(directory: Path) -> Path:
    """The nearest folder with a project file, or else `directory` itself."""
    folders = (directory, *directory.parents)
    names = ("Pulumi.yaml", "Pulumi.yml", "Pulumi.json")
    return next((f for f in folders if any((f / name).is_file() for name in names)), directory)
