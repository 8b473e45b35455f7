"""The children that a test gives a remote component: as a list, a manifest or a stack's export."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pulumi_like._monitor.clouds import kubernetes
from pulumi_like._monitor.clouds.exports import saved_value
from pulumi_like._monitor.clouds.mocks import MockError, to_wire
from pulumi_like._monitor.engine.cloud import Child, ProviderError, Registration
from pulumi_like._monitor.results.forms import ANY
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.values import Secret
from pulumi_like._sdk.model import shapes
from pulumi_like._sdk.model.references import class_of
from pulumi_like._sdk.values import selectors
from pulumi_like._sdk.values.sdk_lookup import inputs_of, resource_tokens, why_impossible

_KEYS = {"type": str, "name": str, "inputs": Mapping, "custom": bool, "children": list | tuple}
#: What a provider notes among the inputs, after the transforms have seen them.
_ADDED = ("__defaults", "__internal")


def children_of(component: Registration, given: Any, folder: str) -> list[Child]:
    """A component's children, from the value of its mock. A path starts at `folder`."""
    if not isinstance(given, str | os.PathLike):
        return _listed(given, f"children[{component.name!r}]")
    try:
        text = Path(folder, given).read_bytes()  # PowerShell's `>` writes UTF-16
        export = json.loads(text) if Path(given).suffix == ".json" else None
        if isinstance(export, dict) and "deployment" in export:
            return _exported(component, export["deployment"].get("resources") or [])
        return list(_rendered(component, kubernetes.documents(text)))
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except (MockError, ProviderError) as error:
        cause = str(error)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        cause = "is neither Kubernetes YAML nor a file that `pulumi stack export` wrote"
    raise MockError(f"{os.fspath(given)}, for the children of {component.name!r}: {cause}")


def _listed(entries: Sequence[object], label: str) -> list[Child]:
    children = []
    for number, entry in enumerate(entries):
        where = f"{label}[{number}]"
        if not isinstance(entry, Mapping) or not (entry.get("type") and entry.get("name")):
            raise MockError(f"{where} must be a mapping with a type and a name")
        for key, value in entry.items():
            if key not in _KEYS:
                raise MockError(f"{where} takes no {key!r}{suggestion(str(key), _KEYS, 0)}")
            if not isinstance(value, _KEYS[key]):
                raise MockError(f"{where}.{key} cannot be a {type(value).__name__}")
        type_, custom = entry["type"], entry.get("custom", True)
        if custom and type_.count(":") != 2:
            raise MockError(f"{where}.type must be of the form 'package:module:Type'")
        if (fault := why_impossible(type_)) and custom:  # no rule would select it
            raise MockError(f"{where}.type: {fault}")
        tokens = resource_tokens(urns.package_of(type_))
        type_ = next((each for each in tokens if selectors.selects(type_, each, None)), type_)
        cls, inputs = class_of(type_), to_wire(entry.get("inputs", {}), ANY, f"{where}.inputs")
        record = inputs_of(cls) if cls else None
        for key in inputs.keys() - record.fields.keys() if record else ():
            hint = suggestion(key, record.by_name if record else ())
            raise MockError(f"{where}: {type_} has no input {key!r}{hint}")
        below = _listed(entry.get("children", ()), f"{where}.children")
        inputs = _wire_names(inputs, record or shapes.ANY)
        children.append(Child(type_, entry["name"], inputs, custom, below))
    return children


def _wire_names(value: Any, shape: shapes.Shape) -> Any:
    if type(value) is Secret:
        return Secret(_wire_names(value.value, shape))
    if type(value) is list:
        return [_wire_names(item, shape.items or shapes.ANY) for item in value]
    if type(value) is not dict:
        return value
    shape, named = shape.for_map(value), {}
    for key, item in value.items():
        field = (shape.fields or {}).get(key)
        inner = field.shape if field else shape.values or shapes.ANY
        named[field.wire if field else key] = _wire_names(item, inner)
    return named


def _rendered(component: Registration, objects: list[Any]) -> Iterator[Child]:
    """Named as the Kubernetes provider names the objects of a chart or a manifest."""
    prefix = component.inputs.get("resourcePrefix", component.name)
    for each in objects:
        if each["kind"].endswith("List") and "items" in each:
            yield from _rendered(component, each["items"] or [])
            continue
        version, metadata = each["apiVersion"], each["metadata"]
        type_ = f"{kubernetes.PREFIX}{version if '/' in version else f'core/{version}'}"
        name = "/".join(filter(None, [metadata.get("namespace"), metadata["name"]]))
        if (version, each["kind"]) == ("v1", "Secret"):
            each |= {key: Secret(each[key]) for key in ("data", "stringData") if key in each}
        named = f"{prefix}:{name}" if prefix and isinstance(prefix, str) else name
        yield Child(f"{type_}:{each['kind']}", named, each, True, [])


def _exported(component: Registration, resources: list[Any]) -> list[Child]:
    """The export may be that of another stack or project, so only types and names must agree."""
    below: dict[str, list[Any]] = {}
    for saved in resources:
        if not (saved.get("delete") or saved.get("external")):
            below.setdefault(saved.get("parent", ""), []).append(saved)

    def children(urn: str) -> list[Child]:
        return [
            Child(
                saved["type"],
                urns.parse(saved["urn"]).name,
                _as_sent(saved_value(saved.get("inputs") or {}, [])),
                bool(saved.get("custom")),
                children(saved["urn"]),
            )
            for saved in below.get(urn, ())
        ]

    for saved in resources:
        if saved["urn"].split("::", 2)[2] == component.urn.split("::", 2)[2]:
            return children(saved["urn"])
    raise MockError(f"it has no {component.type} of that name under the same parents")


def _as_sent(value: Any) -> Any:
    if type(value) is Secret:
        return Secret(_as_sent(value.value))
    if type(value) is dict:
        added = (*_ADDED, *(value.get("__defaults") or ()))
        return {key: _as_sent(item) for key, item in value.items() if key not in added}
    return list(map(_as_sent, value)) if type(value) is list else value
