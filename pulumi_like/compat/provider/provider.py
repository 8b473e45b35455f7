"""`pulumi.provider.provider`: the class to derive from, and what its methods return."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pulumi_like._sdk.model.annotations import Input, Inputs
from pulumi_like._sdk.model.options import ResourceOptions


@dataclass(eq=False)
class ConstructResult:
    """The URN and the outputs of a component."""

    urn: Input[str]
    state: Inputs


@dataclass(eq=False)
class CheckFailure:
    """Why an argument is refused."""

    property: str
    reason: str


@dataclass(eq=False)
class CallResult:
    """The outputs of a method."""

    outputs: Inputs
    failures: Sequence[CheckFailure] | None = None


@dataclass(eq=False)
class InvokeResult:
    """The outputs of a function."""

    outputs: Mapping[str, Any]
    failures: Sequence[CheckFailure] | None = None


class Provider:
    """Override the methods that the package needs. `schema` is JSON text."""

    def __init__(self, version: str | None, schema: str | None = None) -> None:
        self.version = version
        self.schema = schema

    def construct(
        self,
        name: str,
        resource_type: str,
        inputs: Inputs,
        options: ResourceOptions | None = None,
    ) -> ConstructResult:
        raise NotImplementedError(f"{type(self).__name__} has no component {resource_type}")

    def call(self, token: str, args: Inputs) -> CallResult:
        raise NotImplementedError(f"{type(self).__name__} has no method {token}")

    def invoke(self, token: str, args: Mapping[str, Any]) -> InvokeResult:
        raise NotImplementedError(f"{type(self).__name__} has no function {token}")

    def cancel(self) -> None:
        """Called on Ctrl-C and at shutdown."""
