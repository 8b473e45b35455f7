"""Seeded random traffic, sent with no SDK in between.

The SDK settles providers and dependencies itself, which hides some of the engine's rules from
programs. These requests leave everything to the monitor, and their transforms do careless things.
"""

import asyncio
import random
import re

from google.protobuf.json_format import MessageToDict

from pulumi_like._protocol import codec, pb
from pulumi_like._protocol.values import UNKNOWN, OutputValue, Secret, unwrap
from pulumi_like._runtime.connection import RpcError

TYPES = {
    "custom": "echo:index:Thing",
    "component": "my:index:Component",
    "remote": "echo:index:Group",
    "provider": "pulumi:providers:echo",
}
ACCEPTS = {"acceptSecrets": True, "acceptResources": True}


class Player:
    """Plays scripts on a connection, and notes all that the other end sends back."""

    def __init__(self, connection, preview):
        self.connection, self.preview = connection, preview
        self.heard = {}
        self.scripts = {}

    async def ask(self, method, request):
        answer = asyncio.get_running_loop().create_future()
        self.connection.send(method, request, answer.set_result)
        if isinstance(await answer, Exception):
            raise answer.result()
        return answer.result()

    async def play(self, project, stack, seeds):
        self.target = await self.connection.serve_callbacks(self.transform)
        root = pb.RegisterResourceRequest(type="pulumi:pulumi:Stack", name=f"{project}-{stack}")
        self.root = (await self.ask("RegisterResource", root)).urn
        for token in ("stack-1", "stack-2"):
            await self.ask("RegisterStackTransform", self.callback(token))
        await self.ask("RegisterStackInvokeTransform", self.callback("invoke"))
        self.scripts = {f"s{seed}": Script(self, seed) for seed in seeds}
        await asyncio.gather(*(script.play() for script in self.scripts.values()))

    def callback(self, token):
        return pb.Callback(target=self.target, token=token)

    def note(self, subject, label, value):
        self.heard.setdefault(subject, []).append((label, value))

    async def transform(self, token, data):
        if token == "invoke":
            sent = pb.TransformInvokeRequest.FromString(data)
            self.note(sent.args["name"], token, described(sent.args, sent.options))
            reply = pb.TransformInvokeResponse(args=sent.args)
            reply.args["transformed"] = True
            return reply.SerializeToString()
        sent = pb.TransformRequest.FromString(data)
        self.note(sent.name, token, described(sent.properties, sent.options))
        return self.scripts[sent.name.partition("-")[0]].transform(token, sent).SerializeToString()


def described(struct, options=None):
    """Values and options, without providers' random IDs or any order that means nothing."""

    def settled(value):
        if isinstance(value, OutputValue):
            return "output", settled(value.value), value.secret, sorted(value.dependencies)
        if isinstance(value, Secret):
            return "secret", settled(value.value)
        if isinstance(value, dict):
            return {key: settled(item) for key, item in value.items() if item != {}}
        if isinstance(value, str) and "pulumi:providers:" in value:
            return re.sub(r"(pulumi:providers:\w+::[^:]+)::.*", r"\1", value)
        return list(map(settled, value)) if isinstance(value, list) else value

    shown = MessageToDict(options) if options else {}
    shown["dependsOn"] = sorted(set(shown.get("dependsOn", [])))
    return settled(codec.decode_struct(struct)), settled(shown)


class Script:
    def __init__(self, player, seed):
        self.player, self.prefix, self.random = player, f"s{seed}", random.Random(seed)
        self.parents, self.urns, self.providers = [player.root], [], []
        self.refused = set()

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, urns):
        return self.random.sample(urns, min(len(urns), self.random.randint(0, 2)))

    async def play(self):
        for number in range(9):
            step = self.random.choice([self.register] * 6 + [self.read, self.invoke])
            await step(f"{self.prefix}-{number}")

    def value(self):
        plain = self.random.choice(["text", 7, True, ["a", 1], {"k": "v"}])
        urns = tuple(self.some(self.urns))
        choices = [plain, plain, Secret(plain), {"in": [Secret(plain)]}]
        choices += [OutputValue(plain, self.chance(0.5), urns), {"in": OutputValue(1, False, urns)}]
        return self.random.choice(choices + [UNKNOWN, [UNKNOWN]] * self.player.preview)

    def request(self, name):
        kind = self.random.choice(["custom"] * 3 + ["component"] * 2 + ["provider", "remote"])
        request = pb.RegisterResourceRequest(
            type=TYPES[kind],
            name=name,
            custom=kind in ("custom", "provider"),
            remote=kind == "remote",
            parent=self.random.choice(self.parents),
            dependencies=self.some(self.urns),
            supportsPartialValues=True,
            aliasSpecs=True,
            **ACCEPTS,
        )
        region = UNKNOWN if self.player.preview and self.chance(0.3) else name
        inputs = {"region": region} if kind == "provider" else {k: self.value() for k in "ab"}
        codec.encode_struct(inputs, request.object)
        if self.chance(0.2):
            request.uses_output_values = True
        elif self.chance(0.7):
            for key in inputs:
                request.propertyDependencies[key].urns.extend(self.some(self.urns))
        self.add_options(request, kind)
        return request

    def add_options(self, request, kind):
        for flag in ("protect", "retainOnDelete"):
            if self.chance(0.3):
                setattr(request, flag, self.chance(0.7))
        if self.urns and self.chance(0.15):
            request.deletedWith = self.random.choice(self.urns)
        if self.providers and kind != "provider" and self.chance(0.25):
            request.provider = self.random.choice(self.providers)
        if self.providers and kind != "provider" and self.chance(0.4):
            request.providers["echo"] = self.random.choice(self.providers)
        if kind != "component" and self.chance(0.3):
            request.version = "1.0.0"
        if kind == "custom" and self.chance(0.3):
            request.additionalSecretOutputs.extend(self.some(["a", "b", "missing"]))
            request.ignoreChanges.append("b")
            request.customTimeouts.create = "5m"
            request.deleteBeforeReplaceDefined = True
        for number in range(self.random.choice([0, 0, 1, 2])):
            request.transforms.append(self.player.callback(f"{request.name}-own-{number}"))

    async def register(self, name):
        request = self.request(name)
        try:
            response = await self.player.ask("RegisterResource", request)
        except RpcError as error:
            self.player.note(name, "refused", (error.code, error.details))
            request.transforms.append(self.player.callback("identity"))
            response = await self.player.ask("RegisterResource", request)
        if request.type.startswith("pulumi:providers:"):
            self.providers.append(f"{response.urn}::{response.id}")
        else:
            answer = response.urn, response.id, response.unknown, described(response.object)
            self.player.note(name, "response", answer)
            self.parents.append(response.urn)
            self.urns.append(response.urn)

    async def read(self, name):
        request = pb.ReadResourceRequest(
            type="echo:index:Thing",
            name=name,
            id="existing",
            parent=self.random.choice(self.parents),
            dependencies=self.some(self.urns),
            **ACCEPTS,
        )
        response = await self.player.ask("ReadResource", request)
        answer = response.urn, response.unknown, described(response.properties)
        self.player.note(name, "read", answer)
        self.parents.append(response.urn)

    async def invoke(self, name):
        request = pb.ResourceInvokeRequest(
            tok="echo:index:echo",
            parent=self.random.choice(self.parents),
            dependsOn=self.some(self.urns),
            accept_output_values=self.chance(0.5),
        )
        codec.encode_struct({"name": name, "a": self.value()}, request.args)
        response = await self.player.ask("Invoke", request)
        self.player.note(name, "result", (response.unknown, described(getattr(response, "return"))))

    def transform(self, token, sent):
        dice, reply = random.Random(f"{token} {sent.name}"), pb.TransformResponse()
        may_refuse = token == "stack-1" and not sent.name.endswith("child")
        if may_refuse and dice.random() < 0.1 and sent.name not in self.refused:
            self.refused.add(sent.name)
            raise RpcError("ABORTED", "try again")
        if token == "identity" or sent.type.startswith("pulumi:providers:"):
            return reply
        earlier = dice.choice(self.urns) if self.urns else None
        if dice.random() < 0.6:
            values = codec.decode_struct(sent.properties)
            values = unwrap(values) if dice.random() < 0.2 else values
            values["trace"] = [*unwrap(values.get("trace", [])), token]
            if earlier and dice.random() < 0.4:
                values[dice.choice("bc")] = OutputValue("added", dice.random() < 0.5, (earlier,))
            codec.encode_struct(values, reply.properties)
        if dice.random() < 0.5:
            reply.options.SetInParent()
            if dice.random() < 0.8:
                reply.options.CopyFrom(sent.options)
            if dice.random() < 0.4:
                reply.options.protect = dice.random() < 0.5
            if earlier and dice.random() < 0.5:
                reply.options.depends_on.append(earlier)
            if self.providers and dice.random() < 0.2:
                reply.options.provider = dice.choice(self.providers)
        return reply
