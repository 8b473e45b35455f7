"""The record of which transform changed what."""

import pulumi_like as pulumi
from pulumi_like import testing, transforms
from pulumi_like._monitor.clouds.mocks import MockTables
from pulumi_like._monitor.embedded import run_embedded
from pulumi_like._sdk.running.settings import Settings
from tests.transforms.helpers import thing


def test_each_change_has_its_transform_line_path_and_values():
    lines = []

    def program():
        base = thing("base")

        def resize(args):
            args.props["size"] = 2
            args.props["same"] = "x"
            args.props["tags"]["a.b"] = base.id
            del args.props["gone"]

        lines.append(resize.__code__.co_firstlineno)
        pulumi.register_stack_transform(resize)
        transforms.protect("*:Later")
        inputs = {"size": 1, "same": "x", "gone": [1], "tags": {}}
        pulumi.CustomResource("echo:index:Later", "t", inputs)

    stack = testing.run(program)
    changes = stack.one(name="t").changes
    assert [(c.transform, c.kind, c.path, c.before, c.after) for c in changes] == [
        ("resize", "property", "gone", [1], None),
        ("resize", "property", "size", 1, 2),
        ("resize", "property", 'tags["a.b"]', None, "base-id"),
        ("resize", "option", "depends_on", None, [stack.one(name="base").urn]),
        ("protect", "option", "protect", None, True),
    ]
    assert changes[0].source.endswith(f"test_explain.py:{lines[0]}")
    assert changes[-1].source.endswith(f"test_explain.py:{lines[0] + 8}")


def test_secrets_stay_masked_and_so_do_the_keys_inside_them():
    def program():
        @pulumi.transform
        def edit(r):
            r.props.password = "public"
            r.props.extra = {"token": pulumi.Output.secret("hunter3")}
            r.props.tags["hidden-key"] = "hidden-value"
            r.props.tags["hidden-too"] = "hidden-value"
            r.opts.replacement_trigger = pulumi.Output.secret("hunter4")

        secret = pulumi.Output.secret
        thing("t", tags=secret({"k": "hunter1"}), password=secret("hunter2"))

    changes = testing.run(program).one(name="t").changes
    assert [(c.path, c.before, c.after) for c in changes] == [
        ("password", "[secret]", "[secret]"),
        ("tags", "[secret]", "[secret]"),
        ("extra", None, {"token": "[secret]"}),
        ("replacement_trigger", None, "[secret]"),
    ]


def test_a_value_merged_into_one_secret_map_is_still_shown_on_other_resources():
    def program():
        pulumi.transform(lambda r: r.set("tags.team", "payments"))
        pulumi.transform(lambda r: r.set("seen", r.has("tags")))
        thing("secret", tags=pulumi.Output.secret({"k": "hunter2"}))
        thing("plain", tags={})

    assert testing.run(program).one(name="plain").changes[0].after == "payments"


def test_transforms_without_effect_are_pointed_out_only_on_request_and_fail_nothing():
    def program():
        transforms.protect("echo:index:Thnig")
        transforms.reject("too big", "echo:*", when=lambda r: False)
        pulumi.register_stack_transform(lambda args: None)
        thing("t")

    assert testing.run(program).logs == []
    settings = Settings(project="p", stack="s", strict=True, explain=True, log_idle=True)
    unmatched, idle = run_embedded(program, settings, MockTables()).logs
    assert unmatched.severity == "warning"
    assert unmatched.message.endswith(
        "the transform protect matched no resource (it selects echo:index:Thnig); "
        "did you mean 'echo:index:Thing'?"
    )
    assert (idle.severity, idle.message.endswith("<lambda> changed no resource")) == ("info", True)
