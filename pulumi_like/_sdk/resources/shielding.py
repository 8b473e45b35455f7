"""Keeps a default parent out of the code of a plain `ComponentResource`, whose URNs must stay.

Each function of such a class is wrapped, to run under a frame that has no parent.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from types import FunctionType
from typing import Any

from pulumi_like._runtime.site import STANDARD, owner_of
from pulumi_like._sdk.model.decorators import WIRE_NAME
from pulumi_like._sdk.model.generated import is_generated
from pulumi_like._sdk.model.run import find_run
from pulumi_like._sdk.resources.component import ComponentResource
from pulumi_like._sdk.resources.scopes import Frame
from pulumi_like._sdk.running.context import SCOPE

_LEFT_ALONE = ("__init__", "__new__", "__getattribute__", "__annotate__", "__annotate_func__")
_CACHED = type(functools.cache(len))


def _is_plain(cls: type) -> bool:
    return issubclass(cls, ComponentResource) and not hasattr(cls, "_pulumi_adopts")


def shield_class(cls: type) -> None:
    """Wrap what is not wrapped yet, also in mixins."""
    for base in cls.__mro__ if _is_plain(cls) else ():
        for name, member in () if base in ComponentResource.__mro__ else [*vars(base).items()]:
            if name not in _LEFT_ALONE and (shielded := _member(member, base)) is not member:
                setattr(base, name, shielded)


def _member(member: Any, cls: type) -> Any:
    kind = type(member)
    if kind in (functools.cached_property, functools.partialmethod, functools.singledispatchmethod):
        member.func = _member(member.func, cls)
    elif kind in (staticmethod, classmethod):
        function = _function(member.__func__, cls if kind is staticmethod else None)
        return member if function is member.__func__ else kind(function)
    elif kind is property:
        old = [member.fget, member.fset, member.fdel]
        new = [_function(each) for each in old]
        return member if new == old else property(new[0], new[1], new[2], member.__doc__)
    return _function(member)


def _function(method: Any, static_in: type | None = None) -> Any:
    if type(method) not in (FunctionType, _CACHED) or hasattr(method, WIRE_NAME):
        return method
    code = getattr(inspect.unwrap(method), "__code__", None)
    if code is None or getattr(method, "__globals__", None) is globals():
        return method
    if owner_of(code.co_filename) == STANDARD or is_generated(code.co_filename):
        return method  # which declares nothing
    resumed = next((each for flag, each in _RESUMED.items() if code.co_flags & flag), None)

    def call(*args: object, **kwargs: object) -> object:
        this = static_in or next(iter(args), None)
        if not _is_plain(this if isinstance(this, type) else type(this)):
            return method(*args, **kwargs)
        with (shield := _Shield(this)):
            result = method(*args, **kwargs)
        if resumed and getattr(result, "gen", None) is not None:  # from `contextmanager`
            result.gen = resumed(result.gen, shield)
        elif resumed and isinstance(result, Generator | AsyncGenerator):
            return resumed(result, shield)
        elif resumed and inspect.iscoroutine(result):
            return _await(result, shield)
        return result

    async def call_async(*args: object, **kwargs: object) -> object: return await call(*args, **kwargs)  # type: ignore[misc]  # noqa: E501  # fmt: skip

    # So that one which is never awaited is reported as the method.
    call_async.__code__ = call_async.__code__.replace(
        co_filename=code.co_filename, co_firstlineno=code.co_firstlineno, co_name=code.co_name
    )
    wrapper = functools.wraps(method)(call_async if inspect.iscoroutinefunction(method) else call)
    for name in ("cache_info", "cache_clear") if type(method) is _CACHED else ():
        setattr(wrapper, name, getattr(method, name))
    return wrapper


class _Shield:
    """Entered for a call, and each time that a generator goes on."""

    def __init__(self, owner: Any) -> None:
        self._owner = owner
        self._frame: Frame | None = None

    def __enter__(self) -> None:
        run, outer = find_run(), SCOPE.get()
        if run and not self._frame and not (outer and outer.is_inside(self._owner)):
            self._frame = Frame(run, {"parent": None}, None, self._owner)
            self._frame.enter()

    def __exit__(self, *_: object) -> None:
        if self._frame and SCOPE.get() is self._frame:  # or it has yielded in a scope of its own
            self._frame.leave()
            self._frame = None


async def _await(result: Awaitable[object], shield: _Shield) -> object:
    with shield:
        return await result


def _generate(steps: Generator[Any, Any, Any], shield: _Shield) -> Generator[Any, Any, Any]:
    resume: Callable[[Any], Any] = steps.send
    value: object = None
    while True:
        try:
            with shield:
                item = resume(value)
        except StopIteration as stop:
            return stop.value
        try:
            resume, value = steps.send, (yield item)
        except BaseException as error:
            resume, value = steps.throw, error


async def _agenerate(steps: AsyncGenerator[Any, Any], shield: _Shield) -> AsyncGenerator[Any, Any]:
    resume: Callable[[Any], Any] = steps.asend
    value: object = None
    while True:
        try:
            item = await _await(resume(value), shield)
        except StopAsyncIteration:
            return
        try:
            resume, value = steps.asend, (yield item)
        except BaseException as error:
            resume, value = steps.athrow, error


_RESUMED: dict[int, Callable[[Any, _Shield], Any]] = {
    inspect.CO_COROUTINE: _await,
    inspect.CO_GENERATOR: _generate,
    inspect.CO_ASYNC_GENERATOR: _agenerate,
}
