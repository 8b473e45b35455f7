"""Paths to properties, and the patterns of `ignore_changes` and `replace_on_changes`."""

from __future__ import annotations

import functools
import json
import re

#: Keys in maps and positions in lists. In a pattern, `ANY` stands for every one.
Path = tuple[str | int, ...]

ANY = "*"

_STEP = re.compile(r'\.?(?:([^.\[]+)|\[([0-9]+)\]|\[(\*)\]|\["((?:\\"|[^"])*)"\])')


@functools.lru_cache(maxsize=1024)
def parse(text: str) -> Path | None:
    """The steps of `a.b[0]["c.d"]`, or None if the text is no path."""
    steps: list[str | int] = []
    position = 0
    while step := _STEP.match(text, position):
        name, index, star, quoted = step.groups()
        steps.append(int(index) if index else name or star or quoted.replace('\\"', '"'))
        position = step.end()
    return tuple(steps) if steps and position == len(text) else None


def show(path: Path) -> str:
    parts = (
        f".{step}" if str(step).isidentifier() else f"[{json.dumps(step, ensure_ascii=False)}]"
        for step in path
    )
    return "".join(parts).removeprefix(".")


def overlaps(pattern: Path, path: Path) -> bool:
    """Whether one of the two leads to the other, or into it."""
    return all(step in (ANY, other) for step, other in zip(pattern, path, strict=False))


def covers(pattern: Path, path: Path) -> bool:
    """Whether a pattern names a path, or something that holds it."""
    return len(pattern) <= len(path) and overlaps(pattern, path)
