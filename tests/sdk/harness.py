"""Runs a program on the embedded monitor and keeps its requests exactly as they were sent."""

import copy

import pulumi_like as pulumi
from pulumi_like._monitor.engine.monitor import Monitor
from pulumi_like._program.run import run_program
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_struct, encode_struct
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._transport.direct import DirectConnection


def thing(name, props=None, **options):
    return pulumi.CustomResource("acme:index:Thing", name, props, pulumi.ResourceOptions(**options))


def group(name, **options):
    return pulumi.ComponentResource("my:index:Group", name, None, pulumi.ResourceOptions(**options))


def struct(values):
    encode_struct(values, message := pb.Struct())
    return message


def names(urns):
    return sorted(urn.rpartition("::")[2] for urn in urns)


class Recording:
    """`answers` replaces methods of the monitor; `outputs` replaces resources' outputs, by name."""

    def __init__(self, program, answers, outputs, settings):
        settings = Settings(project="shop", stack="dev", **settings)
        self._monitor = Monitor(settings)
        self._answers, self._outputs = answers or {}, outputs or {}
        self.attach_callbacks = self._monitor.attach_callbacks
        self.needs_the_loop = self._monitor.needs_the_loop
        self.stream = self._answers.get("StreamInvoke", self._monitor.stream)
        self.calls = []
        self.errors = [
            p.message for p in run_program(program, settings, DirectConnection(self)).errors
        ]

    async def handle(self, method, request):
        self.calls.append((method, copy.deepcopy(request)))  # the monitor may write into it
        if method in self._answers:
            return self._answers[method](request)
        response = await self._monitor.handle(method, request)
        if method == "RegisterResource" and request.name in self._outputs:
            response.object.CopyFrom(struct(self._outputs[request.name]))
        return response

    def requests(self, method):
        return [request for name, request in self.calls if name == method]

    def sent(self, name):
        registered = self.requests("RegisterResource") + self.requests("ReadResource")
        [request] = [request for request in registered if request.name == name]
        return request

    def inputs(self, name):
        return decode_struct(self.sent(name).object)

    @property
    def exports(self):
        return decode_struct(self.requests("RegisterResourceOutputs")[-1].outputs)

    @property
    def warnings(self):
        return [log.message for log in self.requests("Log") if log.severity == pb.WARNING]


def run(program, answers=None, outputs=None, **settings):
    """The recording of a program that succeeds."""
    recording = Recording(program, answers, outputs, settings)
    assert recording.errors == [], recording.errors
    assert recording.requests("SignalAndWaitForShutdown")
    return recording


def error_of(program, answers=None, outputs=None, **settings):
    """The one error of a program that fails."""
    recording = Recording(program, answers, outputs, settings)
    assert not recording.requests("SignalAndWaitForShutdown")
    [error] = recording.errors
    return error


def value_of(make, **how):
    """What an Output, which `make` builds inside a run, is exported as."""
    return run(lambda: pulumi.export("it", make()), **how).exports.get("it")
