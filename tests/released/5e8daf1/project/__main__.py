"""The program that the samples beside this folder were made from. Do not change what it does."""

import pulumi
from pulumi import UNKNOWN, ComponentResource, Output, dynamic, get_stack

import pulumi_like
from pulumi_like import log
from pulumi_like.compat.runtime import rpc


@pulumi.input_type
class NoteArgs:
    key: pulumi.Input[str]
    first_line: pulumi.Input[str] = pulumi.property("firstLine", default="none")


class Undecorated:
    line = pulumi.property("line")


def make_provider(say):
    class Notes(dynamic.ResourceProvider):
        serialize_as_secret_always = False

        def __init__(self):
            self.config = pulumi.Config("app")
            self.options = pulumi.ResourceOptions(
                protect=True,
                aliases=[pulumi.Alias(name="old")],
                custom_timeouts=pulumi.CustomTimeouts(create="5m"),
            )
            self.page = pulumi.StringAsset("<p>hi</p>")
            self.greeting = Output.from_input("hello")
            self.constants = UNKNOWN, pulumi.MISSING
            self.classes = ComponentResource, Output, pulumi.RunError, dynamic.Config, Undecorated
            self.functions = get_stack, Output.concat, self.config.full_key
            self.modules = pulumi, pulumi.runtime, pulumi_like, log, rpc

        def create(self, props):
            return dynamic.CreateResult(props["key"], props)

        def update(self, id, olds, news):
            raise AssertionError("nothing has changed")

        def delete(self, id, props):
            say("deleting")
            args = NoteArgs(key=id)
            words = args.key, args.first_line, args == NoteArgs(id), self.config.full_key("a")
            with open("calls.log", "a") as file:
                print(*words, self.greeting.get(), self.constants[0] == UNKNOWN, file=file)

    return Notes()


if get_stack() == "dev":
    dynamic.Resource(make_provider(log.info), "note", {"key": "n1"})
else:
    role = pulumi.CustomResource("echo:index:Role", "ingest", {})
    queue = pulumi.CustomResource("echo:index:Queue", "ingest", {})
    pulumi.CustomResource(
        "echo:index:Thing",
        "server",
        {
            "role": role.id,
            "queue": queue.id,
            "page": pulumi.FileAsset("index.html"),
            "password": Output.secret("hunter2"),
        },
    )
    pulumi.export("queue", queue.id)
