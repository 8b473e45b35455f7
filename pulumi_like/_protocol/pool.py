"""The private descriptor pool that generated modules load their messages into.

The official `pulumi` package declares messages of the same full names in protobuf's default pool.
Keeping ours apart lets both be imported in one process.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from google.protobuf.internal import api_implementation
from google.protobuf.internal.enum_type_wrapper import EnumTypeWrapper
from google.protobuf.message import Message

if TYPE_CHECKING:
    from google.protobuf.descriptor import Descriptor, FileDescriptor


# The parser's own limit, 100 nested messages, is only 33 levels of a user's maps.
_ANY_DEPTH = 2**16 - 1

_POOL: Any
_MESSAGE_META: Any
if api_implementation.Type() == "upb":
    # The public `descriptor_pool` hands over to this module, but only after it has imported the
    # whole pure-Python implementation, which would triple the time that our messages take to load.
    from google._upb import _message as _upb  # type: ignore[import-untyped,unused-ignore]

    _upb.SetAllowOversizeProtos(True)
    _POOL, _MESSAGE_META = _upb.DescriptorPool(), _upb.MessageMeta
else:
    from google.protobuf import descriptor_pool, reflection
    from google.protobuf.internal import decoder

    if set_limit := getattr(decoder, "SetRecursionLimit", None):
        set_limit(_ANY_DEPTH)
    _POOL, _MESSAGE_META = descriptor_pool.DescriptorPool(), reflection.GeneratedProtocolMessageType

_CLASSES: dict[str, type[Message]] = {}


def load(namespace: dict[str, Any], serialized_file: bytes) -> FileDescriptor:
    """Define a file's messages, enums and enum values in `namespace`; return its descriptor."""
    file: FileDescriptor = _POOL.AddSerializedFile(serialized_file)
    for name, message in file.message_types_by_name.items():
        namespace[name] = _define(message, namespace["__name__"])
    for name, enum in file.enum_types_by_name.items():
        namespace[name] = EnumTypeWrapper(enum)
        namespace.update((value.name, value.number) for value in enum.values)
    return file


def message_class(descriptor: Descriptor) -> type[Message]:
    """The class of a message that has been loaded."""
    return _CLASSES[descriptor.full_name]


def _define(descriptor: Descriptor, module: str) -> type[Message]:
    members: dict[str, object] = {
        nested.name: _define(nested, module) for nested in descriptor.nested_types
    }
    members.update(DESCRIPTOR=descriptor, __module__=module)
    defined: type[Message] = _MESSAGE_META(descriptor.name, (Message,), members)
    _CLASSES[descriptor.full_name] = defined
    return defined
