"""The program that the samples beside this folder were made from. Do not change what it does."""

import journal
import pulumi
from pulumi import dynamic

import pulumi_like


class Notes(dynamic.ResourceProvider):
    serialize_as_secret_always = False

    def __init__(self, greeting):
        self.greeting = greeting

    def create(self, props):
        return dynamic.CreateResult(props["key"], {**props, "line": f"{self.greeting} there"})

    def delete(self, id, props):
        journal.record("delete", id, props["line"], self.greeting)


@pulumi_like.transform("echo:*")
def tag(r):
    r.props["tags"] = {"team": "payments"}


site = pulumi.ComponentResource("shop:index:Site", "site")
if pulumi.get_stack() == "dev":
    note = dynamic.Resource(Notes("hello"), "note", {"key": "n1", "line": None})
    pulumi.export("line", note.line)
else:
    provider = pulumi.ProviderResource("echo", "west", {"region": "west"})
    disk = pulumi.CustomResource("echo:index:Thing", "disk", {"size": 1.5, "zones": ["a", "é"]})
    server = pulumi.CustomResource(
        "echo:index:Thing",
        "server",
        {
            "disk": disk.id,
            "owner": disk,
            "password": pulumi.Output.secret("hunter2"),
            "page": pulumi.StringAsset("<p>hi</p>"),
            "files": pulumi.AssetArchive({"a": pulumi.RemoteAsset("https://example.com/a")}),
        },
        pulumi.ResourceOptions(
            parent=site,
            provider=provider,
            protect=True,
            ignore_changes=["page"],
            aliases=[pulumi.Alias(name="old")],
            custom_timeouts=pulumi.CustomTimeouts(create="5m"),
        ),
    )
    pulumi.export("server", {"id": server.id, "password": server.password})
