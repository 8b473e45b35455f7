"""`pulumi-language-pylike`: the host's process, from its arguments to its exit."""

from __future__ import annotations

import gc
import sys
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from pulumi_like._host.service import LanguageHost

USAGE = """\
usage: pulumi-language-pylike [ENGINE_ADDRESS]

The language host for `runtime: pylike`. The Pulumi CLI starts it; run `pulumi-like install` so
that the CLI finds it. With no address it waits for the CLI to attach (PULUMI_DEBUG_LANGUAGES).\
"""


def main(host_class: type[LanguageHost] | None = None) -> NoReturn:
    """Serve the engine until it stops us or goes away."""
    arguments = sys.argv[1:]
    if {"-h", "--help"} & set(arguments):
        print(USAGE)
        sys.exit(0)
    # Imports make no garbage. The worker turns the collector on again, and so does `serve`.
    gc.disable()
    import asyncio

    from pulumi_like import _system
    from pulumi_like._host import launch, server, service

    host = (host_class or service.LanguageHost)(engine_address(arguments))
    if _system.IS_LINUX:  # Elsewhere the system's libraries do not survive a fork.
        # gRPC is imported but idle. Forking now saves the program from importing it again, and
        # lets it import the SDK while the engine is still talking to us.
        host.spare = launch.Worker.fork()
    asyncio.run(server.serve(host))


def engine_address(arguments: list[str]) -> str:
    """The last argument, unless it belongs to one of the CLI's logging and tracing flags."""
    if not arguments or arguments[-1].startswith("-") or arguments[-2:-1] == ["--tracing"]:
        return ""
    return arguments[-1]


if __name__ == "__main__":
    main()
