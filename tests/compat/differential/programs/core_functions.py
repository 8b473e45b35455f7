"""Invokes and calls in all their forms, packages, and the transforms that the engine runs."""

import pulumi
from pulumi import InvokeOptions, InvokeOutputOptions, Output, ResourceOptions, runtime

ECHO = "test:index:echo"


def thing(name, props=None, **opts):
    props = {"size": None, **(props or {})}
    return pulumi.CustomResource("test:index:Thing", name, props, ResourceOptions(**opts))


base = thing("base")
east = pulumi.ProviderResource("test", "east")
group = pulumi.ComponentResource("shop:index:Group", "group", {}, ResourceOptions(providers=[east]))
thing("member", parent=group)
remote = pulumi.ComponentResource(
    "test:index:Remote", "remote", {}, ResourceOptions(provider=east, version="1.0.0"), True
)
hidden = Output.secret("sesame")

blocking = {
    "plain": runtime.invoke(ECHO, {"a": "x", "none": None, "deep": {"snake_case": None}}).value,
    "secret_argument": Output.secret(runtime.invoke(ECHO, {"b": hidden}).value),
    "secret_result": Output.secret(runtime.invoke("test:index:token", {"blocking": True}).value),
    "output_argument": runtime.invoke(ECHO, {"c": base.urn}).value,
    "unknown_argument": runtime.invoke(ECHO, {"d": base.id}).value,
    "empty": runtime.invoke("test:index:nothing", {"blocking": True}).value,
    "provider": runtime.invoke(
        ECHO, {"e": "x"}, InvokeOptions(provider=east, version="1.0.0")
    ).value,
    "parent": runtime.invoke(ECHO, {"f": "x"}, InvokeOptions(parent=group)).value,
    "single": runtime.invoke_single(ECHO, {"g": "x"}),
}
pulumi.export("blocking", blocking)
try:
    runtime.invoke("test:index:fail", {})
except Exception as error:
    pulumi.export("caught", "no such thing" in str(error))

results = {
    "plain": runtime.invoke_output(ECHO, {"h": "x", "none": None}),
    "secret_argument": runtime.invoke_output(ECHO, {"i": {"deep": hidden}, "j": "x"}),
    "secret_result": runtime.invoke_output("test:index:token", {}),
    "output_argument": runtime.invoke_output(ECHO, {"k": base.urn}),
    "unknown_argument": runtime.invoke_output(ECHO, {"l": [base.id]}),
    "empty": runtime.invoke_output("test:index:nothing", {}),
    "depends_on": runtime.invoke_output(ECHO, {"m": "x"}, InvokeOutputOptions(depends_on=[base])),
    "on_component": runtime.invoke_output(
        ECHO, {"n": "x"}, InvokeOutputOptions(depends_on=[group])
    ),
    "single": runtime.invoke_output_single(ECHO, {"o": "x"}, InvokeOptions(parent=group)),
    "async": Output.from_input(runtime.invoke_async(ECHO, {"p": "x"})),
    "in_apply": base.id.apply(lambda id_: runtime.invoke(ECHO, {"q": id_}).value),
    "call": runtime.call(
        "test:index:Remote/describe",
        {"__self__": remote, "size": base.size, "secret": hidden, "none": None},
        res=remote,
    ),
}
thing("results", results)


async def package():
    return await runtime.register_package(
        base_provider_name="terraform-provider",
        base_provider_version="0.14.0",
        base_provider_download_url="",
        package_name="local",
        package_version="2.5.0",
        base64_parameter="e30=",
    )


for name in ("one", "two"):
    options = ResourceOptions(version="2.5.0")
    pulumi.CustomResource("local:index/file:File", name, {}, options, package_ref=package())
runtime.invoke(ECHO, {"r": "x"}, InvokeOptions(version="2.5.0"), package_ref=package())


def stamp(label):
    def transform(args):
        props = {**args.props, "order": [*args.props.get("order", []), label]}
        opts = ResourceOptions.merge(args.opts, ResourceOptions(protect=True))
        return pulumi.ResourceTransformResult(props, opts)

    return transform


def add_region(args):
    return pulumi.InvokeTransformResult({**args.args, "region": "east"}, args.opts)


outer = thing("outer", {"secret": hidden, "size": base.size}, transforms=[stamp("outer")])
thing("inner", parent=outer, transforms=[stamp("own-1"), stamp("own-2")])
