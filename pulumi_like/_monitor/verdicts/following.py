"""What each operation of the rewritten program does with suspects.

The rule: whatever is computed from a suspect is one too. An answer that can only be yes or no is a
test, whose other outcome gets a run of its own. Where neither can be done, there is a blind spot.
"""

from __future__ import annotations

import builtins
import contextlib
import functools
import operator
import re
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import starmap
from types import BuiltinMethodType, MethodType, ModuleType, NoneType, SimpleNamespace
from typing import Any, cast

from pulumi_like._monitor.verdicts.rewriting import LITERALS, OBSERVER, Rewriting, file_of
from pulumi_like._monitor.verdicts.suspects import (
    ALL_EMPTY,
    PROBES,
    Probe,
    Source,
    Suspect,
    folded,
    suspect,
    tester,
)
from pulumi_like._monitor.verdicts.trials import FLAG, Sighting
from pulumi_like._rules.checks.attempts import running_attempt
from pulumi_like._rules.transform.reach import is_programs
from pulumi_like._runtime.errors import EngineError
from pulumi_like._runtime.site import OURS, owner_of
from pulumi_like._sdk.model.apply_job import is_in_apply
from pulumi_like._sdk.model.decorators import is_output_type
from pulumi_like._sdk.model.generated import is_generated
from pulumi_like._sdk.model.secrecy import READS

_NODES = ("Add", "Sub", "Mod", "Pow", "LShift", "RShift", "FloorDiv", "Eq", "Lt", "Gt")
_UNLIKE = {"Mult": "mul", "MatMult": "matmul", "Div": "truediv", "NotEq": "ne", "LtE": "le"}
_UNLIKE |= {"GtE": "ge", "BitOr": "or_", "BitXor": "xor", "BitAnd": "and_"}
_UNLIKE |= {"In": "contains", "NotIn": "contains"}
#: By the class of their node in the syntax tree.
_OPERATORS: dict[str, Callable[..., Any]] = {
    **{node: getattr(operator, _UNLIKE.get(node, node.lower())) for node in (*_NODES, *_UNLIKE)},
    "Attribute": getattr,
    "Subscript": operator.getitem,
    "JoinedStr": str.format,
}
#: What these give says nothing of a value but its type.
_UNCONCERNED = {*map(id, (isinstance, type, hasattr, callable, print, super))}
_OF_THE_WHOLE = {*map(id, (len, operator.eq, operator.ne))}
_SCALARS = (str, int, float)
_TABLES = (dict, defaultdict, OrderedDict, set, frozenset)
_COLLECTIONS = (list, tuple, dict, set, frozenset)
#: A shorter text may be part of another by chance.
_DISTINCT = 8
_IS_TRYING = ContextVar("pulumi_like_is_trying", default=False)


@contextlib.contextmanager
def observed(program: object, flips: frozenset[str], seen: Sighting) -> Iterator[None]:
    """Follow the suspects of one run."""
    probe, rewriting = Probe(flips, seen), Rewriting()
    outer = getattr(builtins, OBSERVER, _IDLE)
    setattr(builtins, OBSERVER, _Observer(probe, rewriting))
    PROBES.append(probe)
    try:
        with rewriting:
            rewriting.reach(program)
            yield
    finally:
        PROBES.pop()
        setattr(builtins, OBSERVER, outer)


def _operation(kind: str, *operands: Any) -> tuple[Any, tuple[Any, ...]]:
    function = _OPERATORS[kind]
    return function, operands[::-1] if function is operator.contains else operands


def _unobserved(kind: str, *operands: Any) -> Callable[[], Any]:
    function, args = _operation(kind, *operands)
    return functools.partial(function, *args)


#: For rewritten code that outlives its run.
_IDLE = SimpleNamespace(operate=_unobserved, call=functools.partial, do=functools.partial)
_IDLE.trying = contextlib.nullcontext
_IDLE.context = _IDLE.value = _IDLE.key = lambda value: value


def _leaves(value: Any) -> list[Any]:
    found, met = [value], set()
    for each in found:  # which grows
        for base in _COLLECTIONS if id(each) not in met else ():
            if issubclass(type(each), base):  # whose own methods may do anything
                items: Any = dict.items if base is dict else base.__iter__
                found += items(each)
                met.add(id(each))
    return found


def _is_opaque(function: object) -> bool:
    """Whether it may test a value unseen. Our code and an SDK's only pass values on."""
    file = file_of(function)
    return not (file and (owner_of(file) == OURS or is_generated(file) or is_programs(file)))


def _is_answer(value: object) -> bool:
    return is_output_type(type(value)) or issubclass(type(value), Suspect)


class _Observer:
    """What rewritten code calls."""

    def __init__(self, probe: Probe, rewriting: Rewriting) -> None:
        self._probe, self._rewriting = probe, rewriting
        self._cleared: set[str] = set()

    def value(self, value: Any) -> Any:
        """A text that has been through a resource, or the like, is a suspect again."""
        texts = self._probe.texts
        if type(value) is not str:
            self._rewriting.reach(value)
        elif value not in LITERALS and running_attempt() is None:  # a check is shown unknowns
            if value not in texts and value not in self._cleared:
                self._cleared.add(value)
                inside = (text for text in tuple(texts) if len(text) >= _DISTINCT and text in value)
                if text := next(inside, ""):
                    texts[value] = texts[text]
            if value in texts:
                return suspect(value, texts[value])
        return value

    @contextlib.contextmanager
    def trying(self) -> Iterator[None]:
        """Around the body of a `try`, where it is a test whether a lookup succeeds."""
        outer = _IS_TRYING.get()
        _IS_TRYING.set(True)
        try:
            yield
        finally:
            _IS_TRYING.set(outer)

    def context(self, manager: object) -> object:
        if type(manager) is not contextlib.suppress:
            return manager
        both = contextlib.ExitStack()
        both.enter_context(manager)
        both.enter_context(self.trying())
        return both

    def key(self, key: Any) -> Any:
        """To store under a suspect tests nothing. To look it up does, which `_found` sees to."""
        if issubclass(type(key), Suspect) and isinstance(key, str):
            self._probe.has_keys = True
            return str.__str__(key)
        return key

    def _found(self, table: Any, key: Any) -> Any:
        """The key that a table has for another, by tests in the place of a hash."""
        is_suspect = issubclass(type(key), Suspect)
        if type(table) not in _TABLES or not isinstance(key, _SCALARS):
            return key
        plain = key.plain() if is_suspect else key  # type: ignore[union-attr]
        if plain in table or not (is_suspect or self._probe.has_keys):
            return plain
        self._probe.has_keys = True  # since it may now be added
        return next((each for each in table if self.value(each) == key), plain)

    def call(self, function: Any, /, *args: Any, **named: Any) -> Callable[[], Any]:
        """The call, for the program to make. No frame of ours comes between the two."""
        return self._prepared(function, args, named, is_dropped=False)

    def do(self, function: Any, /, *args: Any, **named: Any) -> Callable[[], Any]:
        """The same for a statement."""
        return self._prepared(function, args, named, is_dropped=True)

    def operate(self, kind: str, *operands: Any) -> Callable[[], Any]:
        return self._prepared(*_operation(kind, *operands), {}, is_dropped=False)

    def _source(self, operand: Any) -> Source | None:
        """A list or a map may hold mocks too, and its items answer for themselves."""
        if issubclass(type(operand), Suspect):
            return None if isinstance(operand, list | dict) else cast("Source", operand.source)
        return self._probe.objects.get(id(operand), (None, None))[1]

    def _among(self, values: Iterable[object]) -> Source | None:
        return next(filter(None, map(self._source, values)), None)

    def _prepared(
        self, function: Any, args: tuple[Any, ...], named: dict[str, Any], is_dropped: bool
    ) -> Callable[[], Any]:
        is_bound = type(function) in (MethodType, BuiltinMethodType)
        receiver, probe = function.__self__ if is_bound else None, self._probe
        if function is operator.contains or function is operator.getitem:
            args = args[0], self._found(*args)
        elif (
            type(receiver) in _TABLES and function.__name__ in ("get", "setdefault", "pop") and args
        ):
            args = self._found(receiver, args[0]), *args[1:]
        is_moot = id(function) in _UNCONCERNED or isinstance(receiver, _COLLECTIONS)
        operands = () if is_moot or not _is_opaque(function) else (receiver, *args, *named.values())
        source = self._among(operands)
        suspects: Iterator[Any] = (each for each in operands if issubclass(type(each), Suspect))
        whole = next((each.source for each in suspects), None)
        has_helper = any(callable(each) and _is_opaque(each) for each in operands)
        if whole and (id(function) in _OF_THE_WHOLE or has_helper):
            source = whole
        # Python's own functions ask each item, but a library may test one unheard.
        is_unheard = operands and (file_of(function) or has_helper)
        inner = self._among(_leaves(operands)) if is_unheard else None
        # A class of the program may inherit its constructor, as an enum does.
        is_own_class = isinstance(function, type) and not operands
        given = self._among(_leaves((args, named))) if is_own_class else None
        # This stays if the operation raises, as it may not on the real value.
        blamed, heard = source or inner or given, probe.heard
        spots = blamed.spots("{} fails on a made-up value") if blamed else []
        probe.seen.failures += spots
        asked = len(probe.seen.lookups)

        def after(result: Any) -> Any:
            for spot in spots:
                probe.seen.failures.remove(spot)
            for lookup in probe.seen.lookups[asked:] if _IS_TRYING.get() and not operands else ():
                probe.seen.lookups.remove(lookup)  # so that the callers do not hear of it again
                if Source(lookup).is_flipped(f"{tester()} raises"):
                    raise EngineError("the lookup has found nothing")
            if is_dropped:
                if source and receiver is not None and type(receiver) is not ModuleType:
                    suspect(receiver, source)  # such as a hash, which has taken it in
                return None
            if function is getattr or function is operator.getitem:
                return self._result(result, source or self._of_part(result, *args), heard, args[1:])
            is_plain = type(result) in _COLLECTIONS or type(result) in _TABLES
            cause = source or whole or inner if is_plain and not result else None
            if cause and probe.flips.isdisjoint((cause.emptiness, ALL_EMPTY)):
                cause.blind("{} finds nothing in a made-up value")
            derived = source or (None if is_plain else inner) or self._of_text(result, operands)
            return self._result(result, derived, heard)

        return map(after, starmap(functools.partial(function, **named), [args])).__next__

    def _of_part(self, part: Any, whole: object, name: object, *_: object) -> Source | None:
        """Like a text in `value`, for a lookup's flag, or a number or list back from a resource."""
        if type(part) is bool and type(name) is str and _is_answer(whole):
            return self._probe.flags.get(folded(name))
        if type(part) not in (int, float, list) or running_attempt() is not None:
            return None
        is_back = self._probe.printed and (READS.get() is not None or is_in_apply())
        return self._probe.printed.get(repr(part)) if is_back else None

    def _of_text(self, result: Any, operands: object) -> Source | None:
        """A new text may be made of suspects at any depth, as one of `json.dumps` is."""
        leaves = _leaves(operands) if type(result) in (str, bytes) else []
        return None if any(each is result for each in leaves) else self._among(leaves)

    def _result(self, result: Any, source: Source | None, heard: int, names: object = "") -> Any:
        kind, probe = type(result), self._probe
        if source is not None and kind is not ModuleType and not callable(result):
            # A suspect that was asked has answered for itself.
            is_test = kind in (bool, NoneType, re.Match) and probe.heard == heard
            if is_test and source.is_flipped(f"{FLAG * bool(names)}{tester()}{kind}{names}"):
                return (not result) if kind is bool else None if result else _Something(source)
            result = suspect(result, source) if _is_opaque(kind) else result
        if issubclass(type(result), Suspect) and not issubclass(type(result), str):
            probe.printed[repr(result)] = result.source
        return self.value(result)


class _Something:
    """The other outcome of a call that gave None, such as a match. Only its presence is known."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def __getattr__(self, name: object) -> Any:
        self._source.blind("{} uses what it finds in a made-up value")
        raise AttributeError(name)

    __getitem__ = __getattr__
