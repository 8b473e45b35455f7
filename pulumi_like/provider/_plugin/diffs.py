"""The model's `Diff` as the engine's detailed diff."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pulumi_like._fields import values
from pulumi_like._fields.types import ANY
from pulumi_like._protocol import pb_provider as pb
from pulumi_like._protocol.spelling import camel
from pulumi_like.provider._model import Diff, Type
from pulumi_like.provider._model.errors import Path
from pulumi_like.provider._plugin.wire import wire_path


def diff_response(
    type_: Type, diff: Diff, old: Mapping[str, object], new: Mapping[str, object], secret: set[str]
) -> pb.DiffResponse:
    """Paths go as deep as the change, because `replace_on_changes` matches against them.

    They stop at the fields named in `secret`, whose keys are not for display.
    """
    response = pb.DiffResponse(
        changes=pb.DiffResponse.DIFF_SOME if diff.changed else pb.DiffResponse.DIFF_NONE,
        diffs=sorted(map(camel, diff.changed)),
        replaces=sorted(map(camel, diff.replace)),
        deleteBeforeReplace=diff.delete_before_replace and bool(diff.replace),
        hasDetailedDiff=True,
    )
    for name in diff.changed:
        field, before, after = type_.fields[name], old.get(name), new.get(name)
        opaque = name in secret or field.traits.secret
        found = [] if opaque else list(_changes(field.type, before, after, (name,)))
        for path, kind in found or [((name,), _kind(before, after))]:
            kind += "_REPLACE" if name in diff.replace else ""
            response.detailedDiff[wire_path(type_, path)].kind = getattr(pb.PropertyDiff, kind)
    return response


def _changes(type_: Type, old: object, new: object, path: Path) -> Iterator[tuple[Path, str]]:
    if values.same(type_, old, new):
        return
    element = type_.element if type_.kind in ("list", "map") else ANY
    if type(old) is dict and type(new) is dict and type_.kind == "object":
        for name in values.changed_fields(type_.fields, old, new):
            field, before, after = type_.fields[name], old.get(name), new.get(name)
            if field.traits.secret:
                yield (*path, name), _kind(before, after)
            else:
                yield from _changes(field.type, before, after, (*path, name))
    elif type(old) is dict and type(new) is dict and type_.kind != "union":
        for key in old.keys() | new.keys():
            yield from _changes(element, old.get(key), new.get(key), (*path, key))
    elif type(old) is list and type(new) is list and type_.kind in ("list", "any"):
        for index in range(max(len(old), len(new))):
            before, after = (side[index] if index < len(side) else None for side in (old, new))
            yield from _changes(element, before, after, (*path, index))
    else:
        yield path, _kind(old, new)


def _kind(old: object, new: object) -> str:
    if old is None and new is not None:
        return "ADD"
    return "DELETE" if new is None and old is not None else "UPDATE"
