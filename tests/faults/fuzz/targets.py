"""What must hold for any bytes at all. Each target raises if it does not."""

from google.protobuf.message import DecodeError

import pulumi_like as pulumi
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import CodecError, decode_value, encode_value
from pulumi_like._runtime.connection import RpcError
from pulumi_like._sdk.model.run import current_run
from tests.faults.fuzz.messages import Choices, serialized
from tests.runtime.harness import Thing, execute

_REQUEST_BYTES = 64


def codec(data):
    """A message is refused with `CodecError`, or means a value that survives a round trip."""
    try:
        value = decode_value(pb.Value.FromString(serialized(pb.Value, Choices(data))))
    except (DecodeError, CodecError):
        return
    first, second = pb.Value(), pb.Value()
    encode_value(value, first)
    encode_value(decode_value(first), second)
    assert first.SerializeToString(deterministic=True) == second.SerializeToString(
        deterministic=True
    )


def callbacks(data):
    """A request is answered or refused as invalid, and the run goes on to succeed."""

    async def program():
        pulumi.runtime.register_resource_transform(lambda args: args.props.update(seen=True))
        pulumi.runtime.register_invoke_transform(lambda args: args.args.update(seen=True))
        pulumi.ResourceHook("hook", lambda args: None)
        pulumi.ErrorHook("error hook", lambda args: False)
        await Thing("a", state_migrations=[lambda args: None]).urn.future()
        server = current_run().engine.callbacks
        entries = sorted(server._table.items(), key=_request_name)
        # A run costs more than a request, so one input is several requests.
        for start in range(0, len(data), _REQUEST_BYTES):
            choices = Choices(data[start : start + _REQUEST_BYTES])
            token, (_, kind, _) = choices.of(entries)
            try:
                await server.invoke(token, serialized(kind, choices))
            except RpcError as error:
                assert error.code == "INVALID_ARGUMENT", error
        Thing("b")

    assert "b" in execute(program).succeeded().registered


def _request_name(entry):
    return entry[1][1].__name__
