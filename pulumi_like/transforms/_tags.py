"""Where a resource type keeps its tags and in what shape, read from its provider's SDK."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from pulumi_like._protocol.urn import PROVIDER_PREFIX, package_of
from pulumi_like._rules.transform.rule import SelectedResource
from pulumi_like._runtime.core.cell import Result
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.site import Site, caller
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.references import packages
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.model.shapes import MapOf, OneOf, Record, Shape
from pulumi_like._sdk.values.sdk_lookup import described_inputs, sdk_name
from pulumi_like.transforms._tag_guard import Guard
from pulumi_like.transforms._tag_rules import ignores_case, refusal

# Google's `tags` are firewall tags or Resource Manager bindings. Where a type has `user_labels`,
# its `labels` are configuration.
_GOOGLE = ("user_labels", "resource_labels", "labels", "settings.user_labels", "metadata.labels")
_KUBERNETES = "metadata.labels"

#: What each cloud calls its tags, best first. Any other package calls them `tags`.
_CONVENTIONS = {
    "aws": ("tags",),
    "aws-native": ("tags",),
    "azure": ("tags",),
    "azure-native": ("tags",),
    "gcp": _GOOGLE,
    "google-native": _GOOGLE,
    "kubernetes": (_KUBERNETES,),
}


class Place(NamedTuple):
    path: str
    #: For a list of `key` and `value` records, what else each must have. None for a map.
    extra: Mapping[str, Any] | None = None


def place_in(type_: str, inputs: Record) -> Place | None:
    """Where a type takes its own tags, if it does."""
    for path in _CONVENTIONS.get(package_of(type_), ("tags",)):
        *way, name = path.split(".")
        record: Shape | None = inputs
        for key in way:
            record = inputs.by_name[key].shape if key in inputs.by_name else None
        if isinstance(record, Record) and (field := record.by_name.get(name)):
            # Tags that must be given are what the resource is about, such as a filter.
            return None if field in record.required else _place(path, field.shape)
    return None


def _place(path: str, shape: Shape) -> Place | None:
    if isinstance(shape, MapOf):
        return Place(path) if shape.values is not None and shape.values.scalar is str else None
    item = shape.items.members[0] if isinstance(shape.items, OneOf) else shape.items
    if not (isinstance(item, Record) and {"key", "value"} <= item.by_name.keys()):
        return None
    extra = {"propagate_at_launch": True} if "propagate_at_launch" in item.by_name else {}
    complete = all(field.name in ("key", "value", *extra) for field in item.required)
    return Place(path, extra) if complete else None


def resolve(value: Any) -> Result:
    """Wait for an Output or an awaitable."""
    run = current_run()
    return run.waits.block(Job(run.jobs, flatten(value), "", caller()))


def _checked(tags: Any) -> dict[str, Any]:
    if not isinstance(tags, Mapping):
        raise TypeError(
            f"default_tags takes a dictionary or an Output of one, not {type(tags).__name__}"
        )
    for key, value in tags.items():
        if not (isinstance(key, str) and isinstance(value, str | Output)):
            raise TypeError(f"tags are strings, but {key!r} has {type(value).__name__}; use str()")
    return dict(tags)


class Tagger:
    def __init__(self, tags: Any, site: Site) -> None:
        self._tags = tags if isinstance(tags, Output) else _checked(tags)
        self._site = site
        self._places: dict[str, Place] = {}
        self._fitting: set[tuple[str, str]] = set()

    def takes_tags(self, node: Node) -> bool:
        """Components are left out: their children are tagged one by one."""
        if not node.custom or node.type.startswith(PROVIDER_PREFIX):
            return False
        run, package = current_run(), package_of(node.type)
        if package == "kubernetes" and node.type.endswith("Patch"):
            return False  # the object belongs to somebody else
        inputs = described_inputs(run, node)
        place = place_in(node.type, inputs) if inputs else None
        if inputs is None and package in _CONVENTIONS:
            if package not in packages:
                run.report.warn(
                    f"default_tags leaves out the resources of {package}, because only "
                    f"{sdk_name(node.type)} can tell which take tags; install it",
                    self._site,
                )
            elif package == "kubernetes":  # a custom resource, which has the usual metadata
                place = Place(_KUBERNETES)
        if place is not None:
            self._places[node.type] = place
        return place is not None

    def tag(self, r: SelectedResource) -> None:
        path, extra = self._places[r.type]
        guard = Guard(r, path)
        with r._reader.trusted():  # only the keys are used, and only to leave them alone
            added = [] if guard.leaves_alone() else self._tag(r, path, extra)
        guard.ignore(added, is_list=extra is not None)

    def _tag(self, r: SelectedResource, path: str, extra: Mapping[str, Any] | None) -> list[str]:
        """Returns the keys that it has added."""
        own, tags = r.get(path), self._tags
        if isinstance(tags, Output):
            value, known, _, _ = resolve(tags)
            if not known:
                r.set(path, Output.all(own, tags).apply(lambda both: both[0]))
                return []
            tags = {key: tags[key] for key in _checked(value)}
        fold = str.lower if ignores_case(r.type) else str
        taken = {fold(key) for key in _keys_in(own) if isinstance(key, str)}
        missing = {key: value for key, value in tags.items() if fold(key) not in taken}
        missing = {key: value for key, value in missing.items() if self._fits(r.type, key, value)}
        if not missing:
            return []
        added: Any = missing
        if extra is not None:
            added = [{"key": key, "value": value, **extra} for key, value in missing.items()]
        if own is None:
            r.set(path, added)
        elif extra is None:
            own.update(added)
        else:
            own.extend(added)
        return list(missing)

    def _fits(self, type_: str, key: str, value: Any) -> bool:
        """Whether the type's cloud takes a tag. If not, it warns."""
        if (type_, key) in self._fitting:
            return True
        value = resolve(value)[0] if isinstance(value, Output) else value
        rule = refusal(type_, key, value if isinstance(value, str) else "")
        if rule is None:
            self._fitting.add((type_, key))
        else:
            current_run().report.warn(f"default_tags leaves out {key!r} where {rule}", self._site)
        return rule is None


def _keys_in(tags: Any) -> list[Any]:
    if isinstance(tags, list):
        return [item.get("key") for item in tags if isinstance(item, dict)]
    entries = tags.items() if isinstance(tags, dict) else ()
    return [key for key, value in entries if value is not None]
