"""The component provider that the suite's `provider-` tests of resources and options call."""

from dataclasses import dataclass

from pulumi_like import ComponentResource, CustomResource, Input, Output, ResourceOptions, provider


@dataclass
class SimpleArgs:
    value: Input[bool]


class Simple(ComponentResource):
    value: Output[bool]

    def __init__(self, name: str, args: SimpleArgs, opts: ResourceOptions | None = None):
        super().__init__("conformance-component:index:Simple", name, args, opts)
        self.value = Output.from_input(args.value)
        CustomResource(
            "simple:index:Resource",
            f"{name}-child",
            {"value": self.value.apply(lambda value: not value)},
            ResourceOptions(parent=self, version="2.0.0"),
        )


provider.serve(provider.Provider("conformance-component", version="22.0.0", components=[Simple]))
