"""Starting Pulumi's conformance runner and our host, and asking for one test at a time."""

import contextlib
import functools
import re
import sys
import tempfile
import time
from pathlib import Path

import grpc
import pytest
from google.protobuf import descriptor_pb2, message_factory

from pulumi_like._transport.grpc_io import CHANNEL_OPTIONS
from tests.support import ROOT
from tests.support.engine import offline_environment
from tests.support.processes import Process, run

HERE = Path(__file__).parent
SECONDS_PER_TEST = 120
_SHOWN_CHARACTERS = 6000


@functools.cache
def _messages():
    with tempfile.NamedTemporaryFile() as output:
        protoc = [sys.executable, "-m", "grpc_tools.protoc"]
        run([*protoc, f"-I{HERE}", f"-o{output.name}", "runner.proto"])
        files = descriptor_pb2.FileDescriptorSet.FromString(output.read()).file
    return message_factory.GetMessages(files)


def _address(process, pattern):
    """The loopback address whose port the process prints first."""
    deadline = time.monotonic() + 60
    while not (match := re.match(pattern, process.output_so_far()[0])):
        if not process.running or time.monotonic() > deadline:
            pytest.fail(f"{process.argv} did not start:\n{process.kill().output}")
        time.sleep(0.02)
    return f"127.0.0.1:{match[1]}"


class Runner(contextlib.ExitStack):
    """The runner holds the engine, the test providers, the programs and the assertions."""

    def __init__(self):
        super().__init__()
        self._environment = {
            **offline_environment(),
            # Write snapshots of generated code rather than compare them: the generator is not ours.
            "PULUMI_ACCEPT": "1",
        }
        self._process = self.enter_context(Process(["pulumi-test-language"], env=self._environment))
        self._address = _address(self._process, r"127\.0\.0\.1:(\d+)")
        self._channel = self.enter_context(grpc.insecure_channel(self._address, CHANNEL_OPTIONS))
        self._host = self._token = None

    def _call(self, method, **fields):
        name = f"pulumirpc.testing.{method}"
        request = _messages()[f"{name}Request"](**fields)
        call = self._channel.unary_unary(f"/pulumirpc.testing.LanguageTest/{method}")
        reply = call(request.SerializeToString(), timeout=SECONDS_PER_TEST)
        return _messages()[f"{name}Response"].FromString(reply)

    def names(self):
        return sorted(self._call("GetLanguageTests").tests)

    def prepare(self, folder):
        """Start our host. A failed test leaves its program under `folder`."""
        argv = [sys.executable, "-m", "tests.conformance.host", self._address]
        self._host = self.enter_context(Process(argv, cwd=ROOT, env=self._environment))
        self._token = self._call(
            "PrepareLanguageTests",
            language_plugin_name="pylike",
            language_plugin_target=_address(self._host, r"(\d+)\n"),
            snapshot_directory=str(folder / "snapshots"),
            temporary_directory=str(folder / "work"),
            policy_pack_directory=str(HERE / "policies"),
            providers_directory=str(HERE / "providers"),
        ).token

    @property
    def usable(self):
        return self._process.running and self._host.running

    def failure_of(self, name):
        """Run a test, and return what went wrong if it failed. A hang raises `TimeoutError`."""
        before = self._printed()
        try:
            response = self._call("RunLanguageTest", token=self._token, test=name)
            if response.success:
                return None
            report = [*response.messages, response.stdout, response.stderr]
        except grpc.RpcError as error:
            if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED:
                printed = self._printed_since(before)
                self.close()
                raise TimeoutError("\n".join([f"{name} hangs", *printed])) from None
            report = [f"{error.code().name}: {error.details()}"]
        # The runner's own message is often no more than "run bailed".
        return "\n".join(filter(None, [*report, *self._printed_since(before)]))

    def _printed(self):
        return [*self._host.output_so_far(), *self._process.output_so_far()]

    def _printed_since(self, before):
        pairs = zip(before, self._printed(), strict=True)
        return [now[len(then) :][-_SHOWN_CHARACTERS:] for then, now in pairs]
