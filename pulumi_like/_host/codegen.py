"""Code generation, which we pass to the `pulumi-language-python` that ships with the CLI."""

from __future__ import annotations

import asyncio
import os
import re
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing
from pathlib import Path
from typing import TYPE_CHECKING

import grpc

from pulumi_like import _system
from pulumi_like._host import process
from pulumi_like._host.errors import HostError
from pulumi_like._host.home import plugins_folder
from pulumi_like._host.options import RUNTIME
from pulumi_like._protocol import pb_language
from pulumi_like._transport import grpc_io

if TYPE_CHECKING:
    from google.protobuf.message import Message


STOCK_HOST = "pulumi-language-python"
_START_SECONDS = 30
# The generator writes either `runtime: python`, or a mapping that starts with the name.
_STOCK_RUNTIME = re.compile(rb"^(runtime:\s+(?:name:[ ]+)?)python(?=\s*$)", re.MULTILINE)


async def call_stock_host(method_name: str, request: Message, engine_address: str) -> Message:
    """Start the stock host, make one call, and stop it."""
    method = pb_language.SERVICES["LanguageRuntime"][method_name]
    with process.Child.spawn([find_stock_host(), engine_address], capture=True) as child:
        async with aclosing(child.output()) as output:
            address = f"{grpc_io.LOOPBACK}:{await _port(output)}"
            relay = asyncio.create_task(_relay(output))
            try:
                async with grpc_io.channel(address) as channel:
                    call: grpc.aio.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(
                        method.path
                    )
                    reply = await call(request.SerializeToString())
            except grpc.aio.AioRpcError as error:
                raise grpc_io.translate(error) from None
            finally:
                child.kill()
                await relay
    return method.response.FromString(reply)


async def _port(output: AsyncIterator[tuple[str, bytes]]) -> int:
    printed = {"stdout": b"", "stderr": b""}

    async def first_line() -> None:
        async for name, data in output:
            printed[name] += data
            if b"\n" in printed["stdout"]:
                return

    try:
        await asyncio.wait_for(first_line(), _START_SECONDS)
        return int(printed["stdout"].partition(b"\n")[0])
    except (ValueError, asyncio.TimeoutError):
        text = b"".join(printed.values()).decode(errors="replace").strip()
        raise HostError(f"{STOCK_HOST} did not start: {text or 'it printed nothing'}") from None


async def _relay(output: AsyncIterator[tuple[str, bytes]]) -> None:
    async for _, data in output:
        process.pass_on("stderr", data)


def find_stock_host() -> str:
    """Look where the CLI would: on PATH, beside itself, and among its plugins."""
    for folder in _folders():
        if found := shutil.which(STOCK_HOST, path=folder):
            return found
    raise HostError(
        f"generating Python code needs {STOCK_HOST}, which ships with the Pulumi CLI. It is not "
        "on PATH, beside `pulumi` or among the CLI's plugins: reinstall the CLI."
    )


def _folders() -> Iterator[str]:
    yield os.environ.get("PATH", "")
    # The CLI is our parent, and need not be on PATH.
    for cli in (_system.parent_program(), shutil.which("pulumi")):
        if cli:
            yield os.path.dirname(os.path.realpath(cli))
    yield str(plugins_folder().with_name("bin"))
    yield from map(str, sorted(plugins_folder().glob("language-python-v*"), reverse=True))


def adopt_project(directory: Path) -> None:
    """Put a project that the stock host generated on our runtime."""
    file = directory / "Pulumi.yaml"
    if file.is_file():
        file.write_bytes(_STOCK_RUNTIME.sub(rb"\1" + RUNTIME.encode(), file.read_bytes(), count=1))
