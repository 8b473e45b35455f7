"""The Callbacks server, as another process sees it."""

import asyncio
import uuid

import grpc
import psutil
import pytest

import pulumi_like as pulumi
from pulumi_like._protocol import codec, pb
from pulumi_like._transport import grpc_io
from tests.runtime.harness import Thing, execute

INVOKE = pb.SERVICES["Callbacks"]["Invoke"].path


def with_the_server(visit):
    """Await `visit(callback)` while a program with a transform runs, which must then succeed."""
    results = []

    async def before(method, request):
        if method == "RegisterStackTransform":
            results.append(await visit(request))

    def program():
        pulumi.runtime.register_resource_transform(lambda args: args.props.update(value="seen"))
        Thing("a")

    ran = execute(program, before, loopback=True).succeeded()
    return results[0], ran


def envelope(token, request):
    return pb.CallbackInvokeRequest(token=token, request=request).SerializeToString()


def transform_request(**fields):
    return pb.TransformRequest(type="t:m:T", name="n", **fields).SerializeToString()


def tagged(signature, **fields):
    properties = pb.Struct()
    codec.encode_struct({"value": {codec.SIGNATURE_KEY: signature, **fields}}, properties)
    return transform_request(properties=properties)


def test_bad_requests_get_invalid_argument_and_the_server_goes_on():
    async def visit(callback):
        token = callback.token
        bad = [
            envelope(str(uuid.uuid4()), transform_request()),
            envelope("", b""),
            b"\xff\xff\xff",
            envelope(token, b"\xff\xff\xff"),
            envelope(token, transform_request(parent="not a URN")),
            envelope(token, tagged(codec.REFERENCE_SIGNATURE, urn="not a URN")),
        ]
        async with grpc_io.channel(callback.target) as channel:
            call = channel.unary_unary(INVOKE)
            refusals = await asyncio.gather(*map(call, bad), return_exceptions=True)
            return token, refusals, await call(envelope(token, transform_request()))

    (token, refusals, answer), _ = with_the_server(visit)
    codes = [refusal.code() if isinstance(refusal, grpc.RpcError) else None for refusal in refusals]
    assert codes == [grpc.StatusCode.INVALID_ARGUMENT] * len(refusals)
    assert not any(token in refusal.details() for refusal in refusals)
    reply = pb.TransformResponse.FromString(pb.CallbackInvokeResponse.FromString(answer).response)
    assert codec.decode_struct(reply.properties) == {"value": "seen"}


def listening():
    sockets = psutil.Process().net_connections("tcp")
    return {each.laddr for each in sockets if each.status == psutil.CONN_LISTEN}


@pytest.mark.not_on_windows("under Wine, psutil sees no sockets")
def test_it_listens_on_loopback_only_and_stops_with_the_run():
    async def visit(callback):
        port = int(callback.target.rpartition(":")[2])
        return {address for address in listening() if address.port == port}

    addresses, _ = with_the_server(visit)
    assert {address.ip.removeprefix("::ffff:") for address in addresses} == {"127.0.0.1"}
    assert not addresses & listening()


def test_tokens_are_random_uuids():
    async def visit(callback):
        return uuid.UUID(callback.token)

    tokens = {with_the_server(visit)[0] for _ in range(2)}
    assert [token.version for token in tokens] == [4, 4]


@pytest.mark.parametrize("transforms", [None, [lambda args: None]])
@pytest.mark.not_on_windows("under Wine, psutil sees no sockets")
def test_it_starts_on_first_need(transforms):
    before, during = listening(), []

    async def look(method, request):
        if method == "SignalAndWaitForShutdown":
            during.extend(listening() - before)

    execute(lambda: Thing("a", transforms=transforms), look, loopback=True).succeeded()
    assert len(during) == (2 if transforms else 1)  # one is the monitor's
