"""The methods of a gRPC service, described without importing gRPC."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pulumi_like._protocol.pool import message_class

if TYPE_CHECKING:
    from google.protobuf.descriptor import FileDescriptor
    from google.protobuf.message import Message


class Method(NamedTuple):
    #: `/package.Service/Method`
    path: str
    #: The message classes.
    request: type[Message]
    response: type[Message]
    #: Whether the server answers with a stream.
    streaming: bool


def services_of(*files: FileDescriptor) -> dict[str, dict[str, Method]]:
    """The methods in some file descriptors, by bare service name and then by method name."""
    return {
        name: {
            method.name: Method(
                f"/{service.full_name}/{method.name}",
                message_class(method.input_type),
                message_class(method.output_type),
                method.server_streaming,
            )
            for method in service.methods
        }
        for file in files
        for name, service in file.services_by_name.items()
    }
