"""What the engine does not show a pack: replacements, and what a saved state leaves out."""

from tests.policy.helpers import program, serving, verdicts

RULES = """
    @pulumi.transform(THING)
    def encrypt(r):
        if r.name == "disk":
            r.props["encrypted"] = True

    @pulumi.check(THING, id="T-1")
    def encrypted(r):
        if not r.props.encrypted:
            r.reject("is not encrypted")
"""


def test_a_replacement_that_would_drop_a_remediation_or_an_ignored_input_fails(project):
    def declare(key, kept, **disk):
        ignoring = "pulumi.ResourceOptions(ignore_changes=['encrypted'])"
        source = f"Thing('disk', key={key!r}, **{disk})\n"
        program(project, source + f"Thing('kept', {ignoring}, key={key!r}, encrypted={kept})")

    pack = serving(project, RULES)
    declare("one", kept=True)
    assert verdicts(project.up(pack)) == []
    declare("one", kept=False, size=2)
    assert verdicts(project.preview(pack)) == []

    declare("two", kept=False)
    result = project.preview(pack, check=False)
    (ignored, dropped) = sorted(verdicts(result))
    assert result.returncode != 0
    assert dropped[:3] == ("encrypt", "disk", "mandatory")
    assert dropped[3].startswith("set the input encrypted to true in the program")
    assert ignored[:3] == ("T-1", "kept", "mandatory") and "ignore_changes" in ignored[3]

    declare("two", kept=True, encrypted=True)
    project.up(pack)
    assert project.state()["disk"]["inputs"] == {"key": "two", "encrypted": True}


def test_a_stack_that_has_just_passed_passes_policy_analyze(project):
    pack = serving(
        project,
        RULES
        + """
    @pulumi.check(THING, id="T-2")
    def deletes_first(r):
        if not r.opts.delete_before_replace:
            r.reject("is created before it is deleted")

    @pulumi.transform(THING)
    def delete_first(r):
        r.opts.delete_before_replace = True

    @pulumi.check_stack(id="T-3")
    def all_encrypted(stack):
        for thing in stack.all(THING):
            if not thing.props.encrypted:
                thing.reject("is not encrypted")
    """,
    )
    project.cloud.put("existing", {"value": "found"})
    program(
        project,
        """
        Thing("disk", pulumi.ResourceOptions(delete_before_replace=True))
        Thing("found", pulumi.ResourceOptions(id="existing"))
        """,
    )
    assert verdicts(project.up(pack)) == []
    output = project.pulumi("policy", "analyze", pack).output
    assert "[mandatory]" not in output and "[advisory]" not in output, output
    assert "T-2 did not judge" in output and "may be only read" in output, output
