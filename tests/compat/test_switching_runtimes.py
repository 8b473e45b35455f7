"""On the real CLI, a stack sees no change when its project changes runtime, in either direction."""

import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.compat.differential.compare import differences, normalise
from tests.support.processes import run

PROVIDERS = ["aws", "kubernetes", "random"]
pytestmark = pytest.mark.needs(
    tools=["pulumi-language-python"], packages=["pulumi", *(f"pulumi_{p}" for p in PROVIDERS)]
)

# When and from which line a resource was last registered, which the engine never diffs.
BOOKKEEPING = {"sourcePosition", "stackTrace", "modified"}


def saved(project):
    """All that the state holds about each resource, including what a diff does not look at."""
    resources = {}
    for resource in project.export().resources:
        by_property = resource.get("propertyDependencies", {})
        resources[resource["urn"]] = normalise(
            {key: value for key, value in resource.items() if key not in BOOKKEEPING}
            | {
                "propertyDependencies": {
                    key: sorted(urns or []) for key, urns in by_property.items()
                }
            }
        )
    return resources


def test_switching_to_pylike_and_back_changes_nothing(project):
    project.program((Path(__file__).parent / "switching_program.py").read_text())
    project.config({"words": 3}, secrets={"token": "correct-horse"})
    for name in PROVIDERS:
        project.add_echo_provider(name, version(f"pulumi_{name}"))
    project.runtime("python")
    count = project.up().changes["create"]
    assert count >= 12
    deployed = saved(project)

    project.runtime("pylike")
    assert project.preview("--expect-no-changes").changes == {"same": count}
    switched = project.up("--expect-no-changes")
    assert switched.changes == {"same": count}
    # The engine notices that the echo provider is not the plugin it stands in for.
    (warning,) = (text for text in switched.warnings if not text.startswith("resource plugin"))
    assert "transformations do not reach the children of echo:index:Group" in warning
    assert list(differences(deployed, saved(project))) == []

    project.runtime("python")
    assert project.up("--expect-no-changes").changes == {"same": count}


def test_the_official_automation_api_deploys_a_pylike_project_by_its_folder(project):
    project.program("import pulumi; pulumi.export('sdk', pulumi.Output.__module__)")
    script = (
        "from pulumi import automation\n"
        "print(automation.create_or_select_stack('dev', work_dir='.').up().outputs['sdk'].value)"
    )
    printed = run([sys.executable, "-c", script], cwd=project.path, env=project.env).stdout
    assert printed.startswith("pulumi_like.")
