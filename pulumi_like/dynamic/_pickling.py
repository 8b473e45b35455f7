"""Saving a provider object in the program, and restoring it in the plugin."""

from __future__ import annotations

import enum
import functools
import importlib
import inspect
import io
import marshal
import os
import pkgutil
import sys
import traceback
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import dill

import pulumi_like
from pulumi_like._runtime.core.cell import Dependencies, union
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.references import is_resource
from pulumi_like._sdk.model.run import find_run
from pulumi_like._sdk.model.shapes import drop_caches
from pulumi_like.dynamic import _likeness, _modules, _names
from pulumi_like.dynamic._format import VERSION, Stored
from pulumi_like.dynamic._provider import CapturedOutput
from pulumi_like.provider._model import ProviderError

if TYPE_CHECKING:
    from pulumi_like.dynamic._provider import ResourceProvider


#: What these put around a component's methods is no part of the program.
_WRAP_COMPONENTS = [f"pulumi_like._sdk.resources.{each}" for each in ("constructors", "shielding")]
_PROTOCOL = 4
_PYTHON = sys.implementation.cache_tag
_FIELD = type(pulumi_like.property("any"))


class Saved(NamedTuple):
    """A provider's stored text, with the flags and dependencies of the Outputs that it holds."""

    text: str
    known: bool
    secret: bool
    sources: Dependencies


class _Pickler(dill.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        # With `recurse`, a function takes along only the globals that it uses.
        super().__init__(file, _PROTOCOL, recurse=True)
        self.modules: set[str] = set()
        self.known = True
        self.secret = False
        self.sources: Dependencies = ()
        self._copies: dict[FunctionType, FunctionType] = {}

    def save(self, value: object, *options: object) -> None:
        if (
            isinstance(value, FunctionType)
            and _names.is_ours(value.__globals__.get("__name__"))
            and (value.__module__ == "__main__" or not _likeness.importable_name(value))
        ):
            if value.__globals__["__name__"] in _WRAP_COMPONENTS:
                return self.save(vars(value)["__wrapped__"], *options)
            value = self._copies.setdefault(value, _without_its_module(value))
        super().save(value, *options)

    def reducer_override(self, value: Any) -> object:
        if isinstance(value, Output):
            return CapturedOutput, self._capture(value)
        if is_resource(value):
            raise TypeError(f"it holds the resource {value!r}")
        if name := _names.name_of(value):
            if value is not CapturedOutput:
                # Under the official name, so that a stack can go back to the official SDK.
                name = name.replace("pulumi_like.dynamic:", "pulumi.dynamic:")
            return pkgutil.resolve_name, (name,)
        if type(value) is _FIELD:
            return functools.partial(pulumi_like.property, default=value.default), (value.name,)
        if isinstance(value, ModuleType) and value.__name__ != "__main__":
            self.modules.add(value.__name__)
            return importlib.import_module, (value.__name__,)
        if _is_plain_enum_of_the_program(value):  # which dill cannot save
            members = [(name, member.value) for name, member in value.__members__.items()]
            *mixins, base = value.__bases__
            options = {"module": "__main__", "type": mixins[0] if mixins else None}
            return functools.partial(base, **options), (value.__name__, members)
        if isinstance(value, CodeType):
            self.modules.update(_modules.imported_by(value))
            if sys.version_info >= (3, 15):  # where dill 0.4.1 cannot save code
                return marshal.loads, (marshal.dumps(value),)
        elif isinstance(value, type | FunctionType):
            self.modules.add(value.__module__ or "")
            if isinstance(value, type):  # dill saves the program's own with all their attributes
                drop_caches(value)
        return NotImplemented

    def _capture(self, output: Output[object]) -> tuple[object, ...]:
        run, cell = find_run(), output._cell
        value, known, secret, sources = run.waits.block(cell) if run else cell.result
        self.known, self.secret = self.known and known, self.secret or secret
        self.sources = union(self.sources, sources)
        value = value if known else None
        return (value, True) if secret else (value,)


def _without_its_module(function: FunctionType) -> FunctionType:
    """A copy of a function that one of our decorators left on a class of the program."""
    code, scope = _without_its_file(function.__code__), _names.globals_of(function)
    copy = FunctionType(code, scope, None, function.__defaults__, function.__closure__)
    for name in (*functools.WRAPPER_ASSIGNMENTS, "__kwdefaults__", "__dict__"):
        setattr(copy, name, getattr(function, name))
    if _names.is_ours(copy.__module__):
        copy.__module__ = "pulumi_like"
    return copy


def _without_its_file(code: CodeType) -> CodeType:
    inner = (_without_its_file(each) if type(each) is CodeType else each for each in code.co_consts)
    return code.replace(co_filename="<pulumi_like>", co_consts=tuple(inner))


def _is_plain_enum_of_the_program(value: object) -> bool:
    if not (isinstance(value, enum.EnumMeta) and value.__module__ == "__main__"):
        return False
    members = (getattr(each, "fget", each) for each in vars(value).values())
    return not any(
        inspect.isroutine(each) and getattr(each, "__module__", "") == "__main__"
        for each in members
    )


def save(provider: object) -> Saved:
    if isinstance(provider, type) or not hasattr(provider, "create"):
        raise TypeError(
            f"a dynamic resource takes an instance of a ResourceProvider first, not {provider!r}"
        )
    file = io.BytesIO()
    pickler = _Pickler(file)
    try:
        pickler.dump(provider)
    except (TypeError, AttributeError, RecursionError, dill.PicklingError) as error:
        if isinstance(error, AttributeError) and _raised_by_dill(error):
            raise ProgramError(
                f"dill {dill.__version__}, which saves dynamic providers, failed on Python "
                f"{sys.version.split()[0]}: {error}. Upgrade dill, or use an older Python."
            ) from None
        raise ProgramError(
            f"{type(provider).__name__} cannot be saved in the state: {error}. Pass values as the "
            "resource's inputs, and open clients and files in `configure` or in the methods."
        ) from None
    modules = _modules.collect(pickler.modules, _project_folders())
    stored = Stored(file.getvalue(), VERSION, _PYTHON, modules)
    return Saved(stored.text(), pickler.known, pickler.secret, pickler.sources)


def _raised_by_dill(error: Exception) -> bool:
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return bool(frame.f_globals.get("__package__") == "dill")


def _project_folders() -> list[str]:
    """The project's, and that of the running program, which may be a component library's."""
    run, main = find_run(), sys.modules.get("__main__")
    file = getattr(main, "__file__", None) or ""
    own = [os.path.dirname(file)] if os.path.basename(file) == "__main__.py" else []
    own += getattr(main, "_pulumi_folders", ())
    return [(run and run.settings.root_directory) or os.getcwd(), *own]


class _Unpickler(dill.Unpickler):  # type: ignore[misc]
    def find_class(self, module: str, name: str) -> object:
        if (module, name) == ("pulumi.output", "Output"):  # as the official SDK saves one
            return CapturedOutput
        if (module, name) == ("pkgutil", "resolve_name"):
            return _names.resolve
        if _names.is_ours(module):
            return _names.released(module, name)
        found = super().find_class(module, name)
        if (module, name) in (("importlib", "import_module"), ("dill._dill", "_import_module")):
            return lambda saved, *options: (
                _names.released_module(saved)
                if _names.is_private(saved)
                else found(saved, *options)
            )
        if (module, name) == ("dill._dill", "_create_namedtuple"):
            return lambda saved, fields, home, *options: (
                _names.released(home, saved)
                if _names.is_ours(home)
                else found(saved, fields, home, *options)
            )
        return found


def restore(stored: Stored) -> ResourceProvider:
    """A new provider object. The project's modules are used while they still have what it needs."""
    if stored.python not in ("", _PYTHON):
        raise ProviderError(
            f"this dynamic provider was saved by {stored.python}, whose bytecode {_PYTHON} cannot "
            "run. Use that Python for this command, or first run `pulumi up` with the resource "
            "still in the program."
        )
    saved = _modules.SavedModules(stored.modules)
    if stored.modules:
        sys.meta_path.append(saved)  # the last resort, for imports inside methods too
    try:
        return _load(stored)
    except (ImportError, AttributeError) as error:
        if not stored.modules:
            raise ProviderError(
                f"the dynamic provider in the state cannot be loaded: {error}. Put back the "
                "module that it needs, or forget the resource with `pulumi state delete`."
            ) from None
    with saved.in_place_of_the_files():
        return _load(stored)


def _load(stored: Stored) -> ResourceProvider:
    provider: ResourceProvider = _Unpickler(io.BytesIO(stored.pickle), ignore=True).load()
    return provider
