"""The parts of the installed official package that are used as they are.

Its Automation API is a wrapper of the CLI's flags, its `runtime.proto` is generated code, and its
low-level provider API is data classes. None touches its runtime, apart from two servers: the one
for inline programs, which `_inline` replaces, and the one for such providers, which is left out.
"""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from pulumi_like.compat._importing.lazy import lazy_import

PROTO = "pulumi.runtime.proto"
PARTS = (
    "pulumi._version",
    "pulumi.automation",
    "pulumi.provider.experimental.property_value",
    "pulumi.provider.experimental.provider",
    "pulumi.runtime._grpc_settings",
    PROTO,
)


def is_borrowed(name: str) -> bool:
    """Whether a module is loaded from the official package instead of being supplied by us."""
    return any(f"{name}.".startswith(f"{part}.") for part in PARTS)


def find_folder(ours: object) -> Path | None:
    """Where `import pulumi` would find the official package, were it not for the finder `ours`."""
    for finder in sys.meta_path:
        spec = None if finder is ours else finder.find_spec("pulumi", None)
        if spec and spec.origin and (Path(spec.origin).parent / "automation").is_dir():
            return Path(spec.origin).parent
    return None


def find_spec(name: str, folder: Path) -> ModuleSpec | None:
    """How to load a module from the official package's folder."""
    spec = PathFinder.find_spec(name, [str(folder.joinpath(*name.split(".")[1:-1]))])
    if spec and spec.origin and name == PROTO:
        spec.loader = _DeferringLoader(name, spec.origin)
    return spec


class _DeferringLoader(SourceFileLoader):
    """Loads `pulumi.runtime.proto` when it is first used.

    Many provider SDKs import `resource_pb2` from it and never use that, while the package imports
    gRPC and every message of the protocol.
    """

    def exec_module(self, module: ModuleType) -> None:
        run_init = super().exec_module

        def look_up(attribute: str) -> object:
            submodule = f"{PROTO}.{attribute}"
            untouched = not any(name.startswith(f"{PROTO}.") for name in tuple(sys.modules))
            if attribute == "resource_pb2" and untouched:
                return lazy_import(submodule)
            if PathFinder.find_spec(submodule, module.__path__):
                return import_module(submodule)
            if attribute.startswith("__") and attribute != "__all__":
                raise AttributeError(attribute)
            run_init(module)
            vars(module).pop("__getattr__", None)
            return getattr(module, attribute)

        vars(module)["__getattr__"] = look_up
