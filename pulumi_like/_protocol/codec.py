"""Plain values to and from protobuf's `Struct` and `Value`.

Each function uses one stack frame per level of nesting, so that `MAX_DEPTH` levels fit in
Python's default recursion limit.
"""

from __future__ import annotations

import base64
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from pulumi_like._protocol.values import (
    UNKNOWN,
    Archive,
    Asset,
    AssetArchive,
    FileArchive,
    FileAsset,
    OutputValue,
    RemoteArchive,
    RemoteAsset,
    ResourceRef,
    Secret,
    StringAsset,
    Unknown,
)

if TYPE_CHECKING:
    from pulumi_like._protocol.pb import Struct, Value

T = TypeVar("T")

MAX_DEPTH = 400
MAX_EXACT_INT = 2**53

SIGNATURE_KEY = "4dabf18193072939515e22adb298388d"
SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270"
ASSET_SIGNATURE = "c44067f5952c0a294b673a41bacd8c17"
ARCHIVE_SIGNATURE = "0def7320c3a5731c473e5ecbe6d01bc7"
REFERENCE_SIGNATURE = "5cf8f73096256a8f31e491e813e4eb8e"
OUTPUT_SIGNATURE = "d0e6a833031e9bbcd3f4e8bde6ca49a4"
BYTES_SIGNATURE = "803fd3297a5875dc03ca845dda5d2a98"

UNKNOWN_STRING = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"
UNKNOWN_MARKERS = frozenset(
    {
        UNKNOWN_STRING,
        "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",  # bool
        "3eeb2bf0-c639-47a8-9e75-3b44932eb421",  # number
        "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",  # array
        "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",  # object
        "030794c1-ac77-496b-92df-f27374a8bd58",  # asset
        "e48ece36-62e2-4504-bad9-02848725956a",  # archive
    }
)

_BLOBS: dict[str, dict[str, Callable[..., Asset | Archive]]] = {
    ASSET_SIGNATURE: {"path": FileAsset, "uri": RemoteAsset, "text": StringAsset},
    ARCHIVE_SIGNATURE: {"path": FileArchive, "uri": RemoteArchive, "assets": AssetArchive},
}


class CodecError(ValueError):
    """A value is not plain, or a message does not hold a well-formed value."""


def encode_struct(values: Mapping[str, object], into: Struct) -> None:
    """Write plain values into a `Struct`, which then counts as present even when empty."""
    into.SetInParent()
    fields = into.fields
    for key, item in values.items():
        encode_value(item, fields[key])


def encode_value(value: Any, into: Value) -> None:
    """Write a plain value into an empty `Value`."""
    kind = type(value)
    if kind is str:
        try:
            into.string_value = value
        except UnicodeEncodeError:
            _encode_bytes(value, into)
    elif kind is dict:
        if value:
            fields = into.struct_value.fields
            for key, item in value.items():
                if type(item) is str and item.isascii():  # the commonest value gets no call
                    fields[key].string_value = item
                else:
                    encode_value(item, fields[key])
        else:
            into.struct_value.SetInParent()
    elif kind is bool:
        into.bool_value = value
    elif kind is int or kind is float:
        into.number_value = value
    elif kind is list:
        if value:
            add = into.list_value.values.add
            for item in value:
                encode_value(item, add())
        else:
            into.list_value.SetInParent()
    elif value is None:
        into.null_value = 0  # type: ignore[assignment,unused-ignore]
    elif kind is Unknown:
        into.string_value = UNKNOWN_STRING
    else:
        fields = into.struct_value.fields
        for key, item in _tagged(value).items():
            encode_value(item, fields[key])


def _encode_bytes(value: str, into: Value) -> None:
    try:
        raw = value.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        raise CodecError("a string holds half of a surrogate pair") from None
    encode_value({SIGNATURE_KEY: BYTES_SIGNATURE, "value": base64.b64encode(raw).decode()}, into)


def _tagged(value: object) -> dict[str, object]:
    """The protocol's map for a value that has no protobuf kind of its own."""
    tagged: dict[str, object]
    if type(value) is Secret:
        return {SIGNATURE_KEY: SECRET_SIGNATURE, "value": value.value}
    if type(value) is OutputValue:
        tagged = {SIGNATURE_KEY: OUTPUT_SIGNATURE}
        if type(value.value) is not Unknown:
            tagged["value"] = value.value
        if value.secret:
            tagged["secret"] = True
        if value.dependencies:
            tagged["dependencies"] = list(value.dependencies)
        return tagged
    if type(value) is ResourceRef:
        tagged = {SIGNATURE_KEY: REFERENCE_SIGNATURE, "urn": value.urn}
        if value.id is not None:
            tagged["id"] = value.id
        if value.package_version:
            tagged["packageVersion"] = value.package_version
        return tagged
    if isinstance(value, Asset | Archive):
        signature = ASSET_SIGNATURE if isinstance(value, Asset) else ARCHIVE_SIGNATURE
        tagged = {SIGNATURE_KEY: signature}
        for key in _BLOBS[signature]:
            content = getattr(value, key, None)
            if content is not None:
                tagged[key] = dict(content) if key == "assets" else content
        if value._hash:
            tagged["hash"] = value._hash
        return tagged
    raise CodecError(f"{type(value).__name__} is not a plain value")


def decode_struct(struct: Struct) -> dict[str, Any]:
    """The plain values in a `Struct`."""
    fields = struct.fields
    return {key: decode_value(fields[key]) for key in sorted(fields)}


def decode_value(value: Value, depth: int = 0) -> object:
    """The plain value in a `Value`.

    The wire has only doubles; a whole number that a double holds exactly becomes an `int`. Maps
    have no order on the wire, so their keys come back sorted: the same in every run.
    """
    if text := value.string_value:  # most values are, and this is quicker than to ask for the kind
        return UNKNOWN if len(text) == 36 and text in UNKNOWN_MARKERS else text
    kind = value.WhichOneof("kind")
    if kind == "number_value":
        number = value.number_value
        return int(number) if number.is_integer() and abs(number) <= MAX_EXACT_INT else number
    if kind == "bool_value":
        return value.bool_value
    if depth > 2 * MAX_DEPTH:  # each secret or output value adds a level to what the user wrote
        raise CodecError(f"a value is nested more than {MAX_DEPTH} levels deep")
    if kind == "struct_value":
        fields = value.struct_value.fields
        mapping = {}
        for key in sorted(fields):
            mapping[key] = decode_value(fields[key], depth + 1)
        return _untagged(mapping) if SIGNATURE_KEY in mapping else mapping
    if kind == "list_value":
        items = []
        for item in value.list_value.values:
            items.append(decode_value(item, depth + 1))
        return items
    return "" if kind == "string_value" else None


def _untagged(tagged: dict[str, object]) -> object:
    signature = _field(tagged, SIGNATURE_KEY, str)
    if signature == SECRET_SIGNATURE:
        if "value" not in tagged:
            raise CodecError("a secret has no value")
        return Secret(tagged["value"])
    if signature == OUTPUT_SIGNATURE:
        urns = tuple(_field(tagged, "dependencies", list))
        if not all(type(urn) is str for urn in urns):
            raise CodecError("the dependencies of an output value are not all URNs")
        return OutputValue(tagged.get("value", UNKNOWN), _field(tagged, "secret", bool), urns)
    if signature == REFERENCE_SIGNATURE:
        return _reference(tagged)
    if signature == BYTES_SIGNATURE:
        try:
            raw = base64.b64decode(_field(tagged, "value", str), validate=True)
        except ValueError:
            raise CodecError("a byte string is not base64") from None
        return raw.decode("utf-8", "surrogateescape")
    if signature in _BLOBS:
        return _blob(tagged, signature)
    raise CodecError("a value carries a signature that this version does not know")


def _field(tagged: dict[str, object], key: str, kind: type[T]) -> T:
    value = tagged.get(key)
    if value is None:
        return kind()
    if type(value) is not kind:
        raise CodecError(f"the field {key!r} of a tagged value is not a {kind.__name__}")
    return value


def _reference(tagged: dict[str, object]) -> ResourceRef:
    urn = _field(tagged, "urn", str)
    if not urn:
        raise CodecError("a resource reference has no URN")
    if "id" not in tagged:
        id_ = None
    else:
        id_ = "" if tagged["id"] is UNKNOWN else _field(tagged, "id", str)
    return ResourceRef(urn, id_, _field(tagged, "packageVersion", str))


def _blob(tagged: dict[str, object], signature: str) -> Asset | Archive:
    # The engine leaves out empty fields, so no content at all means empty text or no assets.
    blob: Asset | Archive = StringAsset("") if signature == ASSET_SIGNATURE else AssetArchive({})
    for key, build in _BLOBS[signature].items():
        if content := _field(tagged, key, dict if key == "assets" else str):
            try:
                blob = build(content)
            except TypeError as error:
                raise CodecError(str(error)) from None
            break
    if digest := _field(tagged, "hash", str):
        blob._hash = digest
    return blob
