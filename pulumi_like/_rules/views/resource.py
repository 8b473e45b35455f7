"""What every view of a resource has, and the queries that find one among others."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pulumi_like._protocol import paths
from pulumi_like._rules.views import provider_inputs
from pulumi_like._rules.views.data import ResourceData
from pulumi_like._rules.views.props import Items, Props, Reader, entry_of
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.options import LISTS, OPTIONS, Kind
from pulumi_like._sdk.model.shapes import ANY, MapOf, OneOf, Record, Shape
from pulumi_like._sdk.values import selectors
from pulumi_like._sdk.values.names import (
    ASK_FIRST,
    Keys,
    NoSuchProperty,
    lacking,
    parse_path,
    wire_keys,
)
from pulumi_like._sdk.values.sdk_lookup import inputs_named, why_impossible

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Args = TypeVar("Args", default=Any)
else:
    from typing import TypeVar

    Args = TypeVar("Args")


class ResourceView:
    """The ways to read a resource's inputs by path."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def props(self) -> Any: ...

    def _input_shape(self) -> Shape:
        raise NotImplementedError

    def _only_type(self) -> Record | None:
        """See `Reader.only_type`."""
        return None

    def _note_lacked(self, path: str, fault: str) -> None:
        """Hear that `has` has answered no."""

    def has(self, path: str) -> bool:
        """Return whether the resource's type has an input, whether or not it is set.

        If no provider SDK describes the type, return whether this resource sets the input.

        Args:
            path: The input's path, such as `tags` or `metadata.labels`.

        Raises:
            RunError: The rule selects only this type, which has no such input.
        """
        shape = self._input_shape()
        if not isinstance(shape, Record):
            return self.get(path) is not None
        try:
            self._wire_keys(path)
        except NoSuchProperty as error:
            if self._only_type():
                raise NoSuchProperty(str(error).removesuffix(ASK_FIRST)) from None
            self._note_lacked(path, str(error).removesuffix(ASK_FIRST))
            return False
        return True

    def get(self, path: str, default: Any = None) -> Any:
        """Return the input at a path, or `default` if it or anything above it is not set.

        Args:
            path: The input's path, such as `rules[0].name` or `tags["a.b"]`.
            default: What to return if there is no value.

        Raises:
            RunError: The path is malformed, or the resource's type has no such input.
        """
        value = self.props
        for key in self._keys(path):
            value = entry_of(value, key)
        return default if value is None else value

    def _wire_keys(self, path: str) -> Keys:
        return wire_keys(parse_path(path), self._input_shape())

    def _keys(self, path: str) -> Keys:
        keys = self._wire_keys(path)
        if any(key is paths.ANY for key in keys):
            raise ProgramError(f"the path {path!r} names many values; loop over the list instead")
        return keys


def props_of(data: ResourceData, reader: Reader) -> Any:
    return reader.read(provider_inputs.parsed(data.inputs, data.type, data.shape), data.shape)


def option_of(
    data: ResourceData, name: str, view: Callable[[str], object], read: Callable[[object], Any]
) -> Any:
    """An option, with `view` of each URN in it, or else as `read` shows its value."""
    kind, value = OPTIONS[name].kind, data.options.get(name)
    if kind is Kind.PROVIDERS:
        return read({package: view(urn) for package, urn in (value or {}).items()})
    if kind in (Kind.RESOURCES, Kind.DEPENDENCIES):
        return read([each for each in map(view, sorted(set(value or ()))) if each is not None])
    if kind in (Kind.RESOURCE, Kind.PROVIDER):
        return view(value) if value else None
    return read([] if value is None and kind in LISTS else value)


@dataclass
class Query:
    """The conditions of `all` and `one`, for views that have `_data`, `parent` and `props`."""

    selection: Sequence[type | str]
    name: str | None
    parent: object
    inputs: Mapping[str, Any] | None

    def among(self, resources: Iterable[Any]) -> list[Any]:
        """Raises if it finds nothing for the reason that it never could."""
        resources = list(resources)
        found = [each for each in resources if next(self.misses(each), None) is None]
        if not found and self.selection:
            if not any(each._data.is_selected(self.selection) for each in resources):
                faults = list(map(why_impossible, self.selection))
                if all(faults):
                    raise ProgramError(faults[0])
            named = inputs_named(self.selection[0]) if self.inputs else None
            if named and len(self.selection) == 1 and (fault := misspelt_in(self.inputs, named)):
                raise NoSuchProperty(fault)
        return found

    def misses(self, resource: Any) -> Iterator[str]:
        """The conditions that a resource does not meet."""
        if not resource._data.is_selected(self.selection):
            yield "type"
        if self.name is not None and not selectors.matches_name(self.name, resource.name):
            yield "name"
        if self.parent is not None and not self._is_parent(resource.parent):
            yield "parent"
        if self.inputs:
            wanted = provider_inputs.parsed(self.inputs, resource.type, resource.props._shape)
            for key, expected in wanted.items():
                if not _includes(resource.props, {key: expected}):
                    yield f"inputs[{key!r}]"

    def _is_parent(self, parent: Any) -> bool:
        if parent is not None and isinstance(self.parent, str):
            return selectors.matches_name(self.parent, parent.name)
        if parent is not None and isinstance(self.parent, type):
            return bool(parent._data.is_selected([self.parent]))
        return parent is self.parent


def _includes(actual: Any, expected: Any) -> bool:
    """Whether a value equals `expected`, but for the keys that `expected` leaves out."""
    if isinstance(expected, Mapping) and (
        isinstance(actual, Props) or (actual is None and expected)
    ):
        try:
            return all(_includes(entry_of(actual, key), item) for key, item in expected.items())
        except NoSuchProperty:
            return False
    if isinstance(actual, Items) and isinstance(expected, list | tuple):
        return len(actual) == len(expected) and all(map(_includes, actual, expected))
    if isinstance(actual, int | float) and isinstance(expected, int | float):
        return actual == expected and isinstance(actual, bool) == isinstance(expected, bool)
    return bool(actual == expected)


def misspelt_in(expected: object, shape: Shape) -> str:
    """What is wrong with the first key, at any depth, that a shape lacks."""
    parts: list[tuple[object, Shape]] = []
    if isinstance(expected, list | tuple):
        parts = [(item, shape.items or ANY) for item in expected]
    elif isinstance(expected, Mapping) and isinstance(shape, Record):
        for key, item in expected.items():
            if key not in shape.fields:
                return lacking(shape, key)
            parts.append((item, shape.fields[key].shape))
    elif isinstance(expected, Mapping) and isinstance(shape, MapOf):
        parts = [(item, shape.values or ANY) for item in expected.values()]
    elif isinstance(shape, OneOf):
        faults = [misspelt_in(expected, each) for each in shape.members if each.scalar is None]
        return faults[0] if faults and all(faults) else ""
    return next(filter(None, (misspelt_in(*part) for part in parts)), "")
