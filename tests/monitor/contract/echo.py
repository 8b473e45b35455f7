"""The echo provider's answers, for the embedded monitor."""

from pulumi_like._monitor.clouds.plugins import Plugins
from pulumi_like._monitor.engine.cloud import Cloud, ProviderAnswer
from pulumi_like._monitor.engine.monitor import Monitor
from pulumi_like._protocol import codec, pb, pb_provider
from pulumi_like._protocol.values import UNKNOWN, Secret


def computed(name, preview):
    if preview:
        return {"arn": UNKNOWN, "token": Secret(UNKNOWN)}
    return {"arn": f"arn:echo:{name}", "token": Secret(f"token-{name}")}


class EchoCloud(Cloud):
    def __init__(self, settings):
        self.preview = settings.dry_run
        self.monitor = Monitor(settings, self)
        self.plugins = Plugins(self.monitor.deployment, [lambda: Groups(self.monitor.handle)])

    async def create(self, resource):
        outputs = computed(resource.name, self.preview) if resource.kind == "custom" else {}
        return ProviderAnswer(outputs=outputs, echo=True)

    async def read(self, resource):
        return ProviderAnswer(outputs={"value": "found"})

    async def invoke(self, request):
        return request.args

    def constructs(self, resource):
        return True

    async def construct(self, resource):
        return await self.plugins.construct(resource)


class Groups:
    """A plugin with the remote component Group, which passes its inputs on to one child."""

    name = "echo"

    def __init__(self, ask):
        self.ask = ask
        self.handlers = {
            "Configure": lambda _: pb_provider.ConfigureResponse(),
            "Construct": self.construct,
        }

    async def construct(self, sent):
        shared = ["type", "name", "parent", "providers", "dependencies", "deletedWith"]
        shared += [flag for flag in ("protect", "retainOnDelete") if sent.HasField(flag)]
        request = pb.RegisterResourceRequest(
            object=sent.inputs, **{name: getattr(sent, name) for name in shared}
        )
        urn = (await self.ask("RegisterResource", request)).urn

        request = pb.RegisterResourceRequest(
            type="echo:index:Thing",
            name=f"{sent.name}-child",
            parent=urn,
            custom=True,
            object=sent.inputs,
        )
        for key in sent.inputs.fields:
            request.propertyDependencies[key].urns.extend(sent.inputDependencies[key].urns)
            request.dependencies.extend(sent.inputDependencies[key].urns)
        child = await self.ask("RegisterResource", request)

        made, state = codec.decode_struct(child.object), pb.Struct()
        codec.encode_struct({"value": made.get("value"), "childArn": made.get("arn")}, state)
        outputs = pb.RegisterResourceOutputsRequest(urn=urn, outputs=state)
        await self.ask("RegisterResourceOutputs", outputs)
        on_child = {key: {"urns": [child.urn]} for key in state.fields}
        return pb_provider.ConstructResponse(urn=urn, state=state, stateDependencies=on_child)
