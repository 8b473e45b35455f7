"""Debuggers: `--attach-debugger` with a real debugpy, and `breakpoint()`."""

import contextlib
import itertools
import json
import os
import re
import socket
import subprocess
import time

import pytest

from tests.support.docs import block
from tests.support.processes import run, script

LIBRARY = """
    import pulumi
    from pulumi_like import provider

    class Box(pulumi.ComponentResource):
        def __init__(self, name, opts=None):
            size = 6 * 7
            super().__init__("lib:index:Box", name, None, opts)

    provider.serve(provider.Provider("lib", components=[Box]))
"""


class Editor:
    """As much of a client of the Debug Adapter Protocol as it takes to stop and look."""

    def __init__(self, stream):
        self._stream, self._numbers, self._unread = stream, itertools.count(1), []

    def send(self, command, **arguments):
        message = {"seq": next(self._numbers), "type": "request", "command": command}
        body = json.dumps(message | {"arguments": arguments}).encode()
        self._stream.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._stream.flush()

    def receive(self, name):
        """The body of the next event or response of that name."""
        while True:
            for message in self._unread:
                if name in (message.get("event"), message.get("command")):
                    self._unread.remove(message)
                    return message.get("body")
            length = int(self._stream.readline().split()[1])
            self._stream.readline()
            self._unread.append(json.loads(self._stream.read(length)))

    def ask(self, command, **arguments):
        self.send(command, **arguments)
        return self.receive(command)

    def evaluate_at_next_stop(self, expression):
        thread = self.receive("stopped")["threadId"]
        frame = self.ask("stackTrace", threadId=thread)["stackFrames"][0]
        result = self.ask("evaluate", expression=expression, frameId=frame["id"])["result"]
        self.ask("continue", threadId=thread)
        return result


@contextlib.contextmanager
def attached(command, file, lines):
    """An editor on the port that the CLI announces, with breakpoints on those lines of a file."""
    while not (port := re.search(r"on port (\d+)", "".join(command.output_so_far()))):
        assert command.running, command.wait().output
        time.sleep(0.05)
    connection = socket.create_connection(("127.0.0.1", int(port[1])), timeout=60)
    with connection, connection.makefile("rwb") as stream:
        editor = Editor(stream)
        editor.ask("initialize", adapterID="test")
        editor.send("attach", justMyCode=True)
        editor.receive("initialized")
        breakpoints = [{"line": line} for line in lines]
        editor.ask("setBreakpoints", source={"path": str(file)}, breakpoints=breakpoints)
        editor.ask("configurationDone")
        yield editor


@pytest.mark.needs(packages=["debugpy"])
def test_an_editor_stops_in_the_program_a_transform_and_an_apply(project):
    file = project.program("""
        import pulumi

        def rule(args):
            return None

        def show(value):
            breakpoint()
            return value

        pulumi.runtime.register_resource_transform(rule)
        answer = pulumi.runtime.invoke("echo:index:echo", {"n": 1}).value
        stash = pulumi.Stash("stash", input="hello")
        pulumi.export("it", stash.output.apply(show))
    """)
    update = project.start("up", "--yes", "--skip-preview", "--attach-debugger")
    with attached(update, file, [12, 4]) as editor:
        seen = [
            editor.evaluate_at_next_stop(each) for each in ("answer['n']", "args.name", "value")
        ]
        result = update.wait()
    result.check()
    assert seen == ["1", "'stash'", "'hello'"]
    [event] = [
        each["startDebuggingEvent"] for each in result.events if "startDebuggingEvent" in each
    ]
    assert (event["config"]["request"], event["config"]["connect"]["host"]) == (
        "attach",
        "127.0.0.1",
    )
    assert project.state().outputs == {"it": "hello"}
    assert project.leftovers() == []


@pytest.mark.needs(packages=["debugpy"])
def test_an_editor_stops_in_a_component_library(project):
    project.write("library/PulumiPlugin.yaml", "runtime: pylike")
    file = project.write("library/__main__.py", LIBRARY)
    project.settings(plugins={"providers": [{"name": "lib", "path": "library"}]})
    project.program("import pulumi\npulumi.ComponentResource('lib:index:Box', 'box', remote=True)")
    preview = project.start("preview", "--attach-debugger=plugin:lib")
    with attached(preview, file, [7]) as editor:
        assert editor.evaluate_at_next_stop("size") == "42"
        preview.wait().check()


def test_what_is_missing_for_debugging_is_named(project):
    project.program("breakpoint()")
    [error] = project.preview(check=False).errors
    assert "__main__.py:1" in error
    assert "--attach-debugger" in error

    project.write("elsewhere/debugpy.py", "raise ImportError")
    hidden = {"PYTHONPATH": str(project.path / "elsewhere")}
    assert "needs debugpy" in project.preview("--attach-debugger", check=False, env=hidden).output


@pytest.mark.not_on_windows("it needs a pseudo-terminal")
def test_a_breakpoint_in_a_preview_opens_pdb_only_on_a_terminal(tmp_path):
    (tmp_path / "Pulumi.yaml").write_text("name: proj\nruntime: pylike")
    (tmp_path / "__main__.py").write_text(block("docs/debugging.md", "breakpoint()"))
    command = [script("pulumi-like"), "preview", tmp_path]
    assert "breakpoint() has no terminal" in run(command, check=False).stderr

    ours, theirs = os.openpty()
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as preview:
        os.close(theirs)
        shown, typed = b"", [b"p r.props.input['size'] * 7\n", b"continue\n"]
        with contextlib.suppress(OSError), open(ours, "r+b", buffering=0) as terminal:
            while data := terminal.read(4096):
                shown += data
                if typed and shown.endswith(b"(Pdb) "):
                    terminal.write(typed.pop(0))
    assert preview.returncode == 0
    assert b"42\r\n" in shown
