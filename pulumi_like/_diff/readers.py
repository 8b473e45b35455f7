"""Reading the files that a comparison takes: snapshots, exported states and providers' schemas.

No error quotes a file's contents, which may be secret.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pulumi_like._diff.listing import Entry, Listing, comparable, with_saved_provider
from pulumi_like._diff.schemas import Schemas
from pulumi_like._diff.values import Blob, Default, Opaque, bare, leaves, rewrite
from pulumi_like._monitor.clouds.exports import saved_value
from pulumi_like._monitor.engine.providers import provider_urn
from pulumi_like._monitor.results import snapshot
from pulumi_like._protocol import codec, paths, urn
from pulumi_like._protocol.masking import MASK
from pulumi_like._protocol.values import UNKNOWN, Secret, Unknown

MAX_BYTES = 256 << 20
STATE_VERSIONS = (3, 4)

_FEATURES = {
    *("byteString", "extensionParameterization", "hooks", "refreshBeforeUpdate", "replaceWith"),
    *("taint", "views"),
}
_KINDS = ("custom", "component", "remote", "provider", "read")
_BLOBS = {
    f"{place}{kind}": kind == "Archive"
    for place in ("File", "Remote", "String", "Asset")
    for kind in ("Asset", "Archive")
}


class DiffError(ValueError):
    """One side of a comparison cannot be used. The text names the file or run, and the cause."""


def read_base(path: str | os.PathLike[str]) -> Listing:
    """The resources in a snapshot, or in what `pulumi stack export` wrote. Raises `DiffError`."""
    document = _load(path)
    if "deployment" in document:
        _require_version(path, "state", document.get("version"), STATE_VERSIONS)
        with _malformed(path, "state"):
            refusal = _refusal(document)
        if refusal:
            raise DiffError(f"{path} {refusal}")
        with _malformed(path, "state"):
            return _state(document["deployment"])
    if "resources" in document and "outputs" in document and "terraform_version" not in document:
        known = tuple(range(1, snapshot.VERSION + 1))
        _require_version(path, "snapshot", document.get("version", 1), known)
        if document.get("ok") is False and document.get("verdict") != "undecided":
            raise DiffError(f"{path} is the report of a preview that failed")
        with _malformed(path, "snapshot"):
            return _listing("snapshot", list(_entries(document["resources"], _snapshot_entry)))
    raise DiffError(f"{path} is neither a snapshot nor a file that `pulumi stack export` wrote")


def read_schema(path: str | os.PathLike[str], into: Schemas) -> None:
    """Add what `pulumi package get-schema` wrote. Raises `DiffError`."""
    document = _load(path)
    if "name" not in document or not isinstance(document.get("resources"), dict):
        raise DiffError(f"{path} is not a provider's schema: it has no name, or no resources")
    with _malformed(path, "schema"):
        into.add(document)


def _load(path: str | os.PathLike[str]) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DiffError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise DiffError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MB")
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise DiffError(f"{path} is empty") from None
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        problem = f"is cut short, or is not JSON: {cause} in line {error.lineno}"
        raise DiffError(f"{path} {problem}") from None
    except (ValueError, RecursionError):
        raise DiffError(f"{path} is not JSON in UTF-8, or is nested too deeply") from None
    return document if isinstance(document, dict) else {}


def _require_version(path: object, kind: str, version: object, known: tuple[int, ...]) -> None:
    if type(version) is not int:
        raise DiffError(f"{path} is not a valid {kind}: its version is not an integer")
    if version not in known:
        listed = " and ".join(map(str, known))
        raise DiffError(f"{path} is a {kind} of version {version}; this pulumi-like reads {listed}")


@contextmanager
def _malformed(path: object, kind: str) -> Iterator[None]:
    try:
        with _reading("a part of it"):
            yield
    except DiffError as error:
        raise DiffError(f"{path} is not a valid {kind}: {error}") from None


@contextmanager
def _reading(subject: str) -> Iterator[None]:
    try:
        yield
    except DiffError:
        raise
    except KeyError as error:
        raise DiffError(f"{subject} has no {error}") from None
    except json.JSONDecodeError:
        raise DiffError(f"{subject} has a secret whose plaintext is not JSON") from None
    except urn.UrnError:
        raise DiffError(f"{subject} has a malformed URN") from None
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        raise DiffError(f"{subject} has a value of the wrong form") from None


def _entries(resources: Any, read: Callable[[Any], Entry]) -> Iterator[Entry]:
    for number, saved in enumerate(_list(resources), 1):
        with _reading(f"resource number {number}"):
            entry = read(saved)
        yield entry


def _typed(value: Any, kind: type) -> Any:
    """A value of a type, or the type's empty one for None."""
    if value is not None and type(value) is not kind:
        raise TypeError
    return kind() if value is None else value


def _list(value: Any) -> list[Any]:
    return _typed(value, list)  # type: ignore[no-any-return]


def _texts(value: Any) -> list[str]:
    return [_typed(each, str) for each in _list(value)]


def _parent(text: Any) -> str:
    return text if _typed(text, str) and urn.parse(text).type != urn.STACK_TYPE else ""


def _listing(origin: Any, entries: list[Entry]) -> Listing:
    listing = Listing(origin, {e.urn: e for e in entries if e.type != urn.STACK_TYPE})
    if len({entry.urn for entry in entries}) < len(entries):
        raise DiffError("two resources have the same URN")
    return listing


# Snapshots


def _snapshot_entry(saved: dict[str, Any]) -> Entry:
    options = _typed(saved["options"], dict)
    if saved["kind"] not in _KINDS:
        raise DiffError("a resource is of an unknown kind")
    inputs = _typed(saved["inputs"], dict)
    return Entry(
        urn=saved["urn"],
        kind=saved["kind"],
        inputs=with_saved_provider({key: _snapshot_value(item) for key, item in inputs.items()}),
        parent=_parent(saved["parent"]),
        provider=_typed(saved["provider"], str),
        dependencies=_list(saved["dependencies"]),
        protect=_typed(options.get("protect"), bool),
        retain_on_delete=_typed(options.get("retain_on_delete"), bool),
        replacement_trigger=_snapshot_value(options.get("replacement_trigger")),
        import_id=_typed(options.get("import_"), str),
        deleted_with=_typed(options.get("deleted_with"), str),
        replace_with=_texts(options.get("replace_with")),
        ignore_changes=_texts(options.get("ignore_changes")),
    )


def _snapshot_value(value: Any, depth: int = 0) -> Any:
    if depth > codec.MAX_DEPTH:
        raise ValueError
    if type(value) is list:
        return [_snapshot_value(item, depth + 1) for item in value]
    if type(value) is str and MASK in value:
        return Opaque("is secret, and masked in the snapshot")
    if value == repr(UNKNOWN):
        return Opaque("was unknown before", optional=True)
    if type(value) is not dict:
        return value
    if any(MASK in key for key in value):
        return _snapshot_value(MASK)
    kind, *others = [key for key in value if key != "hash"] or [""]
    if others or kind not in _BLOBS:
        return {key: _snapshot_value(item, depth + 1) for key, item in value.items()}
    if kind.startswith("Remote"):
        return Blob(_BLOBS[kind], digest=_typed(value[kind], str))
    if not kind.startswith("File"):
        return Blob(_BLOBS[kind], _snapshot_value(value[kind], depth + 1))
    if "hash" in value:
        return Blob(_BLOBS[kind], digest=_typed(value["hash"], str))
    return Blob(_BLOBS[kind], Opaque("is a file whose hash the snapshot does not have"))


# States


def _refusal(document: dict[str, Any]) -> str:
    """Why it cannot be said here what the engine would do with a state."""
    deployment = document["deployment"]
    if _list(deployment.get("pending_operations")):
        return "has operations that were interrupted; run `pulumi refresh`, and export it again"
    if _list(deployment.get("snippets")):
        return "has snippets, which only the engine can run; use a git revision as the base"
    if others := sorted(set(_list(document.get("features"))) - _FEATURES):
        return f"needs features that this pulumi-like does not know: {', '.join(others)}"
    return ""


def _state(deployment: dict[str, Any]) -> Listing:
    resources = _list(deployment.get("resources"))
    secrets: list[Any] = []
    read = zip(resources, _entries(resources, lambda s: _state_entry(s, secrets)), strict=True)
    entries = [(saved.get("delete"), entry) for saved, entry in read if not saved.get("viewOf")]
    listing = _listing("state", [entry for is_leftover, entry in entries if not is_leftover])
    for entry in listing.entries.values():
        _mark_namespace(entry, listing.entries.get(entry.provider))
    listing.leftovers = [entry for is_leftover, entry in entries if is_leftover]
    known = (leaf for _, leaf in leaves(secrets) if type(leaf) in (str, int, float))
    listing.secrets = [leaf for leaf in known if leaf not in listing.entries]  # a reference's URN
    return listing


def _state_entry(saved: dict[str, Any], secrets: list[Any]) -> Entry:
    def plain(key: str) -> Any:
        return saved_value(saved.get(key), secrets)

    def as_input(value: Any) -> Any:
        encrypted = Opaque("is encrypted in the state")
        return rewrite(comparable(value, {}), lambda v: encrypted if type(v) is Unknown else v)

    parsed = urn.parse(saved["urn"])
    is_provider = parsed.type.startswith(urn.PROVIDER_PREFIX)
    kind: Any = "provider" if is_provider else "custom" if saved.get("custom") else "component"
    inputs = with_saved_provider(as_input(_typed(plain("inputs"), dict)))
    inputs.pop("__internal", None)
    file, _, line = _typed(saved.get("sourcePosition"), str).rpartition("#")
    return Entry(
        urn=saved["urn"],
        kind="read" if saved.get("external") else kind,
        inputs=_with_defaults(inputs, parsed.type, saved),
        parent=_parent(saved.get("parent")),
        provider=provider_urn(_typed(saved.get("provider"), str)),
        dependencies=_list(saved.get("dependencies")),
        id=_typed(saved.get("id"), str),
        outputs=_typed(plain("outputs"), dict),
        is_default_provider=is_provider and parsed.name.partition("_")[0] == "default",
        source=file and f"{file.removeprefix('project:///')}:{line.partition(',')[0]}",
        protect=_typed(saved.get("protect"), bool),
        retain_on_delete=_typed(saved.get("retainOnDelete"), bool),
        replacement_trigger=as_input(plain("replacementTrigger")),
        import_id=_typed(saved.get("importID"), str),
        deleted_with=_typed(saved.get("deletedWith"), str),
        replace_with=_texts(saved.get("replaceWith")),
        owed=next((owed for key, owed in _OWED.items() if saved.get(key)), None),
    )


_OWED: dict[str, Any] = {
    "pendingReplacement": ("create", "an earlier replacement deleted it, and did not finish"),
    "taint": ("replace", "it is tainted"),
    "initErrors": ("update", "its last operation failed"),
}


def _with_defaults(inputs: dict[str, Any], type_: str, saved: dict[str, Any]) -> dict[str, Any]:
    """Mark what the provider added.

    A state has dependencies for just what was sent. But it also keeps what `ignore_changes` did.
    """
    marked = _listed_defaults(inputs)
    metadata = marked.get("metadata")
    if type_.startswith("kubernetes:") and type(metadata) is dict:
        if _mark(metadata, "annotations", "pulumi.com/autonamed"):
            metadata["name"] = Default(metadata.get("name"))
        _mark(metadata, "labels", "app.kubernetes.io/managed-by")
    sent = _typed(saved.get("propertyDependencies"), dict)
    ignored = {path[0] for path in map(paths.parse, _texts(saved.get("ignoreChanges"))) if path}
    given = marked.keys() if paths.ANY in ignored else ignored | sent.keys()
    return {
        key: value if key in given or type(value) is Default else Default(value, certain=bool(sent))
        for key, value in marked.items()
    }


def _listed_defaults(value: Any) -> Any:
    """Providers that are bridged from Terraform name what they added, in each object."""
    if type(value) is Secret:
        return Secret(_listed_defaults(value.value))
    if type(value) is list:
        return list(map(_listed_defaults, value))
    if type(value) is not dict:
        return value
    added = _list(value.get("__defaults"))
    inner = {key: _listed_defaults(item) for key, item in value.items() if key != "__defaults"}
    return {key: Default(item) if key in added else item for key, item in inner.items()}


def _mark_namespace(entry: Entry, provider: Entry | None) -> None:
    """Kubernetes's provider adds its own namespace, which may also come from a kubeconfig."""
    metadata = bare(entry.inputs.get("metadata"))
    if entry.type.startswith("kubernetes:") and type(metadata) is dict and "namespace" in metadata:
        usual = bare(provider and provider.inputs.get("namespace")) or "default"
        metadata["namespace"] = Default(metadata["namespace"], metadata["namespace"] == usual)


def _mark(metadata: dict[str, Any], table: str, key: str) -> bool:
    """Mark a label or an annotation that the Kubernetes provider adds, if it is there."""
    entries = metadata.get(table)
    if type(entries) is not dict or key not in entries:
        return False
    entries[key] = Default(entries[key])
    metadata[table] = Default(entries) if len(entries) == 1 else entries
    return True
