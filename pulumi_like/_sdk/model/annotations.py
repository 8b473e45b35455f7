"""`Input`, `Inputs` and `InputType`.

Type checkers see unions. At run time a subscript only remembers its argument: substituting into a
real `Union` is nearly a third of the time that it takes to import a provider SDK.
"""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Mapping
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar, Union, get_args

from pulumi_like._sdk.model.data_models import or_pending

T = TypeVar("T")

if TYPE_CHECKING:
    from pulumi_like._sdk.model.output import Output

    if sys.version_info >= (3, 14):
        T_co = TypeVar("T_co", covariant=True)

        class _TString(Protocol[T_co]):
            """What a t-string is only for `str`, so that it is no `Input[int]`."""

            @property
            def strings(self) -> tuple[T_co, ...]: ...
            @property
            def interpolations(self) -> object: ...

        Input: TypeAlias = T | Awaitable[T] | Output[T] | _TString[T]
    else:
        Input: TypeAlias = T | Awaitable[T] | Output[T]
        """`Input[T]` is a `T`, an awaitable of a `T`, or an `Output[T]`."""
    InputType: TypeAlias = T | Mapping[str, Any]
    """`InputType[T]` is the input type `T`, or a dictionary with the same fields."""
else:

    class _AdmitsAnything(type):
        """For libraries that validate values against annotations."""

        def __instancecheck__(cls, instance):
            return True

    class Input(metaclass=_AdmitsAnything):
        """`Input[T]` is a `T`, an awaitable of one, or an `Output[T]`."""

        __class_getitem__ = classmethod(GenericAlias)

        @classmethod
        def __get_pydantic_core_schema__(cls, source, handler):
            return or_pending(handler.generate_schema(_argument(source)))

    class InputType(metaclass=_AdmitsAnything):
        """`InputType[T]` is the input type `T`, or a dictionary with its fields."""

        __class_getitem__ = classmethod(GenericAlias)

        @classmethod
        def __get_pydantic_core_schema__(cls, source, handler):
            return handler.generate_schema(Union[_argument(source), Mapping[str, Any]])  # noqa: UP007

    def _argument(annotation):
        return next(iter(get_args(annotation)), Any)


Inputs: TypeAlias = Mapping[str, Input[Any]]
"""The inputs of a resource or the arguments of a function, by name."""
