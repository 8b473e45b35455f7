"""Written cases. This file is a project's program, and runs on either monitor."""

import pulumi_like as pulumi
from pulumi_like import ResourceOptions as Options

config = pulumi.Config()
heard = []


def thing(name, inputs=None, **options):
    inputs = {"arn": None, "token": None, **(inputs or {})}
    return pulumi.CustomResource("echo:index:Thing", name, inputs, Options(**options))


def box(name, **options):
    return pulumi.ComponentResource("test:index:Box", name, None, Options(**options))


def mark(label):
    def transform(args):
        if args.type_ == "echo:index:Thing":
            args.props["trace"] = [*args.props.get("trace", []), label]

    return transform


def mark_invoke(args):
    return pulumi.InvokeTransformResult({**args.args, "marked": True}, args.opts)


pulumi.runtime.register_resource_transform(mark("stack 1"))
pulumi.runtime.register_resource_transform(mark("stack 2"))
pulumi.runtime.register_invoke_transform(mark_invoke)

# Transforms: own, then nearest ancestor to farthest, then the stack's.
outer = box("outer", transforms=[mark("outer 1"), mark("outer 2")], protect=True)
inner = box("inner", parent=outer, transforms=[mark("inner")], retain_on_delete=True)
leaf = thing("leaf", parent=inner, transforms=[mark("own")])
thing("unprotected", parent=inner, protect=False)

# A read is not transformed, but its children are, by its ancestors.
found = thing("found", id="existing", parent=inner)
thing("under-a-read", parent=found)

# Providers: explicit, from a component, from a custom parent, and one default for each version.
east = pulumi.ProviderResource("echo", "east", {"region": "east"}, Options(version="1.0.0"))
regional = box("regional", providers=[east])
in_east = thing("in-east", parent=box("nested", parent=regional))
thing("under-a-custom", parent=in_east)
thing("versioned", version="1.0.0")
thing("downloaded", version="1.0.0", plugin_download_url="file:///plugins/my echo")
thing("a::name::with::colons")

# Secrets: from config, from a provider, by option, and inside a structure.
thing("secret-config", {"value": config.require_secret("password")})
thing("secret-output", {"value": leaf.token, "tags": {"token": leaf.token, "plain": "x"}})
hidden = thing("made-secret", additional_secret_outputs=["arn"])
thing("uses-made-secret", {"value": hidden.arn.apply(len)})

# Dependencies: on a component's children, through values, and through a reference.
thing("after-a-component", depends_on=[regional])
thing("through-values", {"value": leaf.arn, "tags": {"id": in_east.id}})
thing("by-reference", {"value": leaf})
thing("other-options", deleted_with=leaf, replace_with=[in_east], hide_diffs=["tags"])

pulumi.Stash("stash", input={"port": config.require_int("port")})

before = pulumi.ResourceHook("before", lambda args: heard.append(f"before {args.name}"))
after = pulumi.ResourceHook("after", lambda args: heard.append(f"after {args.id}"))
hooks = pulumi.ResourceHookBinding(before_create=[before], after_create=[after])
thing("hooked", hooks=hooks).urn.apply(lambda _: thing("heard", {"value": heard[:1]}))

pulumi.export("invoked", pulumi.runtime.invoke("echo:index:echo", {"value": 5432}).value)
pulumi.export("token", leaf.token)
