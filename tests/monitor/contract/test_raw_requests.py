"""The engine and the embedded monitor give the same answers to the same raw requests."""

import asyncio
import os

import pytest

from pulumi_like._protocol import pb_language
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._transport import grpc_io
from pulumi_like._transport.direct import DirectConnection
from pulumi_like._transport.remote import GrpcConnection
from tests.monitor.contract import states
from tests.monitor.contract.echo import EchoCloud
from tests.monitor.contract.raw import Player

SEEDS = range(int(os.environ.get("CONTRACT_PROGRAMS", "20")))


async def play_on_the_engine(project, preview):
    """Be the engine's language host, through the flag that the Automation API uses."""
    players = []

    async def run(request):
        players.append(Player(GrpcConnection(request.monitor_address, ""), preview))
        try:
            await players[0].play(project.name, project.stack, SEEDS)
        except Exception as error:
            return pb_language.RunResponse(error=repr(error))
        finally:
            await players[0].connection.close()
        return pb_language.RunResponse()

    handlers = {"Run": run, "GetPluginInfo": lambda _: pb_language.PluginInfo()}
    methods = pb_language.SERVICES["LanguageRuntime"]
    server, port = await grpc_io.serve({"LanguageRuntime": (methods, handlers)})
    try:
        command = project.preview if preview else project.up
        await asyncio.to_thread(command, f"--client=127.0.0.1:{port}", timeout=280)
    finally:
        await server.stop(None)
    return players[0].heard


@pytest.mark.parametrize("preview", [False, True], ids=["up", "preview"])
def test_callbacks_responses_and_state_agree(project, preview):
    project.env["PULUMI_SKIP_CHECKPOINTS"] = "true"
    project.cloud.put("existing", {"value": "found"})
    heard_from_engine = asyncio.run(play_on_the_engine(project, preview))

    settings = Settings(project=project.name, stack=project.stack, dry_run=preview)
    monitor = EchoCloud(settings).monitor
    player = Player(DirectConnection(monitor), preview)
    asyncio.run(player.play(project.name, project.stack, SEEDS))

    assert len(heard_from_engine) >= 9 * len(SEEDS)
    states.assert_same(player.heard, heard_from_engine)
    if not preview:
        states.assert_same(
            states.of_monitor(monitor.deployment), states.of_engine(project.export())
        )
