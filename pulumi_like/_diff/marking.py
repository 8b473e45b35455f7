"""Records which of a repository's code runs, by a call that is compiled in before each part.

A tracing function would slow down every SDK too, and cannot see the branches inside a line. The
call tells by its line number which part it is. An argument would become part of a dynamic provider.
"""

from __future__ import annotations

import ast
import asyncio
import builtins
import hashlib
import os
import sys
from collections import defaultdict
from contextvars import ContextVar
from dataclasses import dataclass, field
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

from pulumi_like._diff.noting import Notebook, Noted
from pulumi_like._diff.operations import NOTED, Operations
from pulumi_like._runtime.site import USERS, owner_of
from pulumi_like._sdk.model.apply_job import is_in_apply

_REACHED = "__reached__"
_LEAVES = ast.Name, ast.Constant, ast.Load, ast.Store
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
#: The fields of a node that decide whether the parts in its other fields run.
_GUARDS = ("test", "iter", "type", "pattern", "guard", "subject", "name", "args", "generators")
#: The fields of expressions that run only sometimes.
_ARMS: dict[type, tuple[str, ...]] = {
    ast.IfExp: ("body", "orelse"),
    ast.Lambda: ("body",),
    ast.DictComp: ("key", "value"),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.GeneratorExp), ("elt",)),
}
#: A test of one of these is settled before the program starts.
_SETTLED = {"TYPE_CHECKING", "__name__"}


@dataclass
class Part:
    """A statement, or a part of one that runs only sometimes. Its own parts follow it directly."""

    line: int
    #: Equal for the same code under the same condition, wherever it is.
    digest: bytes
    #: The number of the part that must have begun if this one is to, or -1.
    after: int
    is_function: bool = False
    #: For the missing `else` of a test: the digests of the code that the test guards.
    skips: list[bytes] = field(default_factory=list)
    #: The digest of its code alone.
    code: bytes = b""
    #: The number of the first part that is not inside it.
    end: int = 0
    #: The names, attributes and texts that it reads, and the names that it assigns.
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)


@dataclass
class Coverage:
    """Of one file."""

    parts: list[Part]
    ran: set[int] = field(default_factory=set)
    #: Those that ran where they could see the outputs of resources.
    late: set[int] = field(default_factory=set)
    noted: Noted = field(default_factory=lambda: Noted([], []))


_BY_FILE_NAME: dict[str, Coverage] = {}
_SLOTS: dict[str, list[tuple[int, int]]] = {}
NOTEBOOK = Notebook()
#: The URN of the resource whose assets are being read, if any.
READER = ContextVar("READER", default="")


def _is_late() -> bool:
    return bool(is_in_apply() or (asyncio._get_running_loop() and asyncio.current_task()))


def _noted(value: Any) -> Any:
    frame = sys._getframe(1)
    if slots := _SLOTS.get(name := frame.f_code.co_filename):
        NOTEBOOK.note(
            frame, _BY_FILE_NAME[name].noted, slots[frame.f_lineno - 1], value, _is_late()
        )
    return value


def _reached() -> None:
    frame = sys._getframe(1)
    if coverage := _BY_FILE_NAME.get(frame.f_code.co_filename):
        coverage.ran.add(frame.f_lineno - 1)
        if _is_late():
            coverage.late.add(frame.f_lineno - 1)


def record_reading() -> dict[str, set[str]]:
    """From now on note the files and folders that are read. The result fills, by who reads."""
    read: dict[str, set[str]] = defaultdict(set)
    written = set()

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "os.listdir", "os.scandir") and type(arguments[0]) is not int:
            path = os.path.abspath(os.fsdecode(arguments[0] or "."))
            if event == "open" and arguments[2] & os.O_TRUNC:
                written.add(path)
            elif path not in written and not sys._getframe(1).f_code.co_filename.startswith(
                "<frozen importlib"
            ):
                read[READER.get()].add(path)

    sys.addaudithook(hear)
    return read


def record(top: str) -> dict[str, Coverage]:
    """From now on mark the files below a folder. The result fills, by their paths from there."""
    files: dict[str, Coverage] = {}
    top = os.path.realpath(top)
    loader: Any = SourceFileLoader
    get_code, source_to_code = loader.get_code, loader.source_to_code

    def inside(self: SourceFileLoader) -> str:
        path = Path(self.path).resolve()
        is_users = type(self) is loader and owner_of(self.path) == USERS
        return path.relative_to(top).as_posix() if is_users and path.is_relative_to(top) else ""

    def uncached(self: SourceFileLoader, name: str) -> Any:
        if not inside(self):
            return get_code(self, name)
        return self.source_to_code(self.get_data(self.path), self.path)

    def marked(self: SourceFileLoader, source: Any, name: str, *rest: Any, **named: Any) -> Any:
        if not (path := inside(self)):
            return source_to_code(self, source, name, *rest, **named)
        tree, marker = ast.parse(source, name), _Marker()
        try:
            found = marker.mark(tree)
            code = source_to_code(self, tree, name, *rest, **named)
            coverage, _SLOTS[name] = Coverage(marker.parts), found.slots
            coverage.noted = Noted(found.sites, found.reads)
        except RecursionError:  # so the whole file counts as one part that never runs
            coverage = Coverage([Part(1, _hashed(source), -1)])
            code = source_to_code(self, source, name, *rest, **named)
        _BY_FILE_NAME[name] = files.setdefault(path, coverage)
        return code

    vars(builtins).update({_REACHED: _reached, NOTED: _noted})
    loader.get_code, loader.source_to_code = uncached, marked
    return files


class _Marker:
    def __init__(self) -> None:
        self.parts: list[Part] = []
        self._digests: dict[ast.AST, bytes] = {}

    def _digest(self, value: Any) -> bytes:
        """Without places, docstrings, annotations, and what only some Pythons have."""
        kind = type(value)
        if kind is list or kind is tuple:
            kept = [self._digest(each) for each in value if not _is_docstring(each)]
            return b"[%b]" % b",".join(kept)
        if not isinstance(value, ast.AST):
            return ascii(value).encode()
        if value not in self._digests:
            fields = [name.encode() + self._digest(each) for name, each in _fields(value)]
            self._digests[value] = _hashed(b",".join([kind.__name__.encode(), *fields]))
        return self._digests[value]

    def _add(self, node: Any, code: Any, guard: object, after: int) -> tuple[Part, ast.expr]:
        own = self._digest(code)
        part = Part(node.lineno, _hashed(self._digest(guard) + own), after, code=_hashed(own))
        self.parts.append(part)
        part.end = line = len(self.parts)
        place: Any = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
        return part, ast.Call(ast.Name(_REACHED, ast.Load(), **place), [], [], **place)

    def _block(self, body: list[ast.stmt], guard: object, after: int) -> list[ast.stmt]:
        marked: list[ast.stmt] = []
        for each in body:
            is_future = isinstance(each, ast.ImportFrom) and each.module == "__future__"
            if not is_future and not _is_docstring(each):
                part, call = self._add(each, _head(each), guard, after)
                marked.append(ast.copy_location(ast.Expr(call), call))
                self._visit(each, after := part.end - 1)
                part.end = len(self.parts)
            marked.append(each)
        return marked

    def _arm(self, value: ast.expr, guard: object, after: int) -> ast.expr:
        part, call = self._add(value, value, guard, after)
        self._visit(value, part.end - 1)
        part.end = len(self.parts)
        return ast.copy_location(ast.BoolOp(ast.Or(), [call, value]), value)

    def mark(self, tree: ast.Module) -> Operations:
        self._digest(tree)  # of every node, before any is changed
        found = Operations(tree, self._digest)
        self._visit(tree, -1)
        found.visit(tree)
        return found

    def _visit(self, node: Any, at: int) -> None:
        """Mark the parts inside a node, which belongs to the part with the number `at`."""
        if at >= 0:
            self.parts[at].reads.update(read_by(node))
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                self.parts[at].binds.add(node.id if isinstance(node, ast.Name) else node.attr)
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                self.parts[at].binds.add(node.name)
        if type(node) in _LEAVES:
            return
        if isinstance(node, ast.If) and _SETTLED & {
            name for each in ast.walk(node.test) for name in read_by(each)
        }:
            return
        guard, guarded = b"", []
        if type(node) in _ARMS or hasattr(node, "body"):
            guard = _hashed(self._digest([getattr(node, name, None) for name in _GUARDS]))
            arms = (getattr(node, name) for name in _ARMS.get(type(node), ()))
            codes = map(_head, node.body) if type(node) is ast.If else arms
            guarded = [_hashed(self._digest(each)) for each in codes]
        for name, value in _fields(node):
            first = len(self.parts)
            if isinstance(value, list) and isinstance(value[0], ast.stmt):
                setattr(node, name, self._block(value, [guard, name], at))
            elif name in _ARMS.get(type(node), ()) and not isinstance(value, ast.Starred):
                setattr(node, name, self._arm(value, [guard, name], at))
            elif isinstance(node, ast.BoolOp) and name == "values":
                tests = [self._digest(value[:n]) for n in range(len(value))]
                self._visit(value[0], at)
                value[1:] = [self._arm(value[n], tests[n], at) for n in range(1, len(value))]
            else:
                for each in value if isinstance(value, list) else [value]:
                    if isinstance(each, ast.AST):
                        self._visit(each, at)
            if name == "body" and isinstance(node, _FUNCTIONS) and first < len(self.parts):
                self.parts[first].is_function = True
        if isinstance(node, ast.ClassDef):  # whoever has the class may call any method
            for part in self.parts[at:]:
                part.binds.update([node.name] * bool(part.binds))
        if isinstance(node, ast.If) and not node.orelse:
            part, call = self._add(node, "else", guard, at)
            part.skips, node.orelse = guarded, [ast.copy_location(ast.Expr(call), call)]
        for loop in getattr(node, "generators", ()):
            for n, test in enumerate(loop.ifs):
                part, call = self._add(test, "else", guard, at)
                part.skips = guarded
                loop.ifs[n] = ast.copy_location(ast.BoolOp(ast.Or(), [test, call]), test)


def _hashed(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=12).digest()


def _fields(node: ast.AST) -> list[tuple[str, Any]]:
    left_out = "annotation", "returns", "type_params", "kind"
    pairs = ast.iter_fields(node)
    return [(k, v) for k, v in pairs if k not in left_out and v is not None and v != []]


def _head(statement: ast.stmt) -> list[object]:
    """A statement without its blocks, which are parts of their own."""
    blocks = "body", "orelse", "finalbody", "handlers", "cases"
    return [
        type(statement).__name__,
        *(each for each in _fields(statement) if each[0] not in blocks),
    ]


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def read_by(node: ast.AST) -> list[str]:
    """Names, modules with `import ` before them, and texts without their folders."""
    if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
        return [node.id if isinstance(node, ast.Name) else node.attr]
    if isinstance(node, ast.alias | ast.ImportFrom):
        dotted = node.name if isinstance(node, ast.alias) else node.module or ""
        return [f"import {each}" for each in dotted.split(".")]
    is_text = isinstance(node, ast.Constant) and type(node.value) is str
    return [node.value.rpartition("/")[2]] if is_text else []  # type: ignore[attr-defined]
