"""Embedded monitors that answer over gRPC after random delays, in a process of their own."""

import asyncio
import functools
import random


class Monitors:
    """Make it before gRPC is used in this process, which is going to fork."""

    def __init__(self, processes):
        self._line, theirs = processes.Pipe()
        processes.Process(target=lambda: asyncio.run(_serve(theirs)), daemon=True).start()

    def open(self):
        """The address of a new monitor."""
        self._line.send(None)
        return self._line.recv()

    def close(self, address):
        """The final inputs of that monitor's resources, by name."""
        self._line.send(address)
        return self._line.recv()


async def _serve(line):
    from pulumi_like._monitor.engine.loopback import LoopbackConnection
    from pulumi_like._monitor.engine.monitor import Monitor
    from pulumi_like._protocol import pb
    from pulumi_like._sdk.running.settings import Settings
    from pulumi_like._transport import grpc_io

    async def answer(monitor, method, request):
        await asyncio.sleep(random.random() / 100)
        if method == "Invoke":
            return pb.ResourceInvokeResponse(**{"return": request.args})
        return await monitor.handle(method, request)

    serving = {}
    while True:
        address = await asyncio.to_thread(line.recv)
        if address is None:
            monitor = Monitor(Settings(project="proj", stack="dev"))
            dialler = LoopbackConnection(monitor)  # which lets the monitor reach callbacks
            services = {
                name: (methods, {m: functools.partial(answer, monitor, m) for m in methods})
                for name, methods in pb.SERVICES.items()
                if name != "Callbacks"
            }
            server, port = await grpc_io.serve(services)
            serving[address := f"{grpc_io.LOOPBACK}:{port}"] = monitor, dialler, server
            line.send(address)
        else:
            monitor, dialler, server = serving.pop(address)
            await server.stop(None)
            await dialler.close()
            resources = monitor.deployment.resources.values()
            line.send({each.name: each.inputs for each in resources if each.kind == "custom"})
