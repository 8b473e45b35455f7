"""One side of a comparison: a stack's resources, whether from a run, a snapshot or a state."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pulumi_like._diff.origins import Questions
from pulumi_like._diff.values import Blob, Opaque, Reference, SavedProvider, rewrite
from pulumi_like._monitor.engine.cloud import Kind
from pulumi_like._monitor.results.records import Change
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.paths import Path
from pulumi_like._protocol.values import (
    Archive,
    Asset,
    AssetArchive,
    FileArchive,
    FileAsset,
    OutputValue,
    ResourceRef,
    Secret,
    StringAsset,
    unwrap,
)

_SAVED_PROVIDER = "__provider"


@dataclass(repr=False)
class Entry:
    """One resource. What a source does not record has the default."""

    urn: str
    kind: Kind
    #: In the form that `values` describes.
    inputs: dict[str, Any] = field(default_factory=dict)
    #: URNs. A child of the stack itself has no parent.
    parent: str = ""
    provider: str = ""
    dependencies: Sequence[str] = ()
    property_dependencies: Mapping[str, Sequence[str]] = field(default_factory=dict)
    id: str = ""
    #: Plain values, as a provider gave them.
    outputs: dict[str, Any] | None = None
    is_default_provider: bool = False
    #: For a remote component, whether its library ran.
    is_constructed: bool = False
    source: str = ""
    changes: Sequence[Change] = ()
    #: See `Registration.label`.
    label: str = ""

    #: Each a URN, or the fields of the protocol's `Alias.Spec` that are set.
    aliases: Sequence[str | Mapping[str, Any]] = ()
    protect: bool = False
    retain_on_delete: bool = False
    deleted_with: str = ""
    delete_before_replace: bool | None = None
    ignore_changes: Sequence[str] = ()
    replace_on_changes: Sequence[str] = ()
    replace_with: Sequence[str] = ()
    replacement_trigger: Any = None
    import_id: str = ""
    #: The step that the state calls for whatever the program does, and why.
    owed: tuple[Literal["create", "update", "replace"], str] | None = None
    #: Why the program might not declare this resource at all.
    doubt: str = ""
    #: The paths of the inputs whose values are made up.
    made_up: Collection[Path] = ()

    def __post_init__(self) -> None:
        parsed = urns.parse(self.urn)
        self.type, self.name = parsed.type, parsed.name


@dataclass(repr=False)
class Listing:
    origin: Literal["run", "snapshot", "state"]
    #: By URN, without the stack's own resource. In a run, each follows those that it depends on.
    entries: dict[str, Entry] = field(default_factory=dict)
    #: In a state, the old halves of replacements that were never deleted.
    leftovers: list[Entry] = field(default_factory=list)
    #: What a run would have had to ask of somebody else, by origin.
    questions: Questions = field(default_factory=dict)
    #: Why any input that differs from the other side's may yet be the same.
    unsure: str = ""
    #: The URNs that only a run with other stand-ins declared.
    possible: Sequence[str] = ()
    #: Whether the run had the other side's IDs and outputs.
    saw_state: bool = False
    skipped_applies: bool = False
    #: Whether the program failed before it had declared everything.
    partial: bool = False
    #: The texts and numbers to mask in a report.
    secrets: list[Any] = field(default_factory=list)


def comparable(value: Any, digests: Mapping[str, str]) -> Any:
    """A plain value in the form that `values` describes. `digests` are those of files, by path."""

    def convert(leaf: Any) -> Any:
        if type(leaf) is OutputValue:
            inner = comparable(leaf.value, digests)
            return Secret(inner) if leaf.secret else inner
        if type(leaf) is ResourceRef:
            return Reference(leaf.urn)
        if not isinstance(leaf, Asset | Archive):
            return leaf
        is_archive = isinstance(leaf, Archive)
        if isinstance(leaf, StringAsset):
            return Blob(is_archive, leaf.text)
        if isinstance(leaf, AssetArchive):
            return Blob(is_archive, comparable(dict(leaf.assets), digests))
        if not isinstance(leaf, FileAsset | FileArchive):
            return Blob(is_archive, digest=vars(leaf)["uri"])
        if digest := digests.get(leaf.path) or leaf._hash:
            return Blob(is_archive, digest=digest)
        return Blob(is_archive, Opaque("is a file that could not be read"))

    return rewrite(value, convert)


def with_saved_provider(inputs: dict[str, Any], outline: bool = False) -> dict[str, Any]:
    """Inputs with a `SavedProvider` for a dynamic resource's `__provider`.

    `outline` loads the provider, which is safe only for one that this process has just saved.
    """
    text = unwrap(inputs.get(_SAVED_PROVIDER))
    if type(text) is not str:
        return inputs
    from pulumi_like.dynamic import _format, _likeness, _pickling  # dill takes long to import

    try:
        stored = _format.Stored.parse(text)
        digest = _likeness.digest(_pickling.restore(stored)) if outline else ""
    except Exception:  # loading runs the user's code
        return with_saved_provider(inputs) if outline else inputs
    return inputs | {_SAVED_PROVIDER: SavedProvider(stored.pickle, digest)}
