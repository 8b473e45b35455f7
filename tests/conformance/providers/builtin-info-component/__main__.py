"""The component provider that the suite asks what it was told about the stack."""

import pulumi_like as pulumi
from pulumi_like import provider


class BuiltinInfo(pulumi.ComponentResource):
    organization: pulumi.Output[str]
    project: pulumi.Output[str]
    stack: pulumi.Output[str]

    def __init__(self, name: str, opts: pulumi.ResourceOptions | None = None):
        super().__init__("builtin-info-component:index:BuiltinInfo", name, None, opts)
        self.organization = pulumi.Output.from_input(pulumi.get_organization())
        self.project = pulumi.Output.from_input(pulumi.get_project())
        self.stack = pulumi.Output.from_input(pulumi.get_stack())


provider.serve(
    provider.Provider("builtin-info-component", version="37.0.0", components=[BuiltinInfo])
)
