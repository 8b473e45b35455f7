"""How one cell is computed from others: the steps behind the methods of `Output`."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from itertools import chain
from types import GeneratorType
from typing import Any

from pulumi_like._protocol.codec import MAX_DEPTH
from pulumi_like._protocol.values import UNKNOWN, Unknown
from pulumi_like._runtime.core.cell import (
    DEPENDENCIES,
    KNOWN,
    SECRET,
    VALUE,
    Cell,
    Dependencies,
    Result,
    union,
)
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import Site, caller
from pulumi_like._sdk.model import secrecy
from pulumi_like._sdk.model.decorators import (
    is_input_type,
    is_output_type,
    stored_fields,
)
from pulumi_like._sdk.running.context import current_runtime, find_runtime, refuse_strays

SCALARS = frozenset({str, int, float, bool, type(None)})
#: Iterators that compute their items, among which there may be Outputs.
LAZY = (GeneratorType, map, filter, zip, enumerate, reversed, chain)
_NEVER_PENDING = SCALARS | {dict, list, tuple}

if sys.version_info >= (3, 14):
    from string import templatelib

    #: The class of t-strings, if this Python has them.
    T_STRINGS: tuple[type, ...] = (templatelib.Template,)
else:
    T_STRINGS: tuple[type, ...] = ()

TOO_DEEP = f"holds itself, or is nested more than {MAX_DEPTH} levels deep"

#: See `apply_job.is_in_apply`.
IN_APPLY: ContextVar[bool] = ContextVar("pulumi_like_in_apply", default=False)
#: In a rule's code, the cells of the Outputs that it has made. See `_rules/views/applies.py`.
STARTED: ContextVar[list[Cell] | None] = ContextVar("pulumi_like_started", default=None)


class Handle:
    """The base of `Output`, for the modules that `Output` is built on."""

    __slots__ = ()
    _cell: Cell


def start(steps: Steps[Result], label: str, site: Site) -> Cell:
    """Run steps as a job. Outside a run nothing can be pending, so there they run at once."""
    run = find_runtime()
    if run is not None:
        job = Job(run.jobs, steps, label, site)
        if (started := STARTED.get()) is not None:
            started.append(job)
        return job.start()
    try:
        cell = next(steps)
        while cell.done:
            cell = steps.throw(cell.error) if cell.error else steps.send(cell.result)
    except StopIteration as finished:
        return Cell(finished.value)
    refuse_strays("Using an Output")
    raise ProgramError("this Output belongs to a run that has ended")


def pending_cell(value: object) -> Cell | None:
    """The cell of an Output, an awaitable or a t-string; None for any other value."""
    if type(value) in _NEVER_PENDING:
        return None
    if isinstance(value, Handle):
        return value._cell
    if isinstance(value, Awaitable):
        return current_runtime("Awaiting a value").tasks.cell_of(value)
    return _render(value) if type(value) in T_STRINGS else None


def _render(t_string: Any) -> Cell:
    """What the same f-string would give, had it the values of its Outputs."""
    fields = t_string.interpolations

    def render(values: list[object]) -> str:
        converters: dict[str | None, Any] = {"r": repr, "s": str, "a": ascii}
        texts = (
            format(converters[f.conversion](value) if f.conversion else value, f.format_spec)
            for f, value in zip(fields, values, strict=True)
        )
        return "".join(map(str.__add__, t_string.strings, (*texts, "")))

    values = Template([field.value for field in fields]).resolve(deep=True)
    return start(compute(values, render), "a t-string", caller())


def flatten(value: object, secret: bool = False, dependencies: Dependencies = ()) -> Steps[Result]:
    """Wait for a value until it is neither an Output nor an awaitable."""
    known = True
    while known and (cell := pending_cell(value)) is not None:
        value, known, inner_secret, inner = yield cell
        secret, dependencies = secret or inner_secret, union(dependencies, inner)
    return value, known and type(value) is not Unknown, secret, dependencies


def note_secret(value: object) -> None:
    """Have the run mask a value in its messages."""
    if run := find_runtime():
        run.secrets.add(value)


def note_skipped(function: Callable[[Any], object] | None = None) -> None:
    """Record that code was denied an unknown value in an update, so resources may be missing."""
    run = find_runtime()
    if run is not None:
        run.skipped_applies = True
        if run.watcher is not None:
            run.watcher.skipped(function)


def apply(source: Cell, function: Callable[[Any], object], with_unknowns: bool) -> Steps[Result]:
    """Call the user's function. The result keeps the source's secrecy and dependencies."""
    value, known, secret, dependencies = yield source
    if not known and not with_unknowns:
        note_skipped(function)
        return UNKNOWN, False, secret, dependencies
    if dependencies and not with_unknowns:
        IN_APPLY.set(True)
    if secret:
        secrecy.note_argument(value, function)
    try:
        result = yield from flatten(function(value), secret, dependencies)
    except Exception as error:
        secrecy.let_out()  # The error may hold it, and `recover` may pass that on.
        if (made_up := instead(error, function, value, dependencies)) is None:
            raise
        result = made_up, True, secret, dependencies
    if not known and holds_unknown(result[VALUE]):
        result = result[VALUE], False, result[SECRET], result[DEPENDENCIES]
    if secret:
        note_secret(result[VALUE])
        if result[VALUE] is None:
            secrecy.let_out()
    return result


def instead(error: BaseException, function: object, value: object, sources: object) -> object:
    """The result of a function that a made-up value may have broken. None if its error stands."""
    run = find_runtime()
    if run is None or run.improviser is None or not isinstance(error, Exception):
        return None
    if STARTED.get() is not None:  # a rule's apply, which may have rejected a resource
        return None
    return run.improviser.instead(error, function, value, bool(sources))


def compute(source: Steps[Result], function: Callable[[Any], object]) -> Steps[Result]:
    """Like `apply`, for an SDK function that declares nothing and returns a plain value."""
    value, known, secret, dependencies = yield from source
    if not known:
        return UNKNOWN, False, secret, dependencies
    value = function(value)
    if secret:
        note_secret(value)
    return value, True, secret, dependencies


def call(attribute: Cell, with_arguments: Steps[Result]) -> Steps[Result]:
    """Call a method. A field gives itself, since a library may call whatever is callable."""
    result = yield attribute
    if result[KNOWN] and not callable(result[VALUE]):
        return result
    return (yield from compute(with_arguments, lambda got: got[0](*got[1], **got[2])))


def format_either(instance: Cell, arguments: Steps[Result]) -> Steps[Result]:
    """`instance.format(first, ...)`, in which the official SDK ignores the instance.

    The template is the one of the two that has fields which the other arguments fill.
    """
    (args, kwargs), known, secret, sources = yield from arguments
    text, is_known, is_secret, more = yield instance
    if not known:
        return UNKNOWN, False, secret or is_secret, union(sources, more)
    static, method = _filled(args[0], args[1:], kwargs), _filled(text, args, kwargs)
    if static is None:
        known, secret, sources = is_known, secret or is_secret, union(sources, more)
    if known and (static is None) == (method is None):
        raise ProgramError(
            "it is not clear whether this Output or the first argument is the template; "
            "write Output.format(template, ...)"
        )
    value = (method if static is None else static) if known else UNKNOWN
    if secret:
        note_secret(value)
    return value, known, secret, sources


def _filled(template: object, args: Any, kwargs: Any) -> str | None:
    from string import Formatter

    with contextlib.suppress(LookupError, ValueError, AttributeError, TypeError):
        if isinstance(template, str) and any(p[1] is not None for p in Formatter().parse(template)):
            return template.format(*args, **kwargs)
    return None


def lift(source: Cell, pick: Callable[[Any], object]) -> Steps[Result]:
    """Pick an attribute or an item, which may be known even if the whole value is not."""
    value, known, secret, dependencies = yield source
    if type(value) is Unknown:
        return UNKNOWN, False, secret, dependencies
    try:
        picked = pick(value)
    except Exception as error:
        if (picked := instead(error, pick, value, dependencies)) is None:
            raise
    result = yield from flatten(picked, secret, dependencies)
    if not known and holds_unknown(result[VALUE]):
        return result[VALUE], False, result[SECRET], result[DEPENDENCIES]
    return result


def holds_unknown(value: object) -> bool:
    """Whether `UNKNOWN` occurs anywhere in a value as programs see it."""
    if isinstance(value, dict):
        return any(map(holds_unknown, dict.values(value)))
    if isinstance(value, list | tuple):
        return any(map(holds_unknown, value))
    if is_input_type(type(value)) or is_output_type(type(value)):
        return any(map(holds_unknown, vars(value).values()))
    return type(value) is Unknown


def recover(source: Cell, function: Callable[[Exception], object]) -> Steps[Result]:
    """Return the result of `source`, or call the user's function with its exception."""
    try:
        result = yield source
    except Exception as error:
        failure: Exception | None = error
    else:
        # When the engine goes on after a failed operation, that resource's outputs are unknown.
        _, known, _, sources = result
        failure = None if known else next((node.failure for node in sources if node.failure), None)
    if failure is None:
        return result
    return (yield from flatten(function(failure)))


def with_secrecy(source: Steps[Result], secret: bool) -> Steps[Result]:
    """Return the result of `source` with its secret flag set to `secret`."""
    value, known, _, dependencies = yield from source
    if secret:
        note_secret(value)
    else:
        value = secrecy.made_public(value)
    return value, known, secret, dependencies


class _Slot:
    __slots__ = ("index",)

    def __init__(self, index: int) -> None:
        self.index = index


class Template:
    """A copy of a collection, taken now, with a slot for each Output or awaitable in it."""

    __slots__ = ("copy", "known", "pending")

    def __init__(self, value: object) -> None:
        self.pending: list[object] = []
        self.known = True
        self.copy = self._copy(value, 0)

    def _copy(self, value: object, depth: int) -> object:
        if type(value) in SCALARS:
            return value
        if isinstance(value, Handle) or isinstance(value, Awaitable) or type(value) in T_STRINGS:  # noqa: SIM101
            self.pending.append(value)
            return _Slot(len(self.pending) - 1)
        if depth > MAX_DEPTH:
            raise ProgramError(f"this value {TOO_DEEP}")
        before = len(self.pending)
        parts = _parts(value)
        if parts is None:
            self.known = self.known and type(value) is not Unknown
            return value
        for index, part in enumerate(parts):
            parts[index] = self._copy(part, depth + 1)
        if len(self.pending) == before and type(value) not in _NEVER_PENDING:
            return value
        return _assemble(value, parts)

    def resolve(self, deep: bool = False, depth: int = 0) -> Steps[Result]:
        """The filled copy. With `deep`, what the Outputs hold is searched for Outputs too."""
        if depth > MAX_DEPTH:
            raise ProgramError(f"this value {TOO_DEEP}")
        known, secret, values = self.known, False, []
        dependencies: dict[object, None] = {}
        # Every awaitable starts before any is waited for.
        for source, cell in [(source, pending_cell(source)) for source in self.pending]:
            assert cell is not None
            value, is_known, is_secret, nodes = yield cell
            if is_known and type(value) not in SCALARS and (deep or not isinstance(source, Handle)):
                inside = Template(value).resolve(deep, depth + 1)
                value, is_known, inner_secret, inner = yield from inside
                is_secret, nodes = is_secret or inner_secret, union(nodes, inner)
            known, secret = known and is_known, secret or is_secret
            for node in nodes:
                dependencies[node] = None
            values.append(value)
        return _fill(self.copy, values) if values else self.copy, known, secret, tuple(dependencies)


def _fill(copy: object, values: list[object]) -> object:
    if type(copy) is _Slot:
        return values[copy.index]
    parts = None if type(copy) in SCALARS else _parts(copy)
    if parts is None:
        return copy
    changed = False
    for index, part in enumerate(parts):
        parts[index] = _fill(part, values)
        changed = changed or parts[index] is not part
    return _assemble(copy, parts) if changed else copy


def _parts(value: object) -> list[object] | None:
    """A new list of what a collection holds: for a mapping, keys and values in turn."""
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict) or is_input_type(type(value)):
        return [part for pair in stored_fields(value).items() for part in pair]
    return None


def _assemble(like: Any, parts: list[object]) -> object:
    if isinstance(like, list):
        return parts
    if isinstance(like, tuple):
        make: Callable[[list[object]], object] = getattr(type(like), "_make", tuple)
        return make(parts)
    entries = dict(zip(parts[::2], parts[1::2], strict=True))
    if isinstance(like, dict):
        return entries
    rebuilt = object.__new__(type(like))
    vars(rebuilt).update(entries)
    return rebuilt
