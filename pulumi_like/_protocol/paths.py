"""Property paths, such as `rules[0].tags["a.b"]`: the one parser, and the one printer."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable

#: Keys in maps and positions in lists.
Path = tuple[str | int, ...]


class _Wildcard(str):
    __slots__ = ()


#: In a pattern, every key or position. As for the engine, it is equal to the key "*".
ANY: str = _Wildcard("*")

# Between double quotes the engine knows only the escape \", so no such key can end in a backslash.
# Single quotes are ours. In them, a quote is written twice.
_STEP = re.compile(
    r"""(?:^|\.|(?<=\]))([^.\[\]]+)
      | \.?\[ (?: ([0-9]+) | (\*) | "((?:\\"|\\(?!")|[^"\\])*)" | '((?:''|[^'])*)' ) \]""",
    re.VERBOSE,
)


@functools.lru_cache(maxsize=1024)
def parse(text: str) -> Path | None:
    """The steps of a path, or None if the text is no path."""
    steps: list[str | int] = []
    position = 0
    while step := _STEP.match(text, position):
        name, index, star, in_double, in_single = step.groups()
        if in_double is not None:
            steps.append(in_double.replace('\\"', '"'))
        elif in_single is not None:
            steps.append(in_single.replace("''", "'"))
        else:
            steps.append(int(index) if index else ANY if "*" in (name, star) else name)
        position = step.end()
    return tuple(steps) if steps and position == len(text) else None


def format_path(path: Iterable[object]) -> str:
    """The text that `parse` reads as these steps, and the engine too if it has any way to."""
    return "".join(map(_written, path)).removeprefix(".")


def _written(step: object) -> str:
    if step is ANY:
        return "[*]"
    if not isinstance(step, str):
        return f"[{step!r}]"
    if step.isidentifier() or re.fullmatch(r"[^.\[\]]*\\", step):
        return f".{step}"
    if step.endswith("\\"):
        return "['" + step.replace("'", "''") + "']"
    return '["' + step.replace('"', '\\"') + '"]'


def show(path: Iterable[object]) -> str:
    """`format_path` for a report, which must have no control characters."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in format_path(path))


def overlaps(pattern: Path, path: Path) -> bool:
    """Whether one of the two leads to the other, or into it."""
    return all(step in (ANY, other) for step, other in zip(pattern, path, strict=False))


def covers(pattern: Path, path: Path) -> bool:
    """Whether a pattern names a path, or something that holds it."""
    return len(pattern) <= len(path) and overlaps(pattern, path)
