"""Every resource option, with components, providers, aliases and legacy transformations."""

import pulumi
from pulumi import Alias, ResourceOptions


class Thing(pulumi.CustomResource):
    def __init__(self, name, props=None, kind="test:index:Thing", **opts):
        super().__init__(kind, name, {"size": None, **(props or {})}, ResourceOptions(**opts))


class Group(pulumi.ComponentResource):
    def __init__(self, name, props=None, **opts):
        super().__init__("shop:index:Group", name, props, ResourceOptions(**opts))
        self.member = Thing(f"{name}-member", parent=self)
        self.register_outputs({"size": self.member.size, "member": self.member, "none": None})


class Remote(pulumi.ComponentResource):
    def __init__(self, name, props=None, **opts):
        props = {"child": None, **(props or {})}
        super().__init__("test:index:Remote", name, props, ResourceOptions(**opts), remote=True)


class Provider(pulumi.ProviderResource):
    def __init__(self, package, name, **opts):
        super().__init__(package, name, {"region": name}, ResourceOptions(**opts))


base, other = Thing("base"), Thing("other")
east, west = Provider("test", "east"), Provider("test", "west", version="1.2.3")
foreign = Provider("foreign", "foreign", env_var_mappings={"MY_TOKEN": "TOKEN"})

Thing(
    "everything",
    protect=True,
    delete_before_replace=True,
    ignore_changes=["a_b", "tags.c"],
    replace_on_changes=["*"],
    additional_secret_outputs=["size"],
    hide_diffs=["a"],
    version="2.0.0",
    plugin_download_url="github://api.example/x",
    custom_timeouts=pulumi.CustomTimeouts(create="5m", delete="1h"),
    retain_on_delete=True,
    deleted_with=base,
    replace_with=[base, other],
    replacement_trigger={"size": other.size},
    import_="existing",
)
Thing("falses", protect=False, delete_before_replace=False, retain_on_delete=False)
Thing("timeouts-dict", custom_timeouts={"update": "2m"})
Thing("trigger-secret", replacement_trigger=pulumi.Output.secret("v1"))
Thing("trigger-false", replacement_trigger=False)
guarded = Group("guarded", protect=True, retain_on_delete=True, deleted_with=base)
Thing("unguarded", parent=guarded, protect=False)

# Dependencies
group = Group("group", {"size": base.size, "plain": 1, "thing": other})
nested = Group("nested", parent=group)
Thing("grandchild", parent=nested.member)
remote = Remote("remote", {"size": base.size, "thing": other, "deep": {"a": [other.size, 1]}})
Remote("remote-secret", {"a": pulumi.Output.secret(base.size), "b": pulumi.Output.from_input(1)})
Thing("on-one", depends_on=base)
Thing("on-component", depends_on=[group])
Thing("on-remote", depends_on=[remote])
Thing("on-outputs", depends_on=[base.urn.apply(lambda _: other)])
Thing("on-output-list", depends_on=base.urn.apply(lambda _: [other, nested]))
Thing("on-unknown", depends_on=base.size.apply(lambda _: [other]))
Thing("on-component-urn", {"a": group.urn, "b": group, "c": remote.child, "d": remote})
Group("component-on", depends_on=[base])
base.size.apply(lambda size: Thing("inside-apply"))

# Providers
Thing("explicit", provider=east)
Thing("wrong-package", provider=foreign)
Thing("from-list", providers=[foreign, west])
Thing("both", provider=east, providers=[west])
by_list = Group("by-list", providers=[east, foreign])
by_map = Group("by-map", providers={"test": west})
by_single = Group("by-single", provider=foreign)
Group("overriding", parent=by_list, provider=west)
Group("inheriting", parent=by_list)
Thing("foreign-child", kind="foreign:index:Thing", parent=by_list.member)
Thing("custom-parent", parent=Thing("parent-with-provider", provider=east))
Thing("through-foreign", parent=Thing("f", kind="foreign:index:Thing", provider=foreign))
Remote("remote-inheriting", parent=by_list)
Remote("remote-explicit", provider=west, providers=[foreign])
Remote("remote-foreign", provider=foreign)
Provider("test", "provider-in-component", parent=by_list)
pulumi.export("get_provider", by_list.get_provider("test:index:Thing").urn)

# Aliases
renamed = Group("renamed", aliases=[Alias(name="old")])
Thing(
    "aliased",
    parent=renamed,
    aliases=[
        "urn:pulumi:dev::shop::test:index:Thing::older",
        Alias(),
        Alias(type_="test:old:Thing", stack="s", project="p"),
        Alias(parent=None),
        Alias(parent=pulumi.ROOT_STACK_RESOURCE),
        Alias(parent=group),
        Alias(parent=group.urn),
        other.urn.apply(lambda _: Alias(name="from-output")),
    ],
)
pulumi.export("urns", [pulumi.create_urn("n", "a:b:C"), pulumi.create_urn("n", "a:b:C", nested)])

# Reading and attaching
read = Thing("read", {"filter": base.size}, id="abc", provider=east, depends_on=[other])
Thing("read-unknown", id=base.id, parent=by_map, additional_secret_outputs=["size"])
Thing("child-of-read", {"size": read.size}, parent=read)
pulumi.export("read", [read.id, read.size])
pulumi.export("attached", base.urn.apply(lambda urn: Thing("base", urn=urn).size))

# Merging
one = ResourceOptions(
    depends_on=base,
    protect=True,
    ignore_changes=["a"],
    aliases=[Alias(name="one")],
    providers=[east],
    custom_timeouts=pulumi.CustomTimeouts(create="1m"),
    version="1.0.0",
    retain_on_delete=True,
)
two = ResourceOptions(
    depends_on=[other],
    protect=False,
    ignore_changes=["a", "b"],
    aliases=[Alias(name="two")],
    provider=foreign,
    custom_timeouts=pulumi.CustomTimeouts(delete="2m"),
)
for name, merged in {
    "forward": ResourceOptions.merge(one, two),
    "backward": two.merge(one),
    "left": ResourceOptions.merge(one, None),
    "right": ResourceOptions.merge(None, two),
}.items():
    pulumi.CustomResource("test:index:Thing", f"merged-{name}", {}, merged)
    pulumi.ComponentResource("shop:index:Group", f"merged-{name}", None, merged)
    pulumi.export(f"merged-{name}", [merged.provider is None, type(merged.providers).__name__])


# Legacy transformations
def stamp(label):
    def transformation(args):
        if args.type_ != "test:index:Thing":
            return None
        props = {**args.props, "order": [*args.props.get("order", []), label]}
        opts = ResourceOptions.merge(args.opts, ResourceOptions(ignore_changes=[label]))
        return pulumi.ResourceTransformationResult(props, opts)

    return transformation


pulumi.runtime.register_stack_transformation(stamp("stack"))
outer = Group("outer", transformations=[stamp("outer")])
Thing("stamped", parent=outer, transformations=[stamp("own-1"), stamp("own-2")])
Thing("stamped-under-earlier-parent", parent=group)

# Hooks
audit = pulumi.ResourceHook("audit", lambda args: None, pulumi.ResourceHookOptions(on_dry_run=True))
retry = pulumi.ErrorHook("retry", lambda args: False)
Thing(
    "hooked",
    hooks=pulumi.ResourceHookBinding(before_create=[audit], after_delete=[audit], on_error=[retry]),
)

network = pulumi.StackReference("acme/network/dev")
named = pulumi.StackReference("named", stack_name="acme/data/dev")
Thing("referring", {"vpc": network.get_output("vpcId"), "key": named.require_output("key")})
pulumi.export("reference", [network.get_output("missing"), network.outputs, network.name])
pulumi.export("stash", pulumi.Stash("stash", input={"a_b": base.size}).output)
pulumi.export("component", nested)
pulumi.export("names", [nested.pulumi_resource_name, nested.pulumi_resource_type])
pulumi.require_pulumi_version(">=3.0.0")
