"""The import hook, which picks out generated files from those that Python would import anyway."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import cache_from_source
from types import CodeType, ModuleType
from typing import NamedTuple

from pulumi_like._loader.definitions import CHANGED, Definitions, PulumiAsImported
from pulumi_like._loader.forms import ModuleForm, is_generated_package
from pulumi_like._loader.index import PackageIndex
from pulumi_like._loader.namespace import GeneratedModule, Namespace
from pulumi_like._loader.versions import utilities_loader

#: The environment variable that turns the loader off, when it is `true` or `1`.
SWITCH = "PULUMI_LIKE_EAGER_IMPORTS"


def install() -> None:
    """Load generated SDKs lazily from now on, unless `SWITCH` is set."""
    wanted = os.environ.get(SWITCH, "").lower() not in ("1", "true")
    if wanted and _SdkFinder not in sys.meta_path and PathFinder in sys.meta_path:
        # After other tools' hooks, which may want to rewrite a module.
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _SdkFinder)


def uninstall() -> None:
    """Import as usual from now on. Modules that are already imported go on working."""
    if _SdkFinder in sys.meta_path:
        sys.meta_path.remove(_SdkFinder)


class _SdkFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if target is not None:  # a reload
            return None
        with contextlib.suppress(OSError):  # Python may still have its bytecode, or will say so
            if spec := _member(name, path):
                return spec
        spec = PathFinder.find_spec(name, path)
        if spec is None or type(spec.loader) is not SourceFileLoader:
            return None
        if spec.submodule_search_locations is not None:
            with contextlib.suppress(OSError):
                spec.loader = _package_loader(name, spec.loader) or spec.loader
        # Searching again would be wasted, unless another hook has come between us.
        return spec if type(spec.loader) is not SourceFileLoader or _is_last_hook() else None


def _member(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    """A module of a generated package. There are hundreds, so this spares each the search."""
    parent, _, stem = name.rpartition(".")
    module = sys.modules.get(parent)
    package = module.__loader__ if type(module) is GeneratedModule else None
    if type(package) is not _PackageLoader or path != [package.folder] or stem not in package.stems:
        return None
    file = f"{package.folder}{os.sep}{stem}.py"
    loader: SourceFileLoader | None
    if package.release and stem == "_utilities":
        loader = utilities_loader(SourceFileLoader(name, file), package.release)
    else:
        form = package.index.form_of(file)
        loader = form and _ModuleLoader(name, file, form, package.heads)
    if loader is None:
        return None
    spec = ModuleSpec(name, loader, origin=file)
    spec.has_location, spec.cached = True, stem.join(package.bytecode)
    return spec


def _package_loader(name: str, usual: SourceFileLoader) -> _PackageLoader | None:
    # Subpackages are imported on first use, which may be long after the rest.
    top = getattr(sys.modules.get(name.partition(".")[0]), "__loader__", None)
    if "." in name and type(top) is _PackageLoader and top.release != top.read_release():
        raise ImportError(f"{name} cannot be loaded: {CHANGED}", name=name)
    generated = is_generated_package(usual.get_data(usual.path))
    return _PackageLoader(name, usual.path) if generated else None


def _is_last_hook() -> bool:
    return (_SdkFinder, PathFinder) in zip(sys.meta_path, sys.meta_path[1:], strict=False)


class _Head(NamedTuple):
    """What a module has after its imports. Most of a package's modules begin alike."""

    values: dict[str, object]
    stars: list[Definitions]
    pulumi: PulumiAsImported


class _PackageLoader(SourceFileLoader):
    """Imports a generated `__init__.py`, and keeps what the package's modules share."""

    def __init__(self, name: str, path: str) -> None:
        super().__init__(name, path)
        self.folder = os.path.dirname(path)
        self.index = PackageIndex(name, self.folder)
        files = [each.partition(".") for each in os.listdir(self.folder)]
        #: The source files that have no folder or extension of the same name beside them.
        self.stems = {f[0] for f in files} - {f[0] for f in files if f[2] != "py"}
        #: What surrounds a module's name in the path of its bytecode.
        self.bytecode = cache_from_source(path).rsplit("__init__", 1)
        self.heads: dict[bytes, _Head] = {}
        self.release = b"" if "." in name else self.read_release()

    def read_release(self) -> bytes:
        """The file in which an SDK's top package states its version."""
        with contextlib.suppress(OSError):
            return self.get_data(os.path.join(self.folder, "pulumi-plugin.json"))
        return b""

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return GeneratedModule(spec)

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self.heads.clear()
        self.index.save()


class _ModuleLoader(SourceFileLoader):
    """Imports a module that has the generator's form, apart from its definitions."""

    def __init__(self, name: str, path: str, form: ModuleForm, heads: dict[bytes, _Head]) -> None:
        super().__init__(name, path)
        self._form: ModuleForm | None = form
        self._heads = heads

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return GeneratedModule(spec)

    def exec_module(self, module: ModuleType) -> None:
        form, self._form = self._form, None  # by a second call the file may have changed
        if form is None or type(module) is not GeneratedModule:
            return super().exec_module(module)
        namespace = module.__dict__
        head = self._run_head(form.head, namespace)
        # What a name means must not depend on how far the module has run.
        if not all(
            names.isdisjoint(form.defines)
            for names in (head.values.keys(), *(star.exports for star in head.stars))
        ):
            return super().exec_module(module)
        namespace["__all__"] = list(form.exports)
        namespace.own = Definitions(self, form, namespace, head.pulumi)

    def _run_head(self, text: bytes, namespace: Namespace) -> _Head:
        if (head := self._heads.get(text)) is not None:
            dict.update(namespace, head.values)
            namespace.stars = head.stars[:]
            return head
        before = set(dict.keys(namespace))
        exec(_compiled(text).replace(co_filename=self.path), namespace)
        values = {name: value for name, value in dict.items(namespace) if name not in before}
        head = _Head(values, namespace.stars[:], PulumiAsImported(values.get("pulumi")))
        # Any other `*` may have come from a module that is still being imported.
        if len(head.stars) == text.count(b" import *\n"):
            self._heads[text] = head
        return head


@functools.cache
def _compiled(head: bytes) -> CodeType:
    return compile(head, "", "exec", dont_inherit=True)
