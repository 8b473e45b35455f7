"""`Output`: a value that is not there yet.

Every public attribute of the class hides a provider's field of the same name, so add none.
"""

# ruff: noqa: E702

from __future__ import annotations

import functools
import json
import operator
import sys
from collections.abc import Awaitable, Callable, Iterable
from threading import get_ident
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar, cast, overload

from pulumi_like._protocol.spelling import nearest
from pulumi_like._protocol.values import UNKNOWN, contains_unknown
from pulumi_like._runtime.core.cell import (
    DEPENDENCIES,
    KNOWN,
    SECRET,
    VALUE,
    Cell,
    Result,
    constant,
)
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import caller, site_from
from pulumi_like._sdk.model import (
    apply_job,
    conditions,
    json_text,
    output_steps,
    output_text,
    secrecy,
)
from pulumi_like._sdk.model.annotations import Input
from pulumi_like._sdk.model.node import BesideUnknown
from pulumi_like._sdk.model.output_steps import LAZY, SCALARS, T_STRINGS, Handle, Template, start
from pulumi_like._sdk.model.references import node_of, resource_of
from pulumi_like._sdk.model.run import current_run, find_run
from pulumi_like._sdk.running.context import RUN, refuse_strays

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import Resource

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")
Addable = TypeVar("Addable", str, int, float, list[Any])
T1 = TypeVar("T1")
T2 = TypeVar("T2")
T3 = TypeVar("T3")
T4 = TypeVar("T4")
T5 = TypeVar("T5")
T6 = TypeVar("T6")

_TEXT_METHODS = frozenset(name for name in (*vars(str), "decode") if not name.startswith("_"))
_ADDABLE = (Handle, str, int, float, list, tuple, *T_STRINGS)


class Output(Handle, Generic[T_co]):
    """A value that may not exist yet, such as a property of a resource being created.

    An Output also carries whether the value is secret and which resources it depends on. In a
    preview the value may be unknown. Pass the Output as an input, or derive another Output from it
    with `apply`, an attribute or an index:

        url = bucket.name.apply(lambda name: f"s3://{name}")
        first_ip = instance.interfaces[0].address

    `+` and the methods of `str` give Outputs too, as in `queue.arn.split(":")[4] + "/*"`.

    Programs rarely call the constructor. Use `Output.from_input` to wrap a value.

    Args:
        resources: The resources that the value depends on.
        future: Produces the value.
        is_known: Produces whether the value is known.
        is_secret: Produces whether the value is secret.
    """

    # The last two make `_cell` when that is first read. See `output_later`.
    __slots__ = ("__weakref__", "_cell", "_later", "_later_last")
    _later: tuple[Any, ...]
    _later_last: object

    if not TYPE_CHECKING:
        __class_getitem__ = classmethod(GenericAlias)

    def __init__(
        self,
        resources: Awaitable[set[Resource]] | set[Resource],
        future: Awaitable[T_co],
        is_known: Awaitable[bool],
        is_secret: Awaitable[bool] | None = None,
    ) -> None:
        def steps() -> Steps[Result]:
            sources = (yield from output_steps.flatten(resources))[VALUE]
            value, known, secret, nodes = yield from output_steps.flatten(future)
            secret = bool((yield from output_steps.flatten(is_secret))[VALUE]) or secret
            if secret:
                output_steps.note_secret(value)
            if not (yield from output_steps.flatten(is_known))[VALUE]:
                value = value if contains_unknown(value) else UNKNOWN
            known = known and not contains_unknown(value)
            return value, known, secret, (*nodes, *map(node_of, sources))

        self._cell = start(steps(), "an Output", caller())

    # fmt: off
    @overload
    def apply(self, func: Callable[[T_co], Output[U]], run_with_unknowns: bool = False) -> Output[U]: ...  # noqa: E501
    @overload
    def apply(self, func: Callable[[T_co], Awaitable[U]], run_with_unknowns: bool = False) -> Output[U]: ...  # noqa: E501
    @overload
    def apply(self, func: Callable[[T_co], Input[U]], run_with_unknowns: bool = False) -> Output[U]: ...  # noqa: E501
    # fmt: on
    def apply(self, func: Callable[[T_co], Any], run_with_unknowns: bool = False) -> Output[Any]:
        """Call a function with this Output's value, once the value is available.

        If the function raises, the new Output fails, and so does the run unless `recover` handles
        the error.

        Args:
            func: Takes the value. It may block, be async, or return another Output.
            run_with_unknowns: Call `func` even if the value is or contains `UNKNOWN`. By default
                the call is skipped and the result is unknown.

        Returns:
            An Output of the function's result, which keeps this Output's secrecy and dependencies.

        Raises:
            TypeError: `func` is not callable.
        """
        if not callable(func):
            raise TypeError(f"apply() takes a function, not {type(func).__name__}")
        run, site = RUN.get(), site_from(sys._getframe(1))
        if run.report.closed if run else not self._cell.done:
            refuse_strays("An apply")
        if run is None or run_with_unknowns or get_ident() != run.scheduler.thread:
            steps = output_steps.apply(self._cell, func, run_with_unknowns)
            return output_of(start(steps, apply_job.LABEL, site))
        output = _new(Output)
        output._cell = apply_job.Apply(run.jobs, self._cell, func, site)
        return output

    def recover(self, func: Callable[[Exception], Input[T_co]]) -> Output[T_co]:
        """Supply a fallback value in case this Output fails.

        Args:
            func: Takes the exception and returns the fallback, which may be an Output or an
                awaitable. It is not called if this Output succeeds.

        Returns:
            An Output of this Output's value, or of the fallback.
        """
        if run := find_run():
            run.jobs.recovers = True
        return output_of(start(output_steps.recover(self._cell, func), "a recover", caller()))

    async def future(self, with_unknowns: bool | None = None) -> T_co | None:
        """Wait for the value and return it, without its dependencies.

        Pass the Output itself to resources, so that they keep those. An input that holds a secret
        value is still sent as secret. If the Output has failed, its exception is raised.

        Args:
            with_unknowns: Return an unknown value as it is, with `UNKNOWN` in place of the missing
                parts, instead of None.

        Returns:
            The value, or None if it is unknown.
        """
        value, known, secret, _ = await _result(self._cell)
        if secret:
            secrecy.note_read(value)
        if not known:
            output_steps.note_skipped()
        return value if known or with_unknowns else None

    async def is_known(self) -> bool:
        """Wait for the Output, and return whether its value is known.

        In a preview, outputs of resources that are yet to be created are often unknown.
        """
        known = (await _result(self._cell))[KNOWN]
        if not known:
            output_steps.note_skipped()
        return known

    async def is_secret(self) -> bool:
        """Wait for the Output, and return whether it is secret or derived from a secret."""
        return (await _result(self._cell))[SECRET]

    async def resources(self) -> set[Resource]:
        """Wait for the Output, and return the resources that it depends on."""
        nodes = (await _result(self._cell))[DEPENDENCIES]
        return {resource_of(node) for node in nodes if type(node) is not BesideUnknown}

    def get(self, *_: object) -> T_co:
        """Always raise, because the value may not exist yet. Use `apply` instead.

        Raises:
            RunError: On every call.
        """
        raise ProgramError(
            "an Output has no value to get while the program runs; "
            "use .apply(lambda value: ...), or output[key] for an entry of a map"
        )

    def __getattr__(self, item: str) -> Output[Any]:
        if item == "_cell":
            make, *arguments = self._later
            self._cell = make(*arguments, self._later_last)
            return cast("Output[Any]", self._cell)
        if item.startswith("__") or item in ("_later", "_later_last"):
            raise AttributeError(item)
        steps = output_steps.lift(self._cell, lambda value: _attribute(value, item))
        if item.startswith("_"):  # probably a tool probing for a protocol: harmless if never used
            return output_later((start, steps, f"the attribute .{item}"), caller())
        output = _new(_Method if item in _TEXT_METHODS else Output)
        output._cell = start(steps, f"the attribute .{item}", caller())
        return output

    if TYPE_CHECKING:  # Each is also an Output of anything, since it may be a provider's field.
        # fmt: off
        capitalize: _Method[str]; casefold: _Method[str]; center: _Method[str]
        expandtabs: _Method[str]; format_map: _Method[str]; join: _Method[str]
        ljust: _Method[str]; lower: _Method[str]; lstrip: _Method[str]
        removeprefix: _Method[str]; removesuffix: _Method[str]; replace: _Method[str]
        rjust: _Method[str]; rstrip: _Method[str]; strip: _Method[str]
        swapcase: _Method[str]; title: _Method[str]; translate: _Method[str]
        upper: _Method[str]; zfill: _Method[str]; encode: _Method[bytes]
        count: _Method[int]; find: _Method[int]; index: _Method[int]
        rfind: _Method[int]; rindex: _Method[int]
        split: _Method[list[str]]; rsplit: _Method[list[str]]; splitlines: _Method[list[str]]
        partition: _Method[tuple[str, str, str]]; rpartition: _Method[tuple[str, str, str]]
        startswith: _Method[bool]; endswith: _Method[bool]; isalnum: _Method[bool]
        isalpha: _Method[bool]; isascii: _Method[bool]; isdecimal: _Method[bool]
        isdigit: _Method[bool]; isidentifier: _Method[bool]; islower: _Method[bool]
        isnumeric: _Method[bool]; isprintable: _Method[bool]; isspace: _Method[bool]
        istitle: _Method[bool]; isupper: _Method[bool]; decode: _Method[str]
        # fmt: on

    def __add__(self: Output[Addable], other: Input[Addable]) -> Output[Addable]:
        return _added(self, other)

    def __radd__(self: Output[Addable], other: Input[Addable]) -> Output[Addable]:
        return _added(other, self)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> dict[str, object]:
        return {"type": "is-instance", "cls": Output}

    def __getitem__(self, key: Any) -> Output[Any]:
        if isinstance(key, Output):
            return _compute([self, key], lambda pair: pair[0][pair[1]], "an index into an Output")
        steps = output_steps.lift(self._cell, lambda value: value[key])
        return output_of(start(steps, "an index into an Output", caller()))

    def __iter__(self) -> NoReturn:
        raise TypeError("an Output is not iterable; loop over its value inside .apply()")

    def __bool__(self) -> bool:
        conditions.told_true(self, sys._getframe(1))
        return True

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        conditions.told_unequal(self, other, sys._getframe(1))
        return False if isinstance(other, Output) else NotImplemented

    __hash__ = object.__hash__

    def __str__(self) -> str:
        return output_text.text_for(sys._getframe(1), warn=True)

    def __format__(self, _: str) -> str:
        return output_text.text_for(sys._getframe(1), warn=True)

    def __repr__(self) -> str:
        return output_text.text_for(sys._getframe(1), warn=False)

    def __copy__(self) -> Output[T_co]:
        return self

    def __deepcopy__(self, _: object) -> Output[T_co]:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "an Output cannot be pickled or dumped, since it has no value yet. Pass it as an "
            "input, or write pulumi_like.lift(yaml.dump)(data)"
        )

    # fmt: off
    @overload
    @staticmethod
    def from_input(val: Output[U]) -> Output[U]: ...
    @overload
    @staticmethod
    def from_input(val: Input[U]) -> Output[U]: ...
    # fmt: on
    @staticmethod
    def from_input(val: Any) -> Output[Any]:
        """Convert any input to an Output.

        Args:
            val: A plain value, an awaitable or an Output, or a collection that contains them at any
                depth.

        Returns:
            An Output of the value with all of those resolved. It is secret or unknown if any part
                is, and has the dependencies of every part.
        """
        if type(val) in SCALARS:
            return output_of(constant(val))
        return val if isinstance(val, Output) else gathered(val, "Output.from_input")

    @overload
    @staticmethod
    def secret(val: Output[U]) -> Output[U]: ...
    @overload
    @staticmethod
    def secret(val: Input[U]) -> Output[U]: ...
    @staticmethod
    def secret(val: Any) -> Output[Any]:
        """Return a secret Output of `val`, which may be any input.

        The engine encrypts a secret in its state and hides it in its display. Outputs derived from
        a secret are secret too.
        """
        if type(val) in SCALARS:
            output_steps.note_secret(val)
            return output_of(Cell((val, True, True, ())))
        steps = output_steps.with_secrecy(_watched(Template(val).resolve()), True)
        return output_of(start(steps, "Output.secret", caller()))

    @staticmethod
    def unsecret(val: Output[U]) -> Output[U]:
        """Return an Output with the value and dependencies of `val` that is not secret.

        The engine then stores and shows the value as plain text.
        """
        steps = output_steps.with_secrecy(Template(val).resolve(), False)
        return output_of(start(steps, "Output.unsecret", caller()))

    # fmt: off
    @overload
    @staticmethod
    def all(a: Output[T1], b: Output[T2], /) -> Output[tuple[T1, T2]]: ...
    @overload
    @staticmethod
    def all(a: Output[T1], b: Output[T2], c: Output[T3], /) -> Output[tuple[T1, T2, T3]]: ...
    @overload
    @staticmethod
    def all(a: Output[T1], b: Output[T2], c: Output[T3], d: Output[T4], /) -> Output[tuple[T1, T2, T3, T4]]: ...  # noqa: E501
    @overload
    @staticmethod
    def all(a: Output[T1], b: Output[T2], c: Output[T3], d: Output[T4], e: Output[T5], /) -> Output[tuple[T1, T2, T3, T4, T5]]: ...  # noqa: E501
    @overload
    @staticmethod
    def all(a: Output[T1], b: Output[T2], c: Output[T3], d: Output[T4], e: Output[T5], f: Output[T6], /) -> Output[tuple[T1, T2, T3, T4, T5, T6]]: ...  # noqa: E501
    @overload
    @staticmethod
    def all(a: Any, /, *args: Any) -> Output[list[Any]]: ...
    @overload
    @staticmethod
    def all(**kwargs: Any) -> Output[dict[str, Any]]: ...
    # fmt: on
    @staticmethod
    def all(*args: Any, **kwargs: Any) -> Output[Any]:
        """Combine several inputs into one Output.

        The result is secret or unknown if any input is, and has the dependencies of them all.

        Args:
            *args: Inputs to collect in a list. Type checkers see up to six Outputs as a tuple, so
                that each item keeps its own type.
            **kwargs: Inputs to collect in a dictionary.

        Raises:
            ValueError: Both positional and keyword arguments were given.
        """
        if args and kwargs:
            raise ValueError("Output.all() takes positional arguments or keywords, not both")
        return gathered(kwargs or list(args), "Output.all")

    @staticmethod
    def concat(*args: Input[str]) -> Output[str]:
        """Join strings and Outputs of strings, with no separator, into one Output."""
        return _compute(list(args), "".join, "Output.concat")

    @staticmethod
    def format(
        format_string: Input[str], *args: Input[object], **kwargs: Input[object]
    ) -> Output[str]:
        """Format a string as `str.format` does, from arguments that may be Outputs.

        Use it instead of an f-string, which cannot wait for a value:

            url = Output.format("https://{}:{port}", server.host, port=server.port)

        Args:
            format_string: The template, with `{}` fields.
            *args: The values of positional fields.
            **kwargs: The values of named fields.
        """
        parts = [format_string, args, kwargs]
        return _compute(parts, lambda got: got[0].format(*got[1], **got[2]), "Output.format")

    @staticmethod
    def json_dumps(
        obj: Input[Any],
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        cls: type[json.JSONEncoder] | None = None,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Callable[[Any], Any] | None = None,
        sort_keys: bool = False,
        **kw: Any,
    ) -> Output[str]:
        """Serialize a value that contains Outputs, at any depth, as JSON.

        The keyword arguments are those of `json.dumps`.

        Returns:
            An Output of the JSON text. It is secret or unknown if any part of `obj` is.
        """
        kw |= {"skipkeys": skipkeys, "ensure_ascii": ensure_ascii, "allow_nan": allow_nan}
        kw |= {"check_circular": check_circular, "indent": indent, "separators": separators}
        encoder = (cls or json.JSONEncoder)(default=default, sort_keys=sort_keys, **kw)
        steps = json_text.dump(_watched(Template(obj).resolve(deep=True)), encoder)
        return output_of(start(steps, "Output.json_dumps", caller()))

    @staticmethod
    def json_loads(
        s: Input[str | bytes | bytearray],
        *,
        cls: type[json.JSONDecoder] | None = None,
        object_hook: Callable[[dict[Any, Any]], Any] | None = None,
        parse_float: Callable[[str], Any] | None = None,
        parse_int: Callable[[str], Any] | None = None,
        parse_constant: Callable[[str], Any] | None = None,
        object_pairs_hook: Callable[[list[tuple[Any, Any]]], Any] | None = None,
        **kwds: Any,
    ) -> Output[Any]:
        """Parse JSON text that may be an Output.

        The keyword arguments are those of `json.loads`.

        Returns:
            An Output of the parsed value. It fails if the text is not valid JSON.
        """
        kwds |= {"cls": cls, "object_hook": object_hook, "object_pairs_hook": object_pairs_hook}
        kwds |= {"parse_float": parse_float, "parse_int": parse_int}
        kwds |= {"parse_constant": parse_constant}
        return _compute(s, lambda text: json.loads(text, **kwds), "Output.json_loads")


class _Method(Output[Any], Generic[U]):
    """An attribute that has the name of one of `str`'s methods. It may just as well be a field."""

    __slots__ = ()

    def __call__(self, *args: Input[object], **kwargs: Input[object]) -> Output[U]:
        given = [list(each) if isinstance(each, LAZY) else each for each in args]
        called = _watched(Template([self, given, kwargs]).resolve(deep=True))
        return output_of(start(output_steps.call(self._cell, called), "a method", caller()))


class _Format:
    """`Output.format`, which on an instance may also be the method of `str`."""

    def __init__(self, static: Callable[..., Output[str]]) -> None:
        self._static = static

    def __get__(self, output: Output[Any] | None, _: object = None) -> Callable[..., Output[str]]:
        return self._static if output is None else functools.partial(self._call, output)

    def _call(self, output: Output[Any], /, *args: object, **kwargs: object) -> Output[str]:
        if not args and "format_string" not in kwargs:
            return self._static(output, **kwargs)
        args = args or (kwargs.pop("format_string"),)
        given = _watched(Template([args, kwargs]).resolve(deep=True))
        return output_of(start(output_steps.format_either(output._cell, given), "format", caller()))


_Method.__name__ = "Output"  # in Python's own messages
Output.format = _Format(Output.format)  # type: ignore[method-assign,assignment]
_new = object.__new__


def _added(left: object, right: object) -> Output[Any]:
    if not (isinstance(left, _ADDABLE) and isinstance(right, _ADDABLE)):
        return cast("Output[Any]", NotImplemented)
    return _compute([left, right], lambda pair: operator.add(*pair), "a + with an Output")


def output_of(cell: Cell) -> Output[Any]:
    """Wrap a cell in an `Output`."""
    output = _new(Output)
    output._cell = cell
    return output


def output_later(call: tuple[Any, ...], last_argument: object) -> Output[Any]:
    """An Output whose cell is made only if it is ever used.

    `call` is the function that makes it, and that function's other arguments.
    """
    output = _new(Output)
    output._later = call
    output._later_last = last_argument
    return output


def add_outputs_later(into: dict[str, Any], call: tuple[Any, ...], names: Iterable[object]) -> None:
    """Add an `output_later(call, name)` under each name that is text."""
    for name in names:
        if type(name) is not str:
            if not isinstance(name, str):
                continue
            name = str.__str__(name)
        output = into[name] = _new(Output)
        output._later = call
        output._later_last = name


def _watched(steps: Steps[Result]) -> Steps[Result]:
    """The result of `steps`, which remembers an Output's text in it if the rest is unknown."""
    value, known, secret, sources = yield from steps
    if not known and (found := output_text.find(value, find_run())):
        sources = (*sources, BesideUnknown(found[1]))
    return value, known, secret, sources


def gathered(value: object, label: str, deep: bool = False) -> Output[Any]:
    """One Output for a value that holds some. See `Template.resolve` for `deep`."""
    template = Template(value)
    if not template.pending:
        return output_of(Cell((template.copy, template.known, False, ())))
    return output_of(start(_watched(template.resolve(deep)), label, caller()))


def _compute(value: object, function: Callable[[Any], object], label: str) -> Output[Any]:
    steps = output_steps.compute(_watched(Template(value).resolve(deep=True)), function)
    return output_of(start(steps, label, caller()))


async def _result(cell: Cell) -> Result:
    if not cell.done or cell.error is not None:
        run = cell.jobs.context[RUN] if isinstance(cell, Job) else None
        await (run or current_run()).waits.wait(cell)
    return cell.result


def _attribute(value: object, name: str) -> object:
    try:
        return getattr(value, name)
    except AttributeError:
        if hasattr(type(value), name):
            raise
    if type(value) is dict and name in value:
        return value[name]
    names = [key for key in (value if type(value) is dict else dir(value)) if type(key) is str]
    meant = nearest(name, names)
    hint = f" Did you mean {meant!r}?" if meant else ""
    raise AttributeError(f"the Output's value, a {type(value).__name__}, has no {name!r}.{hint}")


def contains_unknowns(val: Any) -> bool:
    """Return whether `UNKNOWN` occurs in `val`, at any depth. Outputs are not awaited."""
    return output_steps.holds_unknown(val)
