"""The floor: a language host of bare grpcio and protobuf, which sends the requests itself.

It knows only the works `flat` and `stashes`. `Workspace` puts the modules that it imports on its
path, compiled by protoc from proto/.
"""

import asyncio
import gc
import os
import signal

import callbacks_pb2
import grpc
import language_pb2
import monitor_pb2
from values import TAGS, values

WINDOW = 256


def serve(server, service, handlers):
    unary = {name: grpc.unary_unary_rpc_method_handler(h) for name, h in handlers.items()}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service, unary)])


async def empty(data, context):
    return b""


async def transform(data, context):
    call = callbacks_pb2.CallbackInvokeRequest.FromString(data)
    request = monitor_pb2.TransformRequest.FromString(call.request)
    properties = request.properties
    inputs = properties.fields["input"].struct_value if "input" in properties else properties
    inputs["tags"][call.token] = "yes"
    reply = monitor_pb2.TransformResponse(properties=properties, options=request.options)
    return callbacks_pb2.CallbackInvokeResponse(
        response=reply.SerializeToString()
    ).SerializeToString()


def requests(config, parent):
    """Ready-made bytes: one encoded request, with only the name appended."""
    stash = config["bench:work"] == "stashes"
    template = monitor_pb2.RegisterResourceRequest(
        type="pulumi:index:Stash" if stash else "bench:index:Thing",
        custom=True,
        parent=parent,
        acceptSecrets=True,
    )
    template.object.update({"input": values(0)} if stash else values(0))
    common = template.SerializeToString()
    for index in range(int(config["bench:count"])):
        yield common + monitor_pb2.RegisterResourceRequest(name=f"r{index}").SerializeToString()


async def run(data, port):
    job = language_pb2.RunRequest.FromString(data)
    channel = grpc.aio.insecure_channel(job.monitor_address)

    def method(name):
        return channel.unary_unary(f"/pulumirpc.ResourceMonitor/{name}")

    register = method("RegisterResource")
    root = monitor_pb2.RegisterResourceRequest(
        type="pulumi:pulumi:Stack", name=f"{job.project}-{job.stack}"
    )
    urn = monitor_pb2.RegisterResourceResponse.FromString(
        await register(root.SerializeToString())
    ).urn
    if job.config["bench:transforms"] == "true":
        for token in TAGS:
            callback = callbacks_pb2.Callback(target=f"127.0.0.1:{port}", token=token)
            await method("RegisterStackTransform")(callback.SerializeToString())
    queue = requests(job.config, urn)

    async def send_all():
        for request in queue:
            await register(request)

    await asyncio.gather(*(send_all() for _ in range(WINDOW)))
    outputs = monitor_pb2.RegisterResourceOutputsRequest(urn=urn)
    await method("RegisterResourceOutputs")(outputs.SerializeToString())
    await method("SignalAndWaitForShutdown")(b"")
    return b""


async def main():
    async def on_run(data, context):
        return await run(data, port)

    server = grpc.aio.server()
    handlers = dict.fromkeys(("GetPluginInfo", "GetRequiredPackages", "About", "Cancel"), empty)
    serve(server, "pulumirpc.LanguageRuntime", {**handlers, "Run": on_run})
    serve(server, "pulumirpc.Callbacks", {"Invoke": transform})
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    print(port, flush=True)
    await server.wait_for_termination()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    gc.freeze()
    asyncio.run(main())
