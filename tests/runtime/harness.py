"""Runs a function as a program on an embedded monitor whose timing and answers a test controls."""

import asyncio
import inspect
import os
import re
from dataclasses import dataclass

import pulumi_like as pulumi
from pulumi_like._monitor.engine.loopback import LoopbackConnection
from pulumi_like._monitor.engine.monitor import Monitor
from pulumi_like._program.run import run_program
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._protocol.urn import STACK_TYPE
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._transport.direct import DirectConnection


class Thing(pulumi.CustomResource):
    def __init__(self, name, value=None, **options):
        super().__init__("test:index:Thing", name, {"value": value}, _options(options))


class Group(pulumi.ComponentResource):
    def __init__(self, name, **options):
        super().__init__("test:index:Group", name, None, _options(options))


def _options(options):
    return pulumi.ResourceOptions(**options) if options else None


def echo(value):
    """A blocking invoke that returns its argument."""
    return pulumi.runtime.invoke("test:index:echo", {"value": value}).value["value"]


class _Monitor(Monitor):
    def __init__(self, settings, before, notes):
        super().__init__(settings)
        self.notes = notes
        self.before = before
        self.requests = []

    async def handle(self, method, request):
        self.requests.append((method, request))
        if method != "Log":
            await self.before(method, request)
        elif self.notes and request.ephemeral:
            self.notes.messages.append(request.message)
        if method == "Invoke" and request.tok == "test:index:echo":
            return pb.ResourceInvokeResponse(**{"return": request.args})
        return await super().handle(method, request)


@dataclass
class Ran:
    problems: list
    requests: list

    def sent(self, method):
        return [request for name, request in self.requests if name == method]

    @property
    def registered(self):
        return {r.name: r for r in self.sent("RegisterResource") if r.type != STACK_TYPE}

    @property
    def values(self):
        """The input `value` of each resource, by name."""
        return {name: decode_struct(r.object).get("value") for name, r in self.registered.items()}

    @property
    def exports(self):
        return decode_struct(self.sent("RegisterResourceOutputs")[-1].outputs)

    def logs(self, severity):
        return [log.message for log in self.sent("Log") if log.severity == severity]

    def succeeded(self):
        __tracebackhide__ = True
        assert not self.problems, "\n".join(problem.message for problem in self.problems)
        assert len(self.sent("SignalAndWaitForShutdown")) == 1
        return self

    def error(self):
        """The message of a run that failed for one cause, said so once, and deleted nothing."""
        __tracebackhide__ = True
        assert self.sent("SignalAndWaitForShutdown") == [], "the run signalled a clean end"
        messages = [problem.message for problem in self.problems]
        assert len(messages) == 1, messages
        assert self.logs(pb.ERROR) == messages, self.logs(pb.ERROR)
        return messages[0]


async def _next_turn(method, request):
    await asyncio.sleep(0)


def execute(program, before=_next_turn, *, loopback=False, notes=None, **settings):
    """Run `program`. The monitor awaits `before(method, request)` ahead of each answer."""
    settings = Settings(project="proj", stack="dev", **settings)
    monitor = _Monitor(settings, before, notes)
    connection = LoopbackConnection(monitor) if loopback else DirectConnection(monitor)
    return Ran(run_program(program, settings, connection).errors, monitor.requests)


class Notes:
    """Lets a program, or the monitor, be slow for just as long as it takes to get a note."""

    def __init__(self):
        self.messages = []

    def arrived(self):
        return bool(self.messages)

    async def awaited(self):
        while not self.messages:
            await asyncio.sleep(0.01)


def slow(name, seconds):
    """A `before` that delays the registration of one resource."""

    async def before(method, request):
        late = method == "RegisterResource" and request.name == name
        await asyncio.sleep(seconds if late else 0)

    return before


def at(function, mark="here"):
    """`file:line` of the line in `function` that ends with the comment `# MARK`."""
    lines, first = inspect.getsourcelines(function)
    (offset,) = (n for n, line in enumerate(lines) if re.search(rf"# {mark}$", line))
    return f"{os.path.basename(inspect.getfile(function))}:{first + offset}"


def starts_at(message, place):
    return message.partition(": ")[0].endswith(place)
