"""The `Mocks` class of `pulumi.runtime.set_mocks`, and the arguments of its methods."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from pulumi_like import InvokeTransform, ResourceTransform


@dataclass(eq=False)
class MockResourceArgs:
    """A resource to create, read or import, after its transforms."""

    typ: str
    name: str
    inputs: dict[str, Any]
    provider: str | None = None
    resource_id: str | None = None
    custom: bool | None = None
    #: The transforms that are left for the mock to run: none, since they have run.
    transforms: list[ResourceTransform] | None = None


@dataclass(eq=False)
class MockCallArgs:
    """An invoke, or a call of a resource's method."""

    token: str
    args: dict[str, Any]
    provider: str | None


class Mocks(ABC):
    """Stands in for providers. Give an instance to `set_mocks`."""

    @abstractmethod
    def call(self, args: MockCallArgs) -> Any:
        """Return a function's result as a dictionary.

        To report failures, return a tuple of the dictionary and a list of `(property, reason)`.
        """

    @abstractmethod
    def new_resource(self, args: MockResourceArgs) -> Any:
        """Return a tuple of the resource's ID and a dictionary of its outputs."""

    def register_transform(self, transform: ResourceTransform) -> None:  # noqa: B027
        """Never called: pulumi_like runs transforms itself, before the mock sees a resource."""

    def register_invoke_transform(self, transform: InvokeTransform) -> None:  # noqa: B027
        """Never called, like `register_transform`."""
