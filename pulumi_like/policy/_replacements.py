"""What a replacement does behind a pack's back, as far as the outputs show it.

To replace a resource the engine takes the program's inputs again, after the packs have spoken. So a
remediation is dropped, and an input in `ignore_changes` gets a value that no check has seen. A pack
is never told of the replacement, but its stack stage sees the outputs, in the preview too.
"""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator, Mapping
from typing import Any

from pulumi_like._protocol import paths
from pulumi_like._protocol.masking import MASK
from pulumi_like._protocol.urn import PROVIDER_PREFIX
from pulumi_like._protocol.values import UNKNOWN, contains_secret, contains_unknown, unwrap
from pulumi_like._rules.checks.doubts import Altered, ignored_paths
from pulumi_like._rules.views.data import ResourceData
from pulumi_like._rules.views.struct_draft import ABSENT, Edit
from pulumi_like._sdk.model.shapes import Record, record_of


def edited_paths(edits: list[Edit], type_: str) -> list[paths.Path]:
    """Where to look for some edits among the outputs."""
    found: list[paths.Path] = []
    for keys, before, after in edits:
        if type_.startswith(PROVIDER_PREFIX):  # whose inputs are JSON text
            found.append(keys[:1])
        elif before is ABSENT:  # a provider may put a list's new item anywhere
            found.append(keys[:-1] if type(keys[-1]) is int else keys)
        else:
            found += _changed_paths(unwrap(before), unwrap(after), keys)
    return list(dict.fromkeys(found))


def _changed_paths(before: Any, after: Any, path: paths.Path = ()) -> Iterator[paths.Path]:
    """Where two unwrapped values differ. A new block counts entry by entry."""
    if type(after) is dict and (before is None or type(before) is dict):
        for key in after | (before or {}):
            if not key.startswith("__"):
                yield from _changed_paths((before or {}).get(key), after.get(key), (*path, key))
    elif type(before) is type(after) is list and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from _changed_paths(*pair, (*path, index))
    elif before != after:
        yield path


def lost(resource: ResourceData, remediated: list[paths.Path]) -> Iterator[str]:
    """What to set in the program, for each remediated input that the outputs do not repeat."""
    inputs, outputs = unwrap(dict(resource.inputs)), unwrap(dict(resource.outputs))
    for path in remediated:
        wanted = _at(inputs, path)
        is_ignored = any(paths.overlaps(each, path) for each in ignored_paths(resource))
        if is_ignored or not _is_repeated(resource, path[0]) or _holds(_at(outputs, path), wanted):
            continue
        is_secret = contains_secret(resource.inputs.get(str(path[0])))
        value = MASK if is_secret else json.dumps(wanted, default=repr, ensure_ascii=False)
        name = paths.show(path)
        action = (
            f"remove the input {name}" if wanted is None else f"set the input {name} to {value}"
        )
        yield (
            f"{action} in the program: the outputs lack this remediation, which the engine drops "
            "when it replaces a resource"
        )


def as_deployed(resource: ResourceData) -> ResourceData | None:
    """The resource with its outputs in the place of its ignored inputs, if they differ."""
    inputs = dict(resource.inputs)
    for path in ignored_paths(resource):
        for key in (
            {*resource.inputs, *resource.outputs} if path[0] == paths.ANY else [str(path[0])]
        ):
            is_input = key in (resource.shape.fields or resource.inputs) or path[0] != paths.ANY
            output = resource.outputs.get(key)
            if is_input and _is_repeated(resource, key):
                # A provider computes what the program leaves out.
                inputs[key] = None if unwrap(output) is UNKNOWN else output
    inputs = {key: value for key, value in inputs.items() if value is not None}
    return None if inputs == resource.inputs else Altered(resource, inputs=inputs)


def _is_repeated(resource: ResourceData, key: object) -> bool:
    """Whether the outputs say anything of an input. Those of an unconfigured provider do not."""
    is_described = resource.cls is not None and isinstance(resource.shape, Record)
    has_it = not is_described or key in record_of(resource.cls or object).by_wire
    return resource.custom and bool(resource.outputs) and has_it


def _at(value: Any, path: paths.Path) -> Any:
    for step in path:
        if isinstance(value, Mapping):
            value = value.get(step)
        elif type(value) is list and type(step) is int:
            value = value[step] if step < len(value) else None
        else:
            return None
    return value


def _holds(output: Any, wanted: Any) -> bool:
    """Whether an output is an input, but for what a provider adds to it or lays out otherwise."""
    if wanted is UNKNOWN or output == wanted:
        return True
    if not wanted:  # providers do not tell an empty value from none
        return not output or (wanted is None and contains_unknown(output))
    if type(output) is type(wanted) is dict:
        return all(_holds(output.get(k), v) for k, v in wanted.items() if not k.startswith("__"))
    if type(output) is type(wanted) is list:
        return all(any(_holds(each, item) for each in output) for item in wanted)
    with contextlib.suppress(ValueError, TypeError):
        return bool(json.loads(output) == (json.loads(wanted) if type(wanted) is str else wanted))
    return False
