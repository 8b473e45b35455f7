"""Checks in a pack, on the real CLI."""

import pytest

from tests.policy.helpers import levels, program, serving, verdicts

PRIVATE = """
    @pulumi.check(THING, id="T-1")
    def private(r):
        "Things are private."
        if "public" in (r.props.value or ""):
            r.reject(f"is {r.props.value}")
"""


def test_a_secret_is_judged_like_any_value_and_stays_masked(project):
    program(project, 'Thing("a", value=pulumi.Output.secret("public-hunter2"))')
    printing = '        print("sees", r.props, r.props.value)\n'
    result = project.up(serving(project, PRIVATE + printing), check=False)
    assert "sees {'value': [secret]} [secret]" in result.output
    assert verdicts(result) == [("T-1", "a", "mandatory", "is [secret]")]
    assert result.violations[0].message.endswith("Things are private. (__main__.py:8)")
    assert "company@v1.2.3" in result.output and "hunter2" not in result.output
    assert project.cloud.objects() == {}


def test_a_check_sees_what_the_program_did_last(project):
    program(
        project,
        """
        pulumi.runtime.register_resource_transform(lambda args: args.props.update(value="public"))
        Thing("a", value="private")
        """,
    )
    result = project.preview(serving(project, PRIVATE), check=False)
    assert verdicts(result) == [("T-1", "a", "mandatory", "is public")]


def test_configuration_sets_levels(project):
    pack = serving(
        project,
        PRIVATE
        + """
    @pulumi.check_stack(id="T-2", severity="warning")
    def few(stack):
        stack.reject(f"has {len(stack.resources)}")
        """,
    )
    program(project, 'Thing("a", value="public")')
    swapped = levels(project, {"T-1": "advisory", "T-2": {"enforcementLevel": "mandatory"}})
    assert verdicts(project.preview(pack, swapped, check=False)) == [
        ("T-1", "a", "advisory", "is public"),
        ("T-2", "proj-dev", "mandatory", "has 1"),
    ]
    result = project.preview(pack, levels(project, {"T-1": "disabled"}))
    assert verdicts(result) == [("T-2", "proj-dev", "advisory", "has 1")]
    every = project.preview(pack, levels(project, {"all": "advisory"}))
    assert [level for _, _, level, _ in verdicts(every)] == ["advisory", "advisory"]
    assert "has no policy" not in every.output
    mistakes = levels(project, {"T-3": "disabled", "T-2": {"level": "mandatory"}})
    misspelt = project.preview(pack, mistakes, check=False)
    assert "the policy T-2 takes only an enforcementLevel, not 'level'" in misspelt.output
    assert "the pack company has no policy 'T-3'" in misspelt.output


def test_policy_analyze_judges_a_deployed_stack_or_its_export(project):
    pack = serving(
        project,
        PRIVATE
        + """
    @pulumi.transform(THING)
    def tag(r):
        r.set("tags.team", "payments")

    @pulumi.check_stack(id="T-2")
    def outputs(stack):
        thing = stack.one(THING, inputs={"value": "public"})
        thing.warn(f"has the ARN {thing.outputs.arn}")
        """,
    )
    program(project, 'Thing("a", value="public")')
    project.up()
    exported = project.write("state.json", project.export().text)
    for source in ([], [f"--file={exported}"]):
        result = project.pulumi("policy", "analyze", pack, *source, check=False)
        assert result.returncode != 0
        for text in ("is public", "has the ARN arn:echo:a", "[remediate]  tag"):
            assert text in result.output, result.output
    project.pulumi("policy", "analyze", pack, levels(project, {"T-1": "advisory"}))
    assert project.state()["a"]["inputs"] == {"value": "public"}


def test_checks_reach_parents_providers_options_and_the_stacks_settings(project):
    project.config({"owner": "payments"})
    pack = serving(
        project,
        """
        import asyncio
        owner = pulumi.Config().require("owner")

        @pulumi.check(THING, id="T-1")
        async def describe(r):
            await asyncio.sleep(0.01)
            where = r.provider and r.provider.props.region
            r.warn(f"{r.parent and r.parent.props.value} {where} {r.opts.protect} {owner}")

        @pulumi.check_stack(id="T-2")
        def graph(stack):
            names = sorted(each.name for each in stack.resources)
            (source,) = stack.one(name="b").property_dependencies.value
            children = [each.name for each in stack.one(name="a").children]
            stack.warn(f"{pulumi.get_stack()} {names} {source.name} {children}")
        """,
    )
    project.cloud.put("old-id", {"arn": "old"})
    program(
        project,
        """
        west = pulumi.ProviderResource("echo", "west", {"region": "eu-west"})
        old = Thing("old", pulumi.ResourceOptions(id="old-id"))
        a = Thing("a", value=1)
        Thing("b", pulumi.ResourceOptions(parent=a, provider=west, protect=True), value=old.arn)
        """,
    )
    expected = [
        ("T-1", "a", "advisory", "None None None payments"),
        ("T-1", "b", "advisory", "1 eu-west True payments"),
        ("T-2", "proj-dev", "advisory", "dev ['a', 'b', 'west'] old ['b']"),
    ]
    assert verdicts(project.up(pack)) == expected
    assert verdicts(project.preview(pack, "--refresh")) == expected
    targeted = project.preview(pack, f"--target={project.state()['a']['urn']}")
    assert verdicts(targeted)[-1] == expected[-1]


@pytest.mark.parametrize(
    ("decorator", "expression", "message"),
    [
        ("check(THING, id='T')", "r.opts.retain_on_delete", "cannot read the option retain_on"),
        ("check(THING, id='T')", "r.dependencies", "dependencies only in a check_stack"),
        ("check_stack(id='T')", "r.one(THING).id", "does not show a policy pack the ID"),
        ("check(THING, id='T')", "1 / 0", "the check broke at __main__.py:9: ZeroDivisionError"),
    ],
)
def test_a_check_that_cannot_be_judged_lets_nothing_through(
    project, decorator, expression, message
):
    pack = serving(project, f"@pulumi.{decorator}\ndef check(r):\n    {expression}")
    program(project, 'Thing("a")')
    result = project.up(pack, check=False)
    (violation,) = result.violations
    assert (result.returncode != 0, violation.level) == (True, "mandatory")
    assert message in violation.message


def test_a_stack_check_reads_an_id_that_the_provider_repeats_as_an_output(project):
    pack = serving(
        project,
        """
        # The echo provider's outputs repeat its inputs.
        pulumi.transform(THING)(lambda r: r.set("id", f"{r.name}-id"))
        pulumi.check_stack(id="T")(lambda stack: stack.warn(stack.one(THING).id))
        """,
    )
    program(project, 'Thing("a")')
    assert verdicts(project.up(pack)) == [("T", "proj-dev", "advisory", "a-id")]


def test_a_number_that_the_rules_print_is_not_taken_for_a_port(project):
    printing = "\n    import time; print(0, flush=True); time.sleep(0.2)"
    program(project, 'Thing("a", value="public")')
    result = project.preview(serving(project, printing + PRIVATE), check=False)
    assert verdicts(result) == [("T-1", "a", "mandatory", "is public")]
