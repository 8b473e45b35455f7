"""Runs a program under its language host against the echo monitor, and measures both processes."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.echo_monitor import EchoMonitor
from benchmarks.workspace import config
from pulumi_like._protocol import pb_language
from pulumi_like._transport import grpc_io


class Usage(NamedTuple):
    cpu: float
    #: The peak resident bytes of the host and of the program, added up.
    memory: int
    #: Those of the program alone.
    program: int
    #: What the program timed by itself, if anything.
    seconds: float | None


def measure(workspace, contender, work, count, transforms=False, cold=False):
    """With `cold`, the run is the first after an installation. Otherwise it is not."""

    def run(env, count):
        return asyncio.run(_measure(workspace, contender, work, count, transforms, env))

    if cold:
        workspace.warm_up((contender, work))
        with workspace.just_installed() as env:
            return run(env, count)
    workspace.warm_up((contender, work), lambda: run(workspace.env, min(count, 50)))
    return run(workspace.env, count)


async def _measure(workspace, contender, work, count, transforms, env):
    settings = config(work, count, transforms)
    usage, monitor = await run_folder(workspace, contender, workspace.project, settings, env)
    complete = monitor.registered >= count and monitor.tagged == count * transforms
    if usage is None or not (usage.seconds or complete):
        sys.exit(f"{work} failed on {contender}: {monitor.errors}")
    return usage


async def run_folder(workspace, contender, folder, settings, env):
    """What a program used, or None if it failed, and the monitor that it talked to."""
    peaks, folder = [], str(folder)
    monitor = EchoMonitor(lambda: peaks.extend(map(_peak, [host, *host.children(recursive=True)])))
    server, address = await monitor.start()
    host = psutil.Popen(
        [workspace.host(contender), address], cwd=folder, env=env, stdout=subprocess.PIPE
    )
    request = pb_language.RunRequest(
        project="bench",
        stack="dev",
        pwd=folder,
        monitor_address=address,
        parallel=8,
        config=settings,
        info={"root_directory": folder, "program_directory": folder, "entry_point": "."},
    )
    try:
        async with grpc_io.channel(f"127.0.0.1:{int(host.stdout.readline())}") as channel:
            run = channel.unary_unary("/pulumirpc.LanguageRuntime/Run")
            response = pb_language.RunResponse.FromString(await run(request.SerializeToString()))
        while host.children():  # a child's time counts once the host has collected it
            await asyncio.sleep(0.01)
        cpu = sum(host.cpu_times()[:4])
    finally:
        for process in [*host.children(recursive=True), host]:
            process.kill()
        host.communicate()
        await server.stop(None)
    if response.error or response.bail:
        monitor.errors.append(response.error)
        return None, monitor
    seconds = monitor.exports.get("seconds")
    return Usage(cpu, sum(peaks), sum(peaks[1:]), seconds and seconds.number_value), monitor


def _peak(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024
