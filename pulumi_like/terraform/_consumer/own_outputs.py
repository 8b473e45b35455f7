"""Evaluating a hook's settings against its resource's outputs, or before there are any."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.spelling import camel
from pulumi_like._protocol.values import UNKNOWN, unwrap
from pulumi_like._rules.views.props import Props, Reader
from pulumi_like._rules.views.resource import ResourceView
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.output_steps import Handle
from pulumi_like._sdk.model.references import class_of
from pulumi_like._sdk.model.shapes import ANY, Shape, record_of

# Changes of case, quoting and escaping all leave it recognisable.
_MARK = "0-5813720946-7302958164-0"


class OwnOutputs(ResourceView, Mapping[str, Any]):
    """A resource's outputs: as rules read inputs, or as plain values by key or attribute."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        cls = class_of(urns.parse(values["urn"]).type) if "urn" in values else None
        self._values: dict[str, Any] = unwrap(dict(values))
        self._shape = record_of(cls) if cls else ANY
        self._props: Props = Reader(None).read(dict(values), self._shape)

    @property
    def props(self) -> Props:
        return self._props

    def _input_shape(self) -> Shape:
        return self._shape

    def _wire_keys(self, path: str) -> tuple[Any, ...]:
        return (path,) if path in self._values else super()._wire_keys(path)

    def __getitem__(self, name: str) -> Any:
        for spelling in (name, camel(name)):
            if spelling in self._values:
                return self._values[spelling]
        raise KeyError(f"the resource has no output {name!r}, only {', '.join(sorted(self))}")

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class _PendingOutputs(str):
    """Stands for the outputs, and for anything taken from them, while they do not exist.

    Text that is made from it contains `_MARK`. A question that only the real value could answer
    raises `TypeError`.
    """

    def __getattribute__(self, name: str) -> Any:
        return super().__getattribute__(name) if name.startswith("__") else self

    def _itself(self, *_: object, **__: object) -> _PendingOutputs:
        return self

    def _undecided(self, *_: object) -> NoReturn:
        raise TypeError("the resource's outputs are not known yet")

    __call__ = __getitem__ = __mul__ = __rmul__ = _itself
    __eq__ = __ne__ = __lt__ = __gt__ = __le__ = __ge__ = _undecided
    __hash__ = __iter__ = __len__ = __contains__ = _undecided

    def __bool__(self) -> bool:
        return True  # either branch is one that the real outputs might take


def evaluate(settings: object, outputs: OwnOutputs | None) -> Any:
    """Call the functions in `settings`. Without outputs, what depends on them is `UNKNOWN`."""
    if isinstance(settings, Mapping):
        return {name: evaluate(value, outputs) for name, value in settings.items()}
    if isinstance(settings, Handle) or not callable(settings):
        return settings
    if outputs is not None:
        return settings(outputs)
    try:
        return blank_out(settings(_PendingOutputs(_MARK)))
    except (NameError, ProgramError):
        raise
    except Exception:
        return UNKNOWN  # the stand-in may be to blame; with the real outputs it will be reported


def blank_out(value: object) -> Any:
    """A copy with `UNKNOWN` for whatever was made from outputs that do not exist yet."""
    if isinstance(value, str):
        return UNKNOWN if _MARK in str.__str__(value) else value
    if isinstance(value, Mapping):
        if any(blank_out(name) is UNKNOWN for name in value):
            return UNKNOWN
        return {name: blank_out(item) for name, item in value.items()}
    return list(map(blank_out, value)) if isinstance(value, list | tuple) else value
