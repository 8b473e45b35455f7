"""Keys of Pulumi.yaml's `config` such as `db.port` or `zones[0]`, which name a part of a value."""

from __future__ import annotations

from pulumi_like._protocol import paths

#: Names in maps and positions in lists.
Steps = tuple[str | int, ...]

#: What `part_of` gives for a path that leads nowhere.
MISSING = object()


def split_key(key: str) -> tuple[str, Steps]:
    """The setting that a full key is in, and the steps from there. Raises ValueError."""
    namespace, _, path = key.partition(":")
    steps = paths.parse(path)
    if not steps or not isinstance(steps[0], str) or not steps[0]:
        raise ValueError('is not a name, or a path such as db.port, zones[0] or ["a.b"]')
    return f"{namespace}:{steps[0]}", tuple(steps[1:])


def part_of(value: object, steps: Steps) -> object:
    """What the steps lead to in a value, or `MISSING`."""
    for step in steps:
        if isinstance(step, str):
            value = value.get(step, MISSING) if isinstance(value, dict) else MISSING
        else:
            value = value[step] if isinstance(value, list) and step < len(value) else MISSING
    return value


def with_part(value: object, steps: Steps, part: object) -> object:
    """A copy of a value, with `part` where the steps lead. Raises ValueError."""
    if not steps:
        return part
    step, rest = steps[0], steps[1:]
    if value is None:
        value = {} if isinstance(step, str) else [None] * step
    if isinstance(step, str):
        if not isinstance(value, dict):
            raise ValueError(f"has the name {step!r} where the stack's value is not a map")
        return {**value, step: with_part(value.get(step), rest, part)}
    if not isinstance(value, list):
        raise ValueError(f"has the index {step} where the stack's value is not a list")
    if step > len(value):
        raise ValueError(f"has the index {step}, which would leave a gap in the list")
    old = value[step] if step < len(value) else None
    return [*value[:step], with_part(old, rest, part), *value[step + 1 :]]
