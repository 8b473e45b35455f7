"""`lift`: calling an ordinary function with arguments that hold Outputs."""

from __future__ import annotations

import copy
import functools
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable, Mapping, MappingView, Set
from types import SimpleNamespace
from typing import Any, TypeVar, overload

from pulumi_like._protocol.codec import MAX_DEPTH
from pulumi_like._protocol.marker import PIECE
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.data_models import model_contents
from pulumi_like._sdk.model.decorators import is_input_type
from pulumi_like._sdk.model.output import Output, gathered
from pulumi_like._sdk.model.output_steps import LAZY, SCALARS, T_STRINGS
from pulumi_like._sdk.model.references import is_resource

T = TypeVar("T")


@overload
def lift(function: Callable[..., Output[T]]) -> Callable[..., Output[T]]: ...
@overload
def lift(function: Callable[..., Awaitable[T]]) -> Callable[..., Output[T]]: ...
@overload
def lift(function: Callable[..., T]) -> Callable[..., Output[T]]: ...
def lift(function: Callable[..., Any]) -> Callable[..., Output[Any]]:
    """Return a version of a function that takes Outputs among its arguments, and gives an Output.

        script = lift(template.render)(queue=jobs.url, password=settings.password)

    The Outputs may be at any depth of collections, generators, dataclasses, and pydantic or attrs
    objects. The function gets copies that hold their values, and runs as in `Output.apply`.
    Its result is secret or unknown if any argument is, and has the dependencies of them all.

    Args:
        function: Any function or class. `lift` also works as a decorator.

    Raises:
        TypeError: `function` is not callable.
    """
    if not callable(function):
        raise TypeError(f"lift() takes a function, not {type(function).__name__}")

    @functools.wraps(function, updated=())
    def lifted(*args: object, **kwargs: object) -> Output[Any]:
        pending: list[object] = []
        build = _plan((args, kwargs), pending, ())

        def call(values: list[object]) -> object:
            given, named = build(values)
            return function(*given, **named)

        vars(call)["__wrapped__"] = function  # for messages
        # The apply gets the bare values, in which the rules of secrecy can find the secrets.
        return gathered(pending, "lift()", deep=True).apply(call)

    return lifted


def _plan(value: Any, pending: list[object], above: tuple[int, ...]) -> Callable[[Any], Any]:
    """Add a value's Outputs to `pending`. Returns what makes a copy of it from their values."""
    start = len(pending)
    # An Output's text goes along, so that it is noticed beside an unknown value.
    is_suspect = type(value) is str and PIECE.search(value)
    if is_suspect or isinstance(value, (Output, Awaitable, *T_STRINGS)):
        pending.append(value)
        return lambda values: values[start]
    if len(above) > MAX_DEPTH // 2:
        raise ProgramError("an argument of this function is nested too deeply")
    kind = type(value)
    entries: Iterable[tuple[object, object]]
    make: Callable[[Any], object]
    if kind in SCALARS or is_resource(value) or id(value) in above:
        return lambda _: value
    if (
        isinstance(value, SimpleNamespace)
        or is_input_type(kind)
        or model_contents(value) is not None
    ):
        entries, make = _attributes(value).items(), functools.partial(_with_attributes, value)
    elif isinstance(value, Mapping):
        entries, make = value.items(), functools.partial(_with_entries, value)
    elif isinstance(value, list | tuple | Set | MappingView | deque) or kind in LAZY:
        entries, make = enumerate(value), functools.partial(_with_items, value)
    else:
        return lambda _: value
    above = (*above, id(value))
    plans = [[_plan(part, pending, above) for part in entry] for entry in entries]
    # Plain lists and dictionaries are always copied, since a loop may go on to change them.
    if len(pending) == start and kind not in (dict, list, tuple, *LAZY):
        return lambda _: value
    return lambda values: make({key(values): item(values) for key, item in plans})


def _attributes(model: Any) -> dict[str, object]:
    contents = model_contents(model)
    is_whole = type(contents) is dict and not getattr(model, "__pydantic_root_model__", False)
    return {**getattr(model, "__dict__", {}), **(contents if is_whole else {})}  # type: ignore[dict-item]


def _with_attributes(model: object, values: dict[str, object]) -> object:
    """A copy, made without the constructor: the class may be frozen, or insist on Outputs."""
    made = copy.copy(model)
    extra = getattr(made, "__pydantic_extra__", None) or {}
    for name, value in values.items():
        if name in extra:
            extra[name] = value
        elif name in getattr(made, "__dict__", ()):  # past the setter of typed arguments
            vars(made)[name] = value
        else:
            object.__setattr__(made, name, value)
    return made


def _with_entries(like: object, entries: dict[object, object]) -> object:
    if type(like) is defaultdict:
        return defaultdict(like.default_factory, entries)
    return type(like)(entries) if type(like) in (OrderedDict, Counter) else entries  # type: ignore[call-arg]


def _with_items(like: object, items: dict[int, object]) -> object:
    if type(like) in LAZY:
        return iter(items.values())
    kind = next((each for each in (tuple, set, frozenset, deque) if isinstance(like, each)), list)
    return getattr(like, "_make", kind)(items.values())
