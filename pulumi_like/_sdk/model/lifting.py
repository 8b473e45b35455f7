"""`lift`: calling an ordinary function with arguments that hold Outputs."""

from __future__ import annotations

import copy
import functools
from collections.abc import Awaitable, Callable, Mapping, MappingView, Set
from types import SimpleNamespace
from typing import Any, TypeVar, overload

from pulumi_like._protocol.codec import MAX_DEPTH
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.data_models import model_contents
from pulumi_like._sdk.model.output import Output, computed
from pulumi_like._sdk.model.output_steps import SCALARS, TOO_DEEP, Template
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

    The Outputs may be at any depth of lists, tuples, sets, mappings, dataclasses, and pydantic or
    attrs objects. The function gets copies that hold their values, and runs as in `Output.apply`.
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
        arguments = computed(_opened([args, kwargs], ()), tuple, "lift()")
        return arguments.apply(lambda values: function(*values[0], **values[1]))

    return lifted


def _opened(value: Any, above: tuple[int, ...]) -> Any:
    """The value, with an Output for each object that holds one where a `Template` does not look."""
    if type(value) in SCALARS or is_resource(value) or id(value) in above:
        return value
    if len(above) > MAX_DEPTH:
        raise ProgramError(f"this argument {TOO_DEEP}")
    make: Callable[[Any], object]
    parts: dict[Any, Any]
    if isinstance(value, SimpleNamespace) or model_contents(value) is not None:
        parts, make = _attributes(value), functools.partial(_with_attributes, value)
    elif isinstance(value, Mapping):
        parts, make = dict(value.items()), dict
    elif isinstance(value, list | tuple | Set | MappingView):
        parts, make = dict(enumerate(value)), functools.partial(_with_items, value)  # type: ignore[arg-type]
    else:
        return value
    opened = {key: _opened(part, (*above, id(value))) for key, part in parts.items()}
    if isinstance(value, dict | list | tuple):
        return value if all(opened[key] is parts[key] for key in parts) else make(opened)
    return computed(opened, make, "lift()") if Template(opened).pending else value


def _attributes(model: Any) -> dict[str, object]:
    if getattr(model, "__pydantic_root_model__", False) or isinstance(model, SimpleNamespace):
        return dict(vars(model))
    contents = model_contents(model)
    return contents if isinstance(contents, dict) else {}


def _with_attributes(model: object, values: dict[str, object]) -> object:
    """A copy, made without the constructor: the class may be frozen, or insist on Outputs."""
    made = copy.copy(model)
    extra = getattr(made, "__pydantic_extra__", None) or {}
    for name, value in values.items():
        if name in extra:
            extra[name] = value
        else:
            object.__setattr__(made, name, value)
    return made


def _with_items(like: object, items: dict[int, object]) -> object:
    kind = next((each for each in (tuple, set, frozenset) if isinstance(like, each)), list)
    return getattr(like, "_make", kind)(items.values())
