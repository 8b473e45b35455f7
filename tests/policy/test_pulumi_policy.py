"""Packs written for the official `pulumi_policy`, on our host. The conformance suite has more."""

import pytest

from tests.policy.helpers import program, serving, verdicts, write_pack

pytestmark = pytest.mark.needs(packages=["pulumi_policy"])

THEIRS = """
    import pathlib
    import pulumi
    from pulumi_policy import EnforcementLevel, PolicyPack, ResourceValidationPolicy

    print(0)
    print("starting", end="", flush=True)
    forbidden = pathlib.Path("forbidden.txt").read_text()

    async def validate(args, report):
        if args.resource_type == "echo:index:Thing":
            print(7)
            stack = pulumi.Output.from_input(pulumi.get_stack()).apply(str)
            pulumi.log.warn(f"saw {args.name} in {await stack.future()}")
            if args.props["value"] == forbidden:
                report(f"belongs to {args.props['tags']['team']}")

    def remediate(args):
        if args.resource_type == "echo:index:Thing":
            return {**args.props, "key": pulumi.Config().require("key")}

    policy = ResourceValidationPolicy("theirs", "Theirs.", validate, remediate=remediate)
    PolicyPack("theirs", [policy], EnforcementLevel.REMEDIATE)
"""


def test_it_runs_in_its_own_folder_beside_a_pack_of_ours(project):
    project.config({"key": "k"})
    project.write("theirs/forbidden.txt", "public")
    theirs = write_pack(project, THEIRS, folder="theirs")
    ours = serving(project, "pulumi.transform(THING)(lambda r: r.set('tags.team', 'payments'))")
    program(project, 'Thing("a", value="public")')
    refused = project.up(ours, theirs, check=False)
    assert [each[:3] for each in verdicts(refused)] == [("theirs", "a", "mandatory")]
    assert refused.violations[0].message.endswith("belongs to payments")
    assert refused.warnings == ["saw a in dev"]
    assert "starting" in refused.output

    program(project, 'Thing("a", value="private")')
    project.up(ours, theirs)
    inputs = {"value": "private", "key": "k", "tags": {"team": "payments"}}
    assert project.state()["a"]["inputs"] == inputs
    assert not project.leftovers()


def test_an_exception_in_a_policy_stops_the_deployment(project):
    project.write("pack/forbidden.txt", "")
    program(project, 'Thing("a")')
    result = project.up(write_pack(project, THEIRS), check=False)
    assert result.returncode != 0 and "proj:key" in result.output
    assert project.cloud.objects() == {}
