"""Finding a project's program, and running it the way `python` runs a script."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from pulumi_like._project.errors import ProjectError


def entry_file(directory: str | Path, entry_point: str = ".") -> Path:
    """The file to run: the entry point itself or, if that is a folder, its `__main__.py`."""
    path = Path(directory, entry_point).absolute()
    if path.is_dir():
        path /= "__main__.py"
    if not path.is_file():
        raise ProjectError(
            path, "there is no such program. Create it, or name yours with `main` in Pulumi.yaml."
        )
    return path


def run_as_main(path: Path, args: Sequence[str] = ()) -> None:
    """Run a file as `__main__`, with its folder first on `sys.path`.

    Unlike `runpy`, this undoes nothing afterwards, since applies and transforms run later still.
    """
    # As for `python folder`, a `__main__.py` gets a spec. By that, multiprocessing knows that the
    # processes which it spawns are not to run the file again.
    spec = spec_from_file_location("__main__", path) if path.name == "__main__.py" else None
    module = module_from_spec(spec) if spec else ModuleType("__main__")
    module.__file__ = str(path)
    sys.modules["__main__"] = module
    sys.argv = [str(path), *args]
    sys.path.insert(0, str(path.parent))
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
