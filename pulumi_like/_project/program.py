"""Finding a project's program, and running it as `python` or `python -m` would."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from pulumi_like._project.errors import ProjectError

_MODULE = "-m "


def entry_of(directory: str | Path, entry_point: str, module: object) -> str:
    """What `run_entry` takes, for a project whose runtime option `module` may be set."""
    if module is None or module == "":
        return str(entry_file(directory, entry_point))
    if not isinstance(module, str) or not all(map(str.isidentifier, module.split("."))):
        cause = f"the runtime option 'module' must be a name such as acme.infra, not {module!r}"
        raise ProjectError(Path(directory), cause)
    if entry_point != ".":
        cause = "'main' names a file and the runtime option 'module' another program; remove one"
        raise ProjectError(Path(directory), cause)
    return _MODULE + module


def run_entry(entry: str, args: Sequence[str] = ()) -> None:
    """Run a program. A module is looked for in the working directory first."""
    if not entry.startswith(_MODULE):
        return run_as_main(Path(entry), args)
    sys.argv = ["-m", *args]
    sys.path.insert(0, os.getcwd())
    spec = _spec_of(name := entry.removeprefix(_MODULE))
    if spec.submodule_search_locations is not None:
        spec = _spec_of(f"{name}.__main__")
    code = getattr(spec.loader, "get_code", lambda _: None)(spec.name)
    if code is None:
        raise ImportError(
            f"the runtime option 'module' names {spec.name}, which has no Python code"
        )
    module = sys.modules["__main__"] = module_from_spec(spec)
    module.__name__, sys.argv[0] = "__main__", spec.origin or name
    vars(module)["_pulumi_folders"] = [os.getcwd()]  # whose modules a dynamic provider takes along
    exec(code, vars(module))


def _spec_of(name: str) -> ModuleSpec:
    if parent := name.rpartition(".")[0]:
        _spec_of(parent)
    if (spec := find_spec(name)) is None:
        raise ModuleNotFoundError(
            f"the runtime option 'module' needs {name}, which is neither installed nor in "
            f"{os.getcwd()}"
        )
    return spec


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
    loader = SourceFileLoader("__main__", str(path))
    exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
