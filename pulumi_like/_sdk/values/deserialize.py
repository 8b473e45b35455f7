"""Converts plain values from the engine to the typed objects and resources that programs read."""

from __future__ import annotations

import contextlib
import enum
from typing import TYPE_CHECKING, Any

from pulumi_like._protocol.values import UNKNOWN, OutputValue, ResourceRef, Secret, Unknown
from pulumi_like._runtime.core.cell import Result
from pulumi_like._runtime.errors import EngineError
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.references import any_resource, has_sdk, node_for, node_of
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import ANY, Record, Shape

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import Resource


class Mismatch(EngineError):
    """A provider's value is not of the kind that its SDK declares."""


class _MockedMap(dict[str, Any]):
    """Stands in for a typed object, so its keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


#: The shape of what a mock gives under an output's Python name. Every key stays as it is.
AS_MOCKED = Shape()
AS_MOCKED.values = AS_MOCKED.items = AS_MOCKED


class Deserializer:
    """Converts a value, and gathers the secrecy, unknownness and dependencies of all its parts.

    Null entries of maps are dropped and a reference to a type without an SDK becomes its ID, as
    programs expect. With `exact`, for values that go back to the engine, both are kept.
    """

    def __init__(self, run: Run, exact: bool = False) -> None:
        self._run = run
        self._exact = exact
        #: Outside a preview, the official mocks read an unknown as null.
        self._null = (
            UNKNOWN if run.settings.lenient and not (run.settings.dry_run or exact) else None
        )
        self.known = True
        self.secret = False
        self.dependencies: dict[Node, None] = {}

    def result(self, value: object, shape: Shape = ANY) -> Result:
        """Convert a value, and add the flags gathered from everything converted so far."""
        value = self.convert(value, shape)
        return value, self.known, self.secret, tuple(self.dependencies)

    def convert(self, value: Any, shape: Shape) -> object:
        """Convert a value. Each level of nesting takes only one stack frame."""
        kind = type(value)
        while kind is Secret or kind is OutputValue:
            value = self._unwrap(value)
            kind = type(value)
        if kind is dict:
            shape = shape.for_map(value)
            entries = _MockedMap() if shape is AS_MOCKED else {}
            if isinstance(shape, Record):
                for name, field in shape.by_name.items():
                    item = value.get(field.wire)
                    if item is None and self._run.settings.lenient:
                        item = value.get(name)
                    entries[name] = None if item is None else self.convert(item, field.shape)
                return shape.cls(**entries)
            if shape.values is None:
                raise Mismatch("the provider sent a map where its SDK declares another type")
            for key, item in value.items():
                if (item is not None and item is not self._null) or self._exact:
                    name = shape.rename(key) if shape.rename else key
                    entries[name] = self.convert(item, shape.values)
            return self._run.improviser.opened(entries) if self._run.improviser else entries
        if kind is list:
            if shape.items is None:
                raise Mismatch("the provider sent a list where its SDK declares another type")
            items = []
            for item in value:
                items.append(self.convert(item, shape.items))
            return items
        if value is self._null:
            return None
        if kind is Unknown:
            self.known = False
        elif kind is ResourceRef:
            return self._resource(value)
        elif shape.scalar is not None and shape.scalar is not kind:
            return _as_scalar(value, shape.scalar)
        return value

    def _unwrap(self, value: Secret | OutputValue) -> object:
        if isinstance(value, OutputValue):
            for urn in value.dependencies:
                self.dependencies[node_for(self._run, urn)] = None
        if isinstance(value, Secret) or value.secret:
            self.secret = True
            self._run.secrets.add(value.value)
        return value.value

    def _resource(self, reference: ResourceRef) -> Resource | str | Unknown:
        if self._exact:
            return any_resource(self._run, reference)
        if has_sdk(reference):
            resource = any_resource(self._run, reference)
            self.dependencies[node_of(resource)] = None
            return resource
        self.known = self.known and reference.id != ""
        return reference.urn if reference.id is None else reference.id or UNKNOWN


def _as_scalar(value: object, wanted: type) -> object:
    if wanted is float and type(value) is int:
        return float(value)
    if wanted is int and type(value) is float and value.is_integer():
        return int(value)
    if issubclass(wanted, enum.Enum):
        with contextlib.suppress(ValueError):  # a newer provider may know more members
            return wanted(value)
    return value
