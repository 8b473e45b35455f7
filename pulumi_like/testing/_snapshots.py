"""Comparing a stack with a snapshot file."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pulumi_like._diff.identity import Identities
from pulumi_like._diff.readers import DiffError, read_base
from pulumi_like._diff.runs import entry_of
from pulumi_like._monitor.results.snapshot import VERSION, snapshot
from pulumi_like._monitor.results.stack import Stack

UPDATE_VARIABLE = "PULUMI_LIKE_UPDATE_SNAPSHOTS"

_ADVICE = f"run pytest with --pulumi-update-snapshots, or set {UPDATE_VARIABLE}=1"
_MOST_LINES = 100
_WIDEST_VALUE = 200
_ABSENT = object()


class SnapshotMismatch(AssertionError):
    """A stack differs from its snapshot file, or there is no such file."""


def assert_snapshot(stack: Stack, path: str | os.PathLike[str], update: bool | None = None) -> None:
    """Assert that `stack.snapshot()` equals the contents of a JSON file.

    Args:
        stack: The result of `run`.
        path: The snapshot file.
        update: Write the file instead of comparing. By default this is on if the environment
            variable `PULUMI_LIKE_UPDATE_SNAPSHOTS` is set, as `pytest --pulumi-update-snapshots`
            does.

    Raises:
        SnapshotMismatch: The stack differs from the file, or the file is missing, malformed or from
            a newer release.
    """
    __tracebackhide__ = True
    file = Path(path)
    _refuse_a_namesake(file)
    if update is None:
        update = os.environ.get(UPDATE_VARIABLE, "").lower() not in ("", "0", "false", "no")
    if update:
        file.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(stack.snapshot(), indent=2, ensure_ascii=False) + "\n"
        file.write_bytes(text.encode(errors="backslashreplace"))
        return
    version, expected = _read(file)
    actual = _by_urn(snapshot(stack, version=version))
    if lines := list(_changes(expected, actual, stack, file)):
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = [f"... and {len(lines) - _MOST_LINES} more lines"]
        report = [f"the stack differs from {file}:", *lines, f"To accept this, {_ADVICE}."]
        raise SnapshotMismatch("\n".join(report))


def _refuse_a_namesake(file: Path) -> None:
    """Where the file system ignores case, `test[Prod]` would open the snapshot of `test[prod]`."""
    if file.exists() and file.name not in (names := os.listdir(file.parent)):
        for other in (name for name in names if name.casefold() == file.name.casefold()):
            raise SnapshotMismatch(
                f"on this file system {file} is the same file as {other}. Give the snapshots names "
                "that differ in more than case, or delete that file if its test is gone."
            )


def _read(file: Path) -> tuple[int, dict[str, Any]]:
    try:
        document = json.loads(file.read_bytes())
        expected, version = _by_urn(document), document.get("version", 1)
    except FileNotFoundError:
        raise SnapshotMismatch(f"there is no snapshot {file}. To create it, {_ADVICE}.") from None
    except (ValueError, LookupError, TypeError) as error:
        cause = f"{file} is not a snapshot ({type(error).__name__}: {error})"
        raise SnapshotMismatch(f"{cause}. To replace it, {_ADVICE}.") from None
    if version not in range(1, VERSION + 1):
        raise SnapshotMismatch(f"{file} is a snapshot of version {version!r}. Upgrade pulumi-like.")
    return version, expected


def _by_urn(data: dict[str, Any]) -> dict[str, Any]:
    return {entry["urn"]: entry for entry in data["resources"]} | {"exports": data["outputs"]}


def _changes(
    expected: dict[str, Any], actual: dict[str, Any], stack: Stack, file: Path
) -> Iterator[str]:
    moves = _moves(stack, file) if expected.keys() - actual.keys() else {}
    arrived = set(moves.values())
    for urn in expected | actual:
        label = urn.split("::", 2)[-1]
        if urn in moves:
            yield f"> {label} moves to {moves[urn].split('::', 2)[-1]}"
            yield from _differences(expected[urn]["inputs"], actual[moves[urn]]["inputs"], "inputs")
        elif urn in arrived:
            continue
        elif urn not in expected or urn not in actual:
            yield f"{'+' if urn in actual else '-'} {label}"
        elif lines := list(_differences(expected[urn], actual[urn], "")):
            yield f"~ {label}"
            yield from lines


def _moves(stack: Stack, file: Path) -> dict[str, str]:
    """The new URN of each of a file's resources that an alias finds."""
    try:
        identities = Identities(read_base(file).entries)
    except DiffError:
        return {}
    for resource in stack.resources:
        identities.match(entry_of(resource._registration))
    return {old: new for old, new in identities.successor.items() if old != new}


def _differences(before: object, after: object, path: str) -> Iterator[str]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            step = f"{path}.{key}".lstrip(".") if key.isidentifier() else f"{path}[{key!r}]"
            yield from _differences(before.get(key, _ABSENT), after.get(key, _ABSENT), step)
    elif isinstance(before, list) and isinstance(after, list):
        for n in range(max(len(before), len(after))):
            old, new = (side[n] if n < len(side) else _ABSENT for side in (before, after))
            yield from _differences(old, new, f"{path}[{n}]")
    elif before is _ABSENT:
        yield f"    + {path}: {_shown(after)}"
    elif after is _ABSENT:
        yield f"    - {path}: {_shown(before)}"
    elif before != after or isinstance(before, bool) != isinstance(after, bool):
        # Long texts, such as policies, are cut to start just before they part.
        old, new = json.dumps(before), json.dumps(after)
        shared = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
        skip = max(0, shared - 40) if max(len(old), len(new)) > _WIDEST_VALUE else 0
        yield f"    ~ {path}: {_shown(before, skip)} -> {_shown(after, skip)}"


def _shown(value: object, skip: int = 0) -> str:
    text = json.dumps(value)
    end = skip + _WIDEST_VALUE
    return ("..." if skip else "") + text[skip:end] + ("..." if len(text) > end else "")
