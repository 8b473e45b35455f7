"""One pack on programs in three runtimes, against what `testing.run` says of the same rules."""

import runpy

import pytest

from pulumi_like import testing
from tests.policy.helpers import RULES_HEADER, program, verdicts, write_pack
from tests.support.needs import require_package, require_tool

RULES = """
def apply():
    @pulumi.transform(THING)
    def team_tag(r):
        r.props.tags = {"team": "payments", **r.get("tags", {})}

    @pulumi.check(THING, id="T-1")
    def private(r):
        "Things are private."
        if r.props.value == "public":
            r.reject("is public")

    @pulumi.check(THING, id="T-2", severity="warning")
    def our_team(r):
        if r.props.tags["team"] != "payments":
            r.reject(f"belongs to {r.props.tags['team']}")

    @pulumi.check_stack(id="T-3")
    def independent(stack):
        for thing in stack.all(THING, inputs={"tags": {"team": "payments"}}):
            for other in thing.dependencies:
                thing.warn(f"needs {other.name}")

    pulumi.exempt("T-1", name="legacy", reason="being retired")
"""

PYTHON = """
    first = Thing("site", value=pulumi.Config().require("exposure"))
    Thing("legacy", value="public")
    Thing("guest", value=1, tags={"team": "search"})
    Thing("later", value=first.arn)
"""

YAML = {
    "config": {"exposure": {"type": "string"}},
    "resources": {
        name: {"type": "echo:index:Thing", "properties": inputs}
        for name, inputs in {
            "site": {"value": "${exposure}"},
            "legacy": {"value": "public"},
            "guest": {"value": 1, "tags": {"team": "search"}},
            "later": {"value": "${site.arn}"},
        }.items()
    },
}


def as_verdicts(stack):
    """The findings of `testing.run`, as a pack words them."""
    prefixes = {"undecided": "undecided: ", "exempt": "waived (being retired): "}
    return sorted(
        (
            each.id,
            each.resource.name,
            "mandatory" if each.status == "failed" else "advisory",
            prefixes.get(each.status, "") + each.message,
        )
        for each in stack.findings
    )


@pytest.mark.parametrize("runtime", ["pylike", "python", "yaml"])
def test_one_pack_rejects_and_remediates_in_every_runtime_as_in_a_unit_test(project, runtime):
    pack = write_pack(project, 'import rules\nrules.policy.serve("company", rules.apply)')
    apply = runpy.run_path(str(project.write("pack/rules.py", RULES_HEADER + RULES)))["apply"]
    twin = project.sibling("twin")
    program(twin, PYTHON)

    def unit_test(exposure, preview):
        how = {"config": {"exposure": exposure}, "preview": preview, "check": False}
        outputs = {"site": {"arn": "arn:echo:site"}} if not preview else None
        return testing.run(twin.path, rules=[apply], outputs=outputs, **how)

    if runtime == "yaml":
        host = project.home / "plugins/language-yaml-v1.25.0"
        host.mkdir()
        (host / "pulumi-language-yaml").symlink_to(require_tool("pulumi-language-yaml"))
        project.settings(**YAML)
    else:
        program(project, PYTHON)
    if runtime == "python":
        require_package("pulumi")
    project.runtime(runtime)

    project.config({"exposure": "public"})
    preview = project.preview(pack, check=False)
    assert preview.returncode != 0
    assert verdicts(preview) == as_verdicts(unit_test("public", preview=True))
    assert [(policy, name, level) for policy, name, level, _ in verdicts(preview)] == [
        ("T-1", "later", "advisory"),
        ("T-1", "legacy", "advisory"),
        ("T-1", "site", "mandatory"),
        ("T-2", "guest", "advisory"),
        ("T-3", "later", "advisory"),
    ]
    assert project.up(pack, check=False).returncode != 0
    assert "site" not in project.state()

    project.config({"exposure": "private"})
    update, expected = project.up(pack), unit_test("private", preview=False)
    assert verdicts(update) == as_verdicts(expected)
    assert update.remediations == [("team_tag", name) for name in ("later", "legacy", "site")]
    made = {id_: outputs["tags"] for id_, outputs in project.cloud.objects().items()}
    assert made == {f"{each.name}-id": each.inputs["tags"] for each in expected.resources}
    assert made["site-id"] == {"team": "payments"}
    assert not project.leftovers()
