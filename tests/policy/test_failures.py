"""A pack that is broken stops the deployment, says why, and deletes nothing."""

import pytest

from tests.policy.helpers import RULES_HEADER, program, serving, write_pack

INVOKE = 'pulumi.runtime.invoke("echo:index:echo", {"value": 1})'
DECLARE = 'pulumi.CustomResource(THING, "extra")'
IN_A_TRANSFORM = "@pulumi.transform(THING)\ndef edit(r):\n    "
IN_A_CHECK = "@pulumi.check(THING, id='T')\ndef check(r):\n    "


@pytest.fixture(scope="module")
def deployed(new_project):
    """A stack whose next successful update would delete one thing and create another."""
    project = new_project()
    program(project, 'Thing("old")')
    project.up()
    program(project, 'Thing("new")')
    return project


def failure_of(project, pack):
    result = project.up(pack, check=False)
    assert result.returncode != 0
    assert project.state().names == ["old"]
    assert not project.leftovers()
    return result.output


@pytest.mark.parametrize(
    ("body", "messages"),
    [
        (INVOKE, ["__main__.py:7", "a policy pack cannot call a provider's function"]),
        (IN_A_TRANSFORM + INVOKE, ["__main__.py:9", "cannot call a provider's function"]),
        (IN_A_CHECK + INVOKE, ["__main__.py:9", "cannot call a provider's function"]),
        (IN_A_CHECK + "pass\n" + DECLARE, ["__main__.py:10", "cannot declare a resource"]),
        (IN_A_TRANSFORM + DECLARE, ["__main__.py:9", "a policy pack cannot declare a resource"]),
        (IN_A_CHECK + DECLARE, ["__main__.py:9", "a policy pack cannot declare a resource"]),
        (
            IN_A_CHECK + "pass\npulumi.runtime.register_invoke_transform(lambda args: None)",
            ["cannot transform a program's invokes"],
        ),
        (IN_A_TRANSFORM + "r.props.tags['a']", ["__main__.py:9", "the transform edit", "'new'"]),
        (IN_A_TRANSFORM + "raise SystemExit(0)", ["exited with status 0"]),
        (IN_A_CHECK + "raise SystemExit(0)", ["exited with status 0"]),
        (IN_A_TRANSFORM + "import os; os._exit(0)", ["failed to run remediation"]),
        (
            IN_A_TRANSFORM + "import asyncio; return asyncio.Event().wait()",
            ["the transform edit"],
        ),
        (
            IN_A_CHECK + "import asyncio; asyncio.run(pulumi.Output.all().apply(str).future())",
            ["make the rule async instead"],
        ),
        ("raise KeyError('team')", ["__main__.py:7", "KeyError: 'team'"]),
        ("pass", ["registered no check and no transform"]),
        (IN_A_CHECK.replace("'T'", "'all'") + "pass", ["'all' means every policy"]),
    ],
)
def test_faulty_rules(deployed, body, messages):
    output = failure_of(deployed, serving(deployed, body))
    assert all(message in output for message in messages), output


@pytest.mark.parametrize(
    ("main", "message"),
    [
        ("", "ended without serving a policy pack"),
        ("import sys; sys.exit()", "exited with status 0"),
        ("import absent", "No module named 'absent'"),
        ("def f(:", "SyntaxError"),
        ("policy.serve('a company', print)", "takes the pack's name first"),
        ("policy.serve('company', 'absent:apply')", "there is no module 'absent'"),
        (INVOKE, "a policy pack cannot call a provider's function"),
        (f"{DECLARE}\npolicy.serve('company', transforms.protect)", "cannot declare a resource"),
    ],
)
def test_faulty_main(deployed, main, message):
    assert message in failure_of(deployed, write_pack(deployed, RULES_HEADER + main))


def test_no_main(deployed):
    pack = write_pack(deployed, "", folder="empty")
    (deployed.path / "empty/__main__.py").unlink()
    assert "needs a __main__.py" in failure_of(deployed, pack)
