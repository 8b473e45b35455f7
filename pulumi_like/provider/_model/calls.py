"""Calls a provider author's code: injects its arguments, awaits it, and reports its errors."""

from __future__ import annotations

import contextlib
import inspect
import os
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, get_args, get_origin

import pulumi_like
from pulumi_like._fields.types import Field, Type, hints_of
from pulumi_like._fields.values import marked
from pulumi_like.provider._model.context import Context
from pulumi_like.provider._model.declare import Config
from pulumi_like.provider._model.errors import (
    DefinitionError,
    InvalidInput,
    Issue,
    OperationFailed,
    ProviderError,
)

_OUR_FOLDER = os.path.dirname(pulumi_like.__file__) + os.sep


def injected_by(parameter: inspect.Parameter, annotation: object) -> str:
    """`context` or `config` if a parameter asks for one of them, else empty."""
    if annotation is None:
        return {"ctx": "context", "context": "context", "config": "config"}.get(parameter.name, "")
    for each in (get_origin(annotation) or annotation, *get_args(annotation)[:1]):
        if each is Context:
            return "context"
        if isinstance(each, type) and get_origin(each) is None and issubclass(each, Config):
            return "config"
    return ""


class Hook:
    """One method of an author's class, and the arguments that its signature asks for.

    A parameter is matched to an `offered` value by name, or failing that by position.
    """

    def __init__(self, cls: type, name: str, offered: Collection[str] = ()) -> None:
        self.name = name
        function = getattr(cls, name)
        parameters = list(inspect.signature(function).parameters.values())
        if inspect.isfunction(inspect.getattr_static(cls, name)):
            parameters = parameters[1:]
        hints = hints_of(function, cls)
        unnamed = [each for each in offered if each not in {p.name for p in parameters}]
        self._wanted: dict[str, str] = {}
        for parameter in parameters:
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                continue
            if parameter.name in offered:
                self._wanted[parameter.name] = parameter.name
            elif source := injected_by(parameter, hints.get(parameter.name)):
                self._wanted[parameter.name] = source
            elif unnamed:
                self._wanted[parameter.name] = unnamed.pop(0)
            elif parameter.default is parameter.empty:
                choices = ", ".join([*(f"`{each}`" for each in offered), "a Context"])
                raise DefinitionError(
                    f"{cls.__name__}.{name} has the parameter {parameter.name!r}, "
                    f"but it can only be given {choices} or the provider's Config"
                )

    @classmethod
    def find(cls, owner: type, name: str, offered: Collection[str] = ()) -> Hook | None:
        return cls(owner, name, offered) if callable(getattr(owner, name, None)) else None

    @property
    def wants_config(self) -> bool:
        return "config" in self._wanted.values()

    def can_run(self, context: Context) -> bool:
        """False while it needs a configuration that is not known yet."""
        return context.config is not None or not self.wants_config

    def __call__(self, receiver: object, context: Context, **offered: object) -> Any:
        offered.update(context=context, config=context.config)
        arguments = {name: offered[source] for name, source in self._wanted.items()}
        return call(getattr(receiver, self.name), arguments, context)


def call(function: Callable[..., object], arguments: dict[str, Any], context: Context) -> Any:
    """Call a sync or async function, and block until it has a result."""
    result = function(**arguments)
    if not inspect.isawaitable(result):
        return result
    from pulumi_like.provider._model import coroutines  # spares other providers asyncio's import

    return coroutines.finish(result, context)


def run_check(check: Hook, build: Callable[[], object], context: Context) -> list[Issue]:
    """What an author's `check` raises, yields or returns about the object that `build` makes."""
    found: list[object] = []
    with reporting(context):
        try:
            result = check(build(), context)
            found.extend([result] if isinstance(result, InvalidInput | str) else result or ())
        except InvalidInput as error:
            found.append(error)
    return [Issue(getattr(each, "path", ()), context._session.mask(str(each))) for each in found]


def hide_secrets(fields: dict[str, Field], state: Mapping[str, object], context: Context) -> None:
    """Mask the values of secret fields in every later message."""
    for _, value in marked(Type("object", fields=fields), dict(state), "secret"):
        context._session.hide(value)


@contextlib.contextmanager
def reporting(context: Context) -> Iterator[None]:
    """Turn whatever an author's code raises, `SystemExit` too, into `OperationFailed`."""
    try:
        yield
    except (OperationFailed, KeyboardInterrupt):
        raise
    except BaseException as error:
        raise failure(error, context) from None


def failure(error: BaseException, context: Context) -> OperationFailed:
    mask = context._session.mask
    if isinstance(error, InvalidInput):
        return OperationFailed.invalid([Issue(error.path, mask(str(error)))])
    return OperationFailed(mask(explain(error)))


def explain(error: BaseException) -> str:
    """An exception for the user: its message, then the author's own frames if it is unexpected."""
    if isinstance(error, ProviderError):
        return str(error) or type(error).__name__
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [
        frame
        for frame in frames
        if not frame.filename.startswith(_OUR_FOLDER) and frame.filename != contextlib.__file__
    ]
    lines = traceback.format_exception_only(error) + traceback.format_list(theirs)
    return "".join(lines).rstrip()
