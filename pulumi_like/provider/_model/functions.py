"""A typed function as an operation on plain values."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from types import NoneType

from pulumi_like._fields import docs, values
from pulumi_like._fields.types import (
    Constant,
    Field,
    Type,
    TypeReader,
    declared_field,
    hints_of,
)
from pulumi_like.provider._model.calls import call, hide_secrets, injected_by, reporting
from pulumi_like.provider._model.context import Context
from pulumi_like.provider._model.errors import DefinitionError, Issue, OperationFailed

RESULT = "result"


class FunctionType:
    """The description of one function. Its parameters are the `inputs`.

    The fields of the dataclass or TypedDict that it returns are the `outputs`. Any other value
    becomes the one output `result`.
    """

    def __init__(self, function: Callable[..., object], reader: TypeReader) -> None:
        if not (inspect.isfunction(function) or inspect.ismethod(function)):
            raise DefinitionError(f"{function!r} is not a function")
        self.function = function
        self.name = function.__name__
        self.inputs: dict[str, Field] = {}
        self._injected: dict[str, str] = {}
        hints = hints_of(function)
        for name, parameter in inspect.signature(function).parameters.items():
            if source := injected_by(parameter, hints.get(name)):
                self._injected[name] = source
            else:
                self.inputs[name] = parameter_field(self.name, parameter, hints, reader)
        self.wants_config = "config" in self._injected.values()
        self.outputs, self._wrapped = result_fields(self.name, hints, reader)

    @property
    def description(self) -> str:
        return docs.summary(self.function)

    def check(self, arguments: Mapping[str, object]) -> tuple[dict[str, object], list[Issue]]:
        """Every argument, with defaults filled in, and what is wrong with them."""
        issues: list[Issue] = []
        return values.conform_fields(self.inputs, arguments, issues), issues

    def invoke(self, arguments: Mapping[str, object], context: Context) -> dict[str, object]:
        """The outputs for known arguments. Blocks, and raises `OperationFailed`."""
        checked, issues = self.check(arguments)
        hide_secrets(self.inputs, checked, context)
        if issues:
            raise OperationFailed.invalid(issues)
        offered = {"context": context, "config": context.config}
        with reporting(context):
            context.raise_if_cancelled()
            loaded = values.load_fields(self.inputs, checked)
            loaded.update((name, offered[source]) for name, source in self._injected.items())
            result = values.dump(call(self.function, loaded, context))
        if self._wrapped:
            result = {RESULT: result} if self.outputs else {}
        outputs: dict[str, object] = values.conform(
            Type("object", fields=self.outputs), result, issues, ()
        )
        if issues:
            raise OperationFailed("\n".join(f"in the result of {self.name}, {i}" for i in issues))
        return outputs


def parameter_field(
    owner: str, parameter: inspect.Parameter, hints: Mapping[str, object], reader: TypeReader
) -> Field:
    """The field that a parameter stands for."""
    where = f"the parameter {parameter.name!r} of {owner}"
    if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
        raise DefinitionError(f"{where} must be one that can be passed by name")
    if parameter.name not in hints:
        raise DefinitionError(f"{where} needs a type annotation")
    type_ = reader.read(hints[parameter.name], where)
    default = parameter.default
    if isinstance(default, dataclasses.Field):
        return declared_field(parameter.name, type_, default)
    return Field(parameter.name, type_, None if default is parameter.empty else Constant(default))


def result_fields(
    owner: str, hints: Mapping[str, object], reader: TypeReader
) -> tuple[dict[str, Field], bool]:
    """A function's outputs, and whether its result must be wrapped to give them."""
    if "return" not in hints:
        raise DefinitionError(f"{owner} needs a return annotation")
    if hints["return"] is NoneType:
        return {}, True
    type_ = reader.read(hints["return"], f"the result of {owner}")
    if type_.kind == "object" and not type_.optional:
        return type_.fields, False
    return {RESULT: Field(RESULT, type_)}, True
