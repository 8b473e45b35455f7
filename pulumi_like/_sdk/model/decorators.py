"""The decorators with which provider SDKs describe their argument and result classes.

They run tens of thousands of times while a provider SDK is imported, so they only leave marks.
`shapes` reads the marks of the few classes that a program really uses.
"""

from __future__ import annotations

import builtins
import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, overload

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

INPUT_MARK = "_pulumi_input_type"
OUTPUT_MARK = "_pulumi_output_type"
WIRE_NAME = "_pulumi_name"
#: On a getter that warns of its deprecation: the same getter without the warning.
QUIET_GETTER = "_pulumi_deprecated_callable"


class _Missing:
    def __repr__(self) -> str:
        return "MISSING"


MISSING: Any = _Missing()
"""The `default` of a `property` that has none, which makes the field required."""


class Declared:
    """A field declared with `property`."""

    def __init__(self, name: str, default: Any) -> None:
        self.name = name
        self.default = default


def property(name: str, *, default: Any = MISSING) -> Any:
    """Declare a field of an input or output type that has another name on the wire.

        @input_type
        class RuleArgs:
            from_port: Input[int] = property("fromPort")

    Args:
        name: The provider's name for the field.
        default: The value if the constructor is given none. Without it the field is required.

    Returns:
        A marker that `input_type` or `output_type` replaces with a Python property.

    Raises:
        TypeError: `name` is not a non-empty string.
    """
    if not name or not isinstance(name, str):
        raise TypeError("a property's name must be a non-empty string")
    return Declared(name, default)


def get(self: Any, name: str) -> Any:
    """Return the stored value of a field, or None if it has none. Getters call this.

    Args:
        self: An instance of an input type, an output type or a resource.
        name: The field's Python name.
    """
    return dict.get(self, name) if isinstance(self, dict) else self.__dict__.get(name)


def set(self: Any, name: str, value: Any) -> None:
    """Store the value of a field. Constructors and setters call this.

    Args:
        self: An instance of an input type or an output type.
        name: The field's Python name.
        value: The value to store.
    """
    if isinstance(self, dict):
        dict.__setitem__(self, name, value)
    else:
        self.__dict__[name] = value


def is_input_type(cls: type) -> bool:
    """Whether a class is decorated with `input_type`."""
    return hasattr(cls, INPUT_MARK)


def is_output_type(cls: type) -> bool:
    """Whether a class is decorated with `output_type`."""
    return hasattr(cls, OUTPUT_MARK)


def stored_fields(value: Any) -> dict[str, Any]:
    """The fields of an input or output type by Python name, without calling its getters."""
    return dict(dict.items(value)) if isinstance(value, dict) else vars(value)


def reader_of(cls: type, name: str) -> Callable[[Any], Any]:
    """Return the getter of a field, without the warning that a deprecated one logs."""
    function = getattr(getattr(cls, name, None), "fget", None)
    function = getattr(function, QUIET_GETTER, function)
    return _reader(name) if function is None or _does_nothing(function) else function


def _does_nothing(function: Any) -> bool:
    """Whether a getter or setter is a stub: it returns None without using its arguments.

    That is found by calling it with arguments that support no operation. Only a function that
    refers to no global, attribute or outer variable is called, since that can have no effect.
    """
    code = getattr(function, "__code__", None)
    if code is None or code.co_names or code.co_freevars:
        return False
    try:
        return function(*[object()] * code.co_argcount) is None
    except TypeError:
        return False


def _reader(name: str) -> Callable[[Any], Any]:
    return lambda self: get(self, name)


def _writer(name: str) -> Callable[[Any, Any], None]:
    return lambda self, value: set(self, name, value)


@overload
def getter(_fn: F, *, name: str | None = None) -> F: ...
@overload
def getter(_fn: None = None, *, name: str | None = None) -> Callable[[F], F]: ...
def getter(_fn: Any = None, *, name: str | None = None) -> Any:
    """Mark a getter as a field of an input type, an output type or a resource.

    Put it below Python's `@property`, with or without arguments. A getter with an empty body is
    replaced by one that returns the stored value.

    Args:
        _fn: The getter, when the decorator is used without parentheses.
        name: The provider's name for the field. The default is the getter's own name.
    """
    if _fn is None:
        return lambda function: getter(function, name=name)
    if _does_nothing(_fn):
        _fn = functools.wraps(_fn)(_reader(_fn.__name__))
    _fn._pulumi_name = name or _fn.__name__
    return _fn


def input_type(cls: type[T]) -> type[T]:
    """Mark a class as the typed arguments of a resource or a function.

    Annotated attributes become read-write properties. The class gets an `__init__` and an `__eq__`
    unless it defines them. Instances are sent to the engine under the provider's field names.

    Raises:
        TypeError: The class is already marked as an input type or an output type.
    """
    for name, member in tuple(vars(cls).items()):
        if type(member) is builtins.property and _does_nothing(member.fset):
            setattr(cls, name, member.setter(_writer(name)))
    _mark(cls, INPUT_MARK)
    return cls


def output_type(cls: type[T]) -> type[T]:
    """Mark a class as the type of an object that a provider returns.

    Annotated attributes become read-only properties. Where an output is annotated with the class,
    the provider's map is converted to an instance, with each field passed by keyword.

    Raises:
        TypeError: The class is already marked as an input type or an output type.
    """
    _mark(cls, OUTPUT_MARK)
    return cls


def _mark(cls: Any, mark: str) -> None:
    namespace = vars(cls)
    if INPUT_MARK in namespace or OUTPUT_MARK in namespace:
        raise TypeError(f"{cls.__name__} is already an input type or an output type")
    setattr(cls, mark, True)
    annotations = inspect.get_annotations(cls)
    if annotations or "__init__" not in namespace:
        _add_fields(cls, annotations, writable=mark == INPUT_MARK)
    if "__eq__" not in namespace and not issubclass(cls, dict):
        cls.__eq__ = _same_fields


def _same_fields(self: Any, other: Any) -> bool:
    return type(other) is type(self) and vars(other) == vars(self)


def _add_fields(cls: Any, annotations: dict[str, Any], writable: bool) -> None:
    """Turn annotations into properties, and give the class a constructor if it has none."""
    defaults = {}
    for name, annotation in annotations.items():
        declared = vars(cls).get(name, MISSING)
        if not isinstance(declared, Declared):
            declared = Declared(name, declared)
        defaults[name] = declared.default
        read: Any = _reader(name)
        read.__annotations__ = {"return": annotation}
        read._pulumi_name = declared.name
        setattr(cls, name, builtins.property(read, _writer(name) if writable else None))
    if "__init__" in vars(cls) or (not defaults and issubclass(cls, dict)):
        return
    for name, member in vars(cls).items():
        if isinstance(member, builtins.property) and hasattr(member.fget, WIRE_NAME):
            defaults.setdefault(name, None)

    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        given = dict(zip(defaults, args, strict=False))
        unexpected = [name for name in kwargs if name in given or name not in defaults]
        if unexpected or len(args) > len(defaults):
            raise TypeError(f"{cls.__name__}() got unexpected arguments {unexpected or ''}")
        for name, value in {**defaults, **given, **kwargs}.items():
            if value is MISSING:
                raise TypeError(f"{cls.__name__}() is missing the argument {name!r}")
            if value is not None or not writable:
                set(self, name, value)

    cls.__init__ = __init__


def type_token(type_token: str) -> Callable[[T], T]:
    """Return a class decorator that records the class's Pulumi type.

    Args:
        type_token: The type's token, such as `aws:s3/bucket:Bucket`.
    """

    def record(cls: T) -> T:
        cls.pulumi_type = type_token  # type: ignore[attr-defined]
        return cls

    return record


def get_type_token(klass: type) -> str | None:
    """Return the token that `type_token` recorded on `klass` or a base class, or None."""
    return getattr(klass, "pulumi_type", None)
