"""A resource monitor that records every request and answers the same way each time.

It is built on the official package's protocol classes and shares no code with pulumi_like, so it
cannot share a misreading with the SDK that it judges. It runs in a process of its own:

    python -m tests.compat.differential.recorder official|ours|launcher PROGRAM...

prints `{program: {"preview": recording, "update": recording}}` as JSON.
"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
from google.protobuf.empty_pb2 import Empty
from google.protobuf.json_format import MessageToDict
from pulumi.runtime import proto
from pulumi.runtime.proto import callback_pb2, callback_pb2_grpc, engine_pb2_grpc, resource_pb2_grpc

from tests.compat.differential import answers
from tests.compat.differential.answers import SECRET, SIGNATURE, UNKNOWN, secret

OUTPUT_VALUE = "d0e6a833031e9bbcd3f4e8bde6ca49a4"
STACK_TYPE = "pulumi:pulumi:Stack"


def collapse(value):
    """A value as a provider would see it: output values become secrets and unknown markers."""
    if isinstance(value, list):
        return [collapse(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get(SIGNATURE) == OUTPUT_VALUE:
        inner = collapse(value.get("value", UNKNOWN))
        return secret(inner) if value.get("secret") else inner
    return {key: collapse(item) for key, item in value.items()}


def reveal(value):
    """A collapsed value without the wrappers of its secrets."""
    if isinstance(value, list):
        return [reveal(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get(SIGNATURE) == SECRET:
        return reveal(value["value"])
    return {key: reveal(item) for key, item in value.items()}


def output_values(value):
    """Every output value in a value."""
    if isinstance(value, dict) and value.get(SIGNATURE) == OUTPUT_VALUE:
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from output_values(item)


def inherit(result, args):
    """What the engine makes of a result for an SDK that accepts output values in it."""
    found = list(output_values(args))
    flags = {
        SIGNATURE: OUTPUT_VALUE,
        "secret": any(value.get("secret") for value in found),
        "dependencies": [urn for value in found for urn in value.get("dependencies", [])],
    }
    return {key: {**flags, "value": item} for key, item in result.items()}


def ask(callback, request, response):
    with grpc.insecure_channel(callback.target, [("grpc.enable_http_proxy", 0)]) as channel:
        call = callback_pb2.CallbackInvokeRequest(
            token=callback.token, request=request.SerializeToString()
        )
        return response.FromString(callback_pb2_grpc.CallbacksStub(channel).Invoke(call).response)


class Recorder(resource_pb2_grpc.ResourceMonitorServicer, engine_pb2_grpc.EngineServicer):
    """The monitor and engine of one run."""

    def __init__(self, preview):
        self.preview = preview
        self.requests = []
        self.logs = []
        self.states = {}
        self.transforms = {}
        self.stack_transforms = []
        self.invoke_transforms = []

    def record(self, method, request, **instead):
        self.requests.append({"method": method, **MessageToDict(request), **instead})

    def urn(self, request):
        parent_type = request.parent.split("::")[2] if request.parent else STACK_TYPE
        prefix = "" if parent_type == STACK_TYPE else parent_type + "$"
        return (
            f"urn:pulumi:{answers.STACK}::{answers.PROJECT}::{prefix}{request.type}::{request.name}"
        )

    def transform(self, urn, request):
        """Rewrite a registration by its own, its ancestors' and the stack's transforms."""
        self.transforms[urn] = [*request.transforms, *self.transforms.get(request.parent, [])]
        options = proto.TransformResourceOptions(ignore_changes=request.ignoreChanges)
        if request.HasField("protect"):
            options.protect = request.protect
        current = proto.TransformRequest(
            type=request.type,
            name=request.name,
            custom=request.custom,
            parent=request.parent,
            properties=request.object,
            options=options,
        )
        for callback in self.transforms[urn] + self.stack_transforms:
            reply = ask(callback, current, proto.TransformResponse)
            for field in ("properties", "options"):
                if reply.HasField(field):
                    getattr(current, field).CopyFrom(getattr(reply, field))
        if self.transforms[urn] or self.stack_transforms:
            request.object.Clear()
            request.object.update(collapse(MessageToDict(current.properties)))
            request.ignoreChanges[:] = list(current.options.ignore_changes)
            if current.options.protect:
                request.protect = True

    def RegisterResource(self, request, context):
        urn = self.urn(request)
        self.transform(urn, request)
        self.record("RegisterResource", request)
        response = proto.RegisterResourceResponse(urn=urn)
        state = {}
        if request.custom or request.remote:
            inputs = collapse(MessageToDict(request.object)) if request.custom else {}
            state = {key: value for key, value in inputs.items() if key not in answers.NOT_ECHOED}
            if not self.preview:
                state |= answers.outputs(request.type, request.name)
            for key in set(request.additionalSecretOutputs) & set(state):
                state[key] = secret(reveal(state[key]))
        if request.remote:
            state |= self.construct(urn, request)
            for key in state:
                response.propertyDependencies[key].urns.append(urn)
        if request.custom and not self.preview:
            response.id = request.importId or f"{request.name}-id"
        response.object.update(state)
        self.states[urn] = {"urn": urn, "id": response.id, "state": state}
        return response

    def construct(self, urn, request):
        """References to the children that a remote component's provider would have made."""
        references = {}
        for key, kind in answers.CHILDREN.get(request.type, {}).items():
            child = self.urn(
                proto.RegisterResourceRequest(parent=urn, type=kind, name=request.name)
            )
            state = {} if self.preview else answers.outputs(kind, request.name)
            id_ = "" if self.preview else f"{request.name}-{key}-id"
            self.states[child] = {"urn": child, "id": id_, "state": state}
            references[key] = {SIGNATURE: answers.REFERENCE, "urn": child, "id": id_}
        return references

    def ReadResource(self, request, context):
        self.record("ReadResource", request)
        response = proto.ReadResourceResponse(urn=self.urn(request), id=request.id)
        if request.id == UNKNOWN:
            response.unknown = True
        else:
            state = MessageToDict(request.properties) | answers.outputs(request.type, request.name)
            response.properties.update(state)
            self.states[response.urn] = {"urn": response.urn, "id": request.id, "state": state}
        return response

    def ExistsResource(self, request, context):
        self.record("ExistsResource", request)
        return proto.ExistsResourceResponse(
            exists=request.id.startswith("there"), unknown=request.id == UNKNOWN
        )

    def Invoke(self, request, context):
        for callback in self.invoke_transforms:
            asked = proto.TransformInvokeRequest(token=request.tok, args=request.args, options={})
            reply = ask(callback, asked, proto.TransformInvokeResponse)
            if reply.HasField("args"):
                request.args.CopyFrom(reply.args)
        sent = MessageToDict(request.args)
        args = reveal(collapse(sent))
        response = proto.ResourceInvokeResponse()
        # Only what a provider would receive is recorded. An SDK is free to skip the other two
        # requests, and what it makes of their answers shows in the requests that follow.
        if request.tok == "pulumi:pulumi:getResource":
            result = self.states[args["urn"]]
        elif any(self.awaits_creation(urn) for urn in request.dependsOn):
            return proto.ResourceInvokeResponse(unknown=True)
        else:
            self.record("Invoke", request, args=args)
            if request.tok in answers.FAILING:
                context.abort(grpc.StatusCode.UNKNOWN, "no such thing")
            result = answers.INVOKES[request.tok](args)
        getattr(response, "return").update(
            inherit(result, sent) if request.accept_output_values else result
        )
        return response

    def awaits_creation(self, urn):
        return self.preview and not self.states.get(urn, {}).get("id")

    def Call(self, request, context):
        self.record("Call", request)
        response = proto.CallResponse()
        getattr(response, "return").update(answers.CALLS[request.tok])
        return response

    def RegisterResourceOutputs(self, request, context):
        self.record("RegisterResourceOutputs", request)
        return Empty()

    def RegisterPackage(self, request, context):
        self.record("RegisterPackage", request)
        return proto.RegisterPackageResponse(ref=f"ref-{request.parameterization.name}")

    def RegisterResourceHook(self, request, context):
        self.record("RegisterResourceHook", request)
        return Empty()

    def RegisterErrorHook(self, request, context):
        self.record("RegisterErrorHook", request)
        return Empty()

    def RegisterStackTransform(self, request, context):
        self.stack_transforms.append(request)
        return Empty()

    def RegisterStackInvokeTransform(self, request, context):
        self.invoke_transforms.append(request)
        return Empty()

    def SignalAndWaitForShutdown(self, request, context):
        return Empty()

    def SupportsFeature(self, request, context):
        return proto.SupportsFeatureResponse(hasSupport=True)

    def GetDeploymentInfo(self, request, context):
        return proto.DeploymentInfo(supportedFeatures=proto.ResourceMonitorFeature.values())

    def RequirePulumiVersion(self, request, context):
        self.record("RequirePulumiVersion", request)
        return proto.RequirePulumiVersionResponse()

    def Log(self, request, context):
        if request.severity != proto.DEBUG:
            self.logs.append([proto.LogSeverity.Name(request.severity), request.message])
        return Empty()

    def SetRootResource(self, request, context):
        return proto.SetRootResourceResponse()


def record(worker, program, preview):
    """Have the worker run one program against a fresh recorder."""
    recorder = Recorder(preview)
    server = grpc.server(ThreadPoolExecutor(64))
    resource_pb2_grpc.add_ResourceMonitorServicer_to_server(recorder, server)
    engine_pb2_grpc.add_EngineServicer_to_server(recorder, server)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    try:
        print(json.dumps([program, address, preview]), file=worker.stdin, flush=True)
        errors = json.loads(worker.stdout.readline())
    finally:
        server.stop(None)
    return {"requests": recorder.requests, "logs": recorder.logs, "errors": errors}


def main(sdk, *programs):
    command = [sys.executable, "-m", "tests.compat.differential.worker", sdk]
    recordings = {}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as worker:
        for program in map(Path, programs):
            recordings[program.stem] = {
                mode: record(worker, str(program.resolve()), mode == "preview")
                for mode in ("preview", "update")
            }
    json.dump(recordings, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
