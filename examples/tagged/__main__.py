"""One stack transform tags every resource, however deep in a component it is declared.

The resources are Stashes, which are built into the engine, so no provider or cloud is needed.
"""

import pulumi_like as pulumi

config = pulumi.Config()
TAGS = {"team": config.require("team"), "stack": pulumi.get_stack()}


def add_tags(args: pulumi.ResourceTransformArgs) -> pulumi.ResourceTransformResult | None:
    if not args.custom:
        return None
    # A Stash has one property, `input`. A resource's own tags win.
    record = args.props["input"]
    tagged = {**record, "tags": {**TAGS, **record.get("tags", {})}}
    return pulumi.ResourceTransformResult({"input": tagged}, args.opts)


pulumi.runtime.register_resource_transform(add_tags)


class Service(pulumi.ComponentResource):
    """Some servers. It knows nothing of tags."""

    def __init__(self, name: str, replicas: int) -> None:
        super().__init__("example:index:Service", name)
        inside = pulumi.ResourceOptions(parent=self)
        for index in range(replicas):
            pulumi.Stash(f"{name}-{index}", input={"port": 8080 + index}, opts=inside)
        self.register_outputs({})


password = pulumi.Output.secret("correct-horse-battery-staple")
database = pulumi.Stash("database", input={"password": password, "tags": {"team": "data"}})
Service("web", replicas=config.require_int("replicas"))

pulumi.export("tags", TAGS)
pulumi.export("password", password)
