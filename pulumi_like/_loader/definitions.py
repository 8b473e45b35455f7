"""Runs a generated module's `class` and `def` statements when their names are first needed.

A file of types is cut up, and only the class that is wanted gets compiled. Any other file is small,
and runs whole from Python's own bytecode. So does a file of types of which everything is wanted.

There is no lock, because one could deadlock with Python's import locks or be held across a switch
of greenlets. Instead a definition may run more than once, and the first result to be stored is the
only one that anybody ever sees, later statements of the same file included.
"""

from __future__ import annotations

import contextlib
import io
import sys
import zlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from importlib.machinery import SourceFileLoader
from types import CodeType

from pulumi_like._loader.forms import ModuleForm, Place

#: What generated code takes from `pulumi` while it defines a class or a function.
_USED_BY_DEFINITIONS = (
    *("input_type", "output_type", "getter", "type_token", "Input", "InputType", "Output"),
    *("Resource", "CustomResource", "ComponentResource", "ProviderResource", "Asset", "Archive"),
    *("ResourceOptions", "InvokeOptions", "InvokeOutputOptions"),
)

CHANGED = "its SDK has changed on disk since this process imported it. Start the process again."

#: The files whose statements this thread is running. To those, their later names do not exist yet.
_running: ContextVar[tuple[Definitions, ...]] = ContextVar("running", default=())


class Bindings(dict[str, object]):
    """The `locals` of a late run, which hand each assignment to a function and keep nothing."""

    def __init__(self, bind: Callable[[str, object], object]) -> None:
        self._bind = bind

    def __setitem__(self, name: str, value: object) -> None:
        self._bind(name, value)


class PulumiAsImported:
    """Keeps a test's later `patch("pulumi.Output")` out of a class that outlives the test."""

    def __init__(self, pulumi: object) -> None:
        self._pulumi = pulumi
        self._values = {name: getattr(pulumi, name, None) for name in _USED_BY_DEFINITIONS}

    @contextlib.contextmanager
    def restored(self) -> Iterator[None]:
        """Undo any such patch inside a `with` block."""
        with contextlib.ExitStack() as undo:
            for name, then in self._values.items():
                if (now := getattr(self._pulumi, name, None)) is not then:
                    undo.callback(setattr, self._pulumi, name, now)
                    setattr(self._pulumi, name, then)
            yield


class Definitions:
    """The classes and functions of one file, as the file defines them, whatever is patched later.

    `namespace` is the module's, in which the file's imports have already run.
    """

    def __init__(
        self,
        loader: SourceFileLoader,
        form: ModuleForm,
        namespace: dict[str, object],
        pulumi: PulumiAsImported,
    ) -> None:
        self.form = form
        self.exports = frozenset(form.exports)
        self._loader = loader
        self._namespace = namespace
        self._pulumi = pulumi
        self._made: dict[str, object] = {}
        self.ran_whole = False

    def get(self, name: str) -> object:
        """What the file defines under a name in its form.

        Raises:
            KeyError: The name was only text in a string, or the file has not got that far.
            ImportError: The file fails.
        """
        if name not in self._made and self not in _running.get():
            if (place := self.form.defines[name]) is not None:
                with contextlib.suppress(Exception):  # the whole file has the last word
                    self._run_class(place)
            if name not in self._made:
                self.make_all()
            if name not in self._made and name in self.exports:
                raise self._failure(f"it no longer defines {name}")
        return self._made[name]

    def make_all(self) -> None:
        """Define everything. Raises `ImportError`, which `hasattr` does not swallow."""
        if self.ran_whole or self in _running.get():
            return
        try:
            if self._has_changed():
                raise ImportError(CHANGED)
            code = self._loader.get_code(self._loader.name)
            assert code is not None
            self._run(code)
        except Exception as error:
            raise self._failure(f"{type(error).__name__}: {error}") from error
        self.ran_whole = True

    def _has_changed(self) -> bool:
        """Whether the file's classes could now be newer than those that are already in use."""
        return zlib.crc32(self._loader.get_data(self._loader.path)) != self.form.checksum

    def _failure(self, reason: str) -> ImportError:
        name, path = self._loader.name, self._loader.path
        return ImportError(f"{path} cannot be loaded: {reason}", name=name, path=path)

    def _run_class(self, place: Place) -> None:
        start, length, lines_above, checksum = place
        with io.open_code(self._loader.path) as file:
            file.seek(start)
            text = file.read(length)
        if zlib.crc32(text) == checksum:  # or else the file has been replaced since the import
            code = compile(text, self._loader.path, "exec", dont_inherit=True)
            self._run(_moved_down(code, lines_above), lines_above)

    def _run(self, code: CodeType, lines_above: int = 0) -> None:
        def bind(name: str, value: object) -> None:
            if name in self.form.defines:
                if lines_above and sys.version_info >= (3, 13):
                    value.__firstlineno__ += lines_above
                value = self._made.setdefault(name, value)
            elif not name.startswith("__"):
                return  # the head, which has run before
            dict.setdefault(self._namespace, name, value)

        token = _running.set((*_running.get(), self))
        try:
            with self._pulumi.restored():
                exec(code, self._namespace, Bindings(bind))
        finally:
            _running.reset(token)


def _moved_down(code: CodeType, lines: int) -> CodeType:
    """The same code with the line numbers that it has in its file, for tracebacks and debuggers."""
    constants = (_moved_down(c, lines) if type(c) is CodeType else c for c in code.co_consts)
    return code.replace(co_firstlineno=code.co_firstlineno + lines, co_consts=tuple(constants))
