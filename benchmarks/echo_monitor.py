"""A monitor that runs the stack transforms and echoes each resource's inputs."""

import functools

from pulumi_like._protocol import pb
from pulumi_like._transport import grpc_io

_FEATURES = [
    value
    for name, value in vars(pb).items()
    if name.startswith("RESOURCE_MONITOR_FEATURE_") and type(value) is int
]


class EchoMonitor:
    def __init__(self, on_finish):
        self.registered = 0
        self.tagged = 0
        self.exports = {}
        self.errors = []
        self._on_finish = on_finish
        self._transforms = []
        self._channel = functools.cache(grpc_io.channel)

    async def start(self):
        """Returns the server and its address."""
        monitor = {
            "GetDeploymentInfo": lambda _: pb.DeploymentInfo(supportedFeatures=_FEATURES),
            "SupportsFeature": lambda _: pb.SupportsFeatureResponse(hasSupport=True),
            "RegisterResource": self._register,
            "Invoke": lambda request: pb.ResourceInvokeResponse(**{"return": request.args}),
            "RegisterStackTransform": _answering(self._transforms.append),
            "RegisterResourceOutputs": _answering(lambda r: self.exports.update(r.outputs.fields)),
            "SignalAndWaitForShutdown": _answering(lambda _: self._on_finish()),
        }
        server, port = await grpc_io.serve(
            {
                "ResourceMonitor": (pb.SERVICES["ResourceMonitor"], monitor),
                "Engine": (pb.SERVICES["Engine"], {"Log": _answering(self._log)}),
            }
        )
        return server, f"127.0.0.1:{port}"

    def _log(self, request):
        if request.severity == pb.ERROR:
            self.errors.append(request.message)

    async def _register(self, request):
        properties = request.object
        for callback in self._transforms:
            asked = pb.TransformRequest(
                type=request.type,
                name=request.name,
                custom=request.custom,
                parent=request.parent,
                properties=properties,
                options=pb.TransformResourceOptions(depends_on=request.dependencies),
            )
            call = pb.CallbackInvokeRequest(token=callback.token, request=asked.SerializeToString())
            invoke = self._channel(callback.target).unary_unary("/pulumirpc.Callbacks/Invoke")
            answer = pb.CallbackInvokeResponse.FromString(await invoke(call.SerializeToString()))
            properties = pb.TransformResponse.FromString(answer.response).properties
        self.registered += request.custom
        tags = properties.fields.get("tags")
        self.tagged += tags is not None and "audited" in tags.struct_value.fields
        return pb.RegisterResourceResponse(
            urn=f"urn:pulumi:dev::bench::{request.type}::{request.name}",
            id=f"{request.name}-id" if request.custom else "",
            object=properties,
        )


def _answering(action):
    def handle(request):
        action(request)
        return pb.Empty()

    return handle
