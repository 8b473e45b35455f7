"""What every kind of plugin shares: its identity, its link to the engine, and worker threads."""

from __future__ import annotations

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pulumi_like._program import streams
from pulumi_like._protocol import pb as pb_engine
from pulumi_like._protocol import pb_provider as pb
from pulumi_like._protocol.codec import CodecError, decode_struct
from pulumi_like._protocol.masking import Secrets
from pulumi_like._protocol.spelling import snake
from pulumi_like._runtime.connection import Connection, RpcError
from pulumi_like._runtime.core.scheduler import Scheduler
from pulumi_like.provider._model import Context, DefinitionError, OperationFailed, Session, Severity
from pulumi_like.provider._model.calls import explain
from pulumi_like.provider._plugin.wire import secrets_in

if TYPE_CHECKING:
    from google.protobuf.message import Message


T = TypeVar("T")

Handler = Callable[[Any], Awaitable["Message"]]

METHODS = pb.SERVICES["ResourceProvider"]
_SEVERITIES = {"debug": pb_engine.DEBUG, "info": pb_engine.INFO, "warning": pb_engine.WARNING}
# The engine's `--parallel` is the limit. A second one here could only deadlock.
_NO_LIMIT = 2**16


class Surroundings(NamedTuple):
    """What differs between a plugin's own process and a test's."""

    #: Opens a connection to the engine, and to the monitor at the given address.
    connect: Callable[[str], Connection]
    scheduler: Callable[[], Scheduler]


class ProviderPlugin:
    """The handlers of one provider instance.

    A subclass serves an RPC by defining a coroutine named after it: `on_get_schema`.
    """

    def __init__(self, name: str, version: str) -> None:
        self.name = name
        self.version = version
        self.session = Session()
        #: Set by whoever serves the plugin, before the first call.
        self.surroundings: Surroundings
        self._logs: Connection | None = None
        self._threads = ThreadPoolExecutor(_NO_LIMIT, "provider")

    @property
    def handlers(self) -> dict[str, Handler]:
        found = {rpc: getattr(self, f"on_{snake(rpc)}", None) for rpc in METHODS}
        return {rpc: self._guarded(handle) for rpc, handle in found.items() if handle}

    async def close(self) -> None:
        self.session.cancel()
        self._threads.shutdown(wait=False)
        if self._logs:
            await self._logs.close()

    async def on_get_plugin_info(self, _: pb.Empty) -> pb.PluginInfo:
        return pb.PluginInfo(version=self.version)

    async def on_configure(self, request: pb.ConfigureRequest) -> pb.ConfigureResponse:
        return pb.ConfigureResponse(acceptSecrets=True, acceptResources=True, acceptOutputs=True)

    async def on_cancel(self, request: pb.Empty) -> pb.Empty:
        self.session.cancel()
        return pb.Empty()

    def decode(self, struct: pb.Struct) -> dict[str, Any]:
        """The values in a request. Their secrets are masked in messages from now on."""
        properties = decode_struct(struct)
        self.session.hide(secrets_in(properties))
        return properties

    async def in_thread(self, request: Message, operation: Callable[[Context], T]) -> T:
        """Run an author's blocking code. What it logs reaches the engine before the reply does."""
        loop = asyncio.get_running_loop()
        urn = getattr(request, "urn", "")

        def log(severity: Severity, message: str) -> None:
            if not loop.is_closed():
                asyncio.run_coroutine_threadsafe(self._log(severity, message, urn), loop).result()

        context = Context(
            self.session,
            name=urn.split("::", 3)[-1],
            preview=getattr(request, "preview", False),
            timeout=getattr(request, "timeout", None),
            log=log,
        )
        # An empty context: in a test, the provider is no part of the program's run.
        return await loop.run_in_executor(
            self._threads, contextvars.Context().run, operation, context
        )

    async def _log(self, severity: Severity, message: str, urn: str) -> None:
        self._logs = self._logs or self.surroundings.connect("")
        sent = asyncio.Event()
        request = pb_engine.LogRequest(
            severity=_SEVERITIES[severity], message=sendable(message), urn=urn
        )
        self._logs.send("Log", request, lambda _: sent.set())
        await sent.wait()

    def _guarded(self, handle: Handler) -> Handler:
        async def guarded(request: Message) -> Message:
            try:
                with streams.masked(self.session.secrets):
                    return await handle(request)
            except RpcError:
                raise
            except (OperationFailed, DefinitionError, CodecError) as error:
                message = str(error)
            except Exception as error:  # gRPC would send its text as it is
                message = explain(error)
            raise RpcError("UNKNOWN", sendable(self.session.mask(message)))

        return guarded


def vet_id(id_: str, properties: dict[str, object], context: Context) -> None:
    """Warn if a new resource's ID contains one of its secrets, since IDs are not encrypted."""
    secrets = Secrets()
    secrets.add(secrets_in(properties))
    if secrets.mask(id_, short_ones=False) != id_:
        context.warn("its ID contains a secret, and the state holds IDs unencrypted")


def sendable(text: str) -> str:
    """Text that protobuf accepts, whatever bytes a file name brought into it."""
    return text.encode(errors="backslashreplace").decode()
