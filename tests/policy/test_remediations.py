"""Transforms in a pack, on the real CLI."""

from pulumi_like._protocol.values import Secret
from tests.policy.helpers import levels, program, serving, verdicts

TAG = """
    @pulumi.transform(THING)
    def tag(r):
        "Things name their team."
        r.set("tags.team", "payments")
"""


def test_what_no_transform_changed_is_deployed_as_without_the_pack(project):
    program(
        project,
        """
        base = Thing("base", tags={"team": "payments"})
        value = {
            "secret": pulumi.Output.secret({"password": "hunter2-hunter2"}),
            "asset": pulumi.StringAsset("text"),
            "archive": pulumi.AssetArchive({"a": pulumi.StringAsset("")}),
            "resource": base,
            "later": base.arn,
            "empty": [{}, [], ""],
            "numbers": [0.5, 2**53],
            "rules": [{"port": 1, "__defaults": ["port"]}],
        }
        Thing("whole", value=value, tags={"own": "x", "__defaults": []}, __defaults=["key"])
        """,
    )
    pack = serving(
        project,
        """
        def shout(args):
            if args.name == "whole":
                assert "__defaults" not in args.props and len(args.props["value"]["rules"][0]) == 1
                tags = {key: text.upper() for key, text in args.props["tags"].items()}
                return pulumi.ResourceTransformResult({**args.props, "tags": tags}, args.opts)

        pulumi.register_stack_transform(shout)
        """,
    )
    assert project.preview(pack).remediations == [("shout", "whole")]
    project.up()
    before = project.export()["whole"]["inputs"]
    assert before["value"]["secret"] == Secret({"password": "hunter2-hunter2"})
    assert project.up(pack).changed == [("update", "whole")]
    # The engine shows a pack a reference to a resource as that resource's ID.
    before["value"]["resource"] = "base-id"
    assert project.export()["whole"]["inputs"] == before | {"tags": {"own": "X", "__defaults": []}}
    assert project.up(pack).changed == []


def test_what_replaces_a_secret_is_secret(project):
    program(project, 'Thing("a", value=pulumi.Output.secret("short"))')
    pack = serving(project, 'pulumi.transform(THING)(lambda r: r.set("value", "hunter" + "22"))')
    refused = project.preview(pack, levels(project, {"all": "mandatory"}), check=False)
    assert "set the input value" in refused.output
    assert "hunter22" not in refused.output + project.up(pack).output
    assert project.export()["a"]["inputs"]["value"] == Secret("hunter22")


def test_an_edit_inside_a_secret_or_from_one_stays_secret(project):
    project.config(secrets={"token": "token-of-the-stack"})
    program(project, 'Thing("a", tags=pulumi.Output.secret({"own": "hidden-value"}))')
    pack = serving(
        project,
        TAG
        + """
    @pulumi.transform(THING)
    def token(r):
        r.props.value = pulumi.Config().require_secret("token")
        """,
    )
    update = project.up(pack)
    assert update.remediations == [("tag", "a"), ("token", "a")]
    inputs = project.export()["a"]["inputs"]
    assert inputs["tags"] == Secret({"own": "hidden-value", "team": "payments"})
    assert inputs["value"] == Secret("token-of-the-stack")
    told = project.preview(pack, levels(project, {"all": "advisory"}))
    assert len(told.violations) == 2
    for text in (update.output, told.output, project.state().text):
        assert "hidden-value" not in text and "token-of-the-stack" not in text


def test_a_change_to_an_option_is_a_violation_until_the_program_makes_it(project):
    pack = serving(
        project,
        """
        transforms.protect(THING)
        transforms.ignore_changes("tags", THING)

        @pulumi.transform(THING)
        def except_scratch(r):
            if r.name == "scratch":
                r.opts.protect = False

        @pulumi.transform(THING)
        def keep(r):
            if r.name == "db":
                r.opts.retain_on_delete = True
        """,
    )
    source = """
        Thing("scratch", pulumi.ResourceOptions(ignore_changes=["tags"]))
        Thing("db", pulumi.ResourceOptions({}))
    """
    hidden = "set the option retain_on_delete to true, unless it is: a pack cannot see it"
    only_inputs = "in the program: a pack can change only inputs"
    program(project, source.format(""))
    assert verdicts(project.preview(pack, check=False)) == [
        (
            "ignore_changes",
            "db",
            "mandatory",
            f'set the option ignore_changes to ["tags"] {only_inputs}',
        ),
        ("keep", "db", "advisory", hidden),
        ("protect", "db", "mandatory", f"set the option protect to true {only_inputs}"),
    ]
    program(project, source.format('protect=True, ignore_changes=["tags"]'))
    assert verdicts(project.up(pack)) == [("keep", "db", "advisory", hidden)]


def test_a_rejection_is_a_violation_and_waits_for_what_is_unknown(project):
    pack = serving(
        project,
        """
        transforms.reject("is too big", THING, when=lambda r: r.props.value == "big")

        @pulumi.transform(THING)
        def grow(r):
            if r.name == "big":
                r.props.value = "big"

        @pulumi.transform(THING)
        def needs_echo(r):
            if r.name == "later" and r.props.value != "arn:echo:small":
                r.reject("is not from small")

        @pulumi.transform(THING)
        def in_apply(r):
            if r.name == "secret":
                pulumi.Output.from_input(r.props.value).apply(lambda v: r.reject(f"holds {v}"))
        """,
    )
    source = 'Thing("later", value=Thing("small").arn)\n'
    bad = 'Thing("big")\nThing("secret", value=pulumi.Output.secret("hunter2"))'
    program(project, source + bad)
    preview = project.preview(pack, check=False)
    assert [each[:3] for each in verdicts(preview)] == [
        ("in_apply", "secret", "mandatory"),
        ("needs_echo", "later", "advisory"),
        ("reject", "big", "mandatory"),
        ("reject", "later", "advisory"),
    ]
    assert "hunter2" not in preview.output
    assert project.up(pack, check=False).returncode != 0
    assert "big" not in project.state()
    program(project, source)
    assert project.up(pack).violations == []


def test_levels_turn_a_remediation_into_a_violation_or_off(project):
    pack = serving(
        project,
        TAG
        + """
    @pulumi.transform(THING)
    def copy(r):
        r.props.value = r.get("tags.team", "nobody")
        """,
    )
    program(project, 'Thing("a")')
    told = 'set the input tags to {"team": "payments"}'
    refused = project.up(pack, levels(project, {"tag": "mandatory"}), check=False)
    assert verdicts(refused) == [("tag", "a", "mandatory", told)]
    assert "Things name their team. (" in refused.violations[0].message
    assert "a" not in project.state()

    advised = project.up(pack, levels(project, {"tag": "advisory"}))
    assert verdicts(advised) == [("tag", "a", "advisory", told)]
    assert project.state()["a"]["inputs"] == {"value": "nobody"}

    off = project.up(pack, levels(project, {"all": "disabled"}))
    assert (off.violations, project.state()["a"].get("inputs", {})) == ([], {})


def test_transforms_see_what_they_see_in_a_program(project):
    pack = serving(
        project,
        """
        @pulumi.transform
        async def describe(r):
            provider = r.opts.provider
            by = provider and (await provider.urn.future()).rpartition("::")[2]
            pulumi.log.warn(f"{r.name} {r.custom} {by}")
        """,
    )
    program(
        project,
        """
        west = pulumi.ProviderResource("echo", "west", {"region": "west"})
        local = pulumi.ComponentResource("my:index:Local", "local")
        Thing("inner", pulumi.ResourceOptions(parent=local, provider=west))
        pulumi.ComponentResource("echo:index:Group", "group", {"value": 1}, remote=True)
        """,
    )
    assert sorted(project.preview(pack).warnings) == [
        "group False None",
        "group-child True None",
        "inner True west",
        "local False None",
        "west True None",
    ]
