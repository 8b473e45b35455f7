"""examples/shop, against its twin for the official SDK."""

import json
import shutil
import sys
import tokenize
from importlib.metadata import version

import pytest
import yaml

from tests.compat.differential.compare import compare, differences
from tests.compat.test_switching_runtimes import saved
from tests.support import ROOT
from tests.support.processes import run

EXAMPLE = ROOT / "examples" / "shop"
TWIN = EXAMPLE / "twin"
needs_sdks = pytest.mark.needs(packages=["pulumi", "pulumi_aws", "pulumi_kubernetes"])


def size(folder):
    """The lines and the tokens of its code, without comments and docstrings."""
    lines = tokens = 0
    for path in (folder / "acme").glob("*.py"):
        with path.open("rb") as file:
            code = [
                token
                for token in tokenize.tokenize(file.readline)
                if token.string.strip() and not token.string.startswith(('"""', "#"))
            ]
        lines, tokens = lines + len({token.start[0] for token in code}), tokens + len(code)
    return lines, tokens


def test_it_is_a_quarter_shorter_although_the_twin_has_no_check():
    for ours, theirs in zip(size(EXAMPLE), size(TWIN), strict=True):
        assert ours <= 0.75 * theirs


@needs_sdks
def test_its_own_tests_pass():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    assert "5 passed" in run(command, cwd=EXAMPLE).stdout


@needs_sdks
@pytest.mark.engine  # for its cost
def test_both_send_the_same_requests():
    official, ours = (
        json.loads(run([sys.executable, "-m", "tests.programs.record", *each], cwd=ROOT).stdout)
        for each in (("official", TWIN), ("ours", EXAMPLE))
    )
    assert len(ours) == 4
    for name, recording in ours.items():
        assert official[name]["errors"] == recording["errors"] == recording["logs"] == []
        assert len(recording["requests"]) > 35
        assert compare(official[name], recording) == []


@needs_sdks
@pytest.mark.needs(tools=["pulumi-language-python"])
def test_deployed_stacks_move_from_the_twin_with_no_changes(project):
    for name in ("aws", "kubernetes"):
        project.add_echo_provider(name, version(f"pulumi_{name}"))
    network, app = (project.sibling(name, "prod") for name in ("network", "app"))
    package = network.path.parent / "acme"
    shutil.copytree(TWIN / "acme", package)
    deployed = {}
    for each in (network, app):
        settings = (EXAMPLE / each.name / "Pulumi.prod.yaml").read_text()
        each.write("Pulumi.prod.yaml", settings.replace("secure: set-me", ""))
        each.program(
            f"import sys; sys.path.append({str(package.parent)!r}); import acme.{each.name}"
        )
        each.runtime("python")
        if each is app:
            app.pulumi("config", "set", "--secret", "--path", "database.password", "correct-horse")
        deployed[each] = each.up().changes["create"], saved(each)
    assert sum(count for count, _ in deployed.values()) > 60

    shutil.rmtree(package)
    shutil.copytree(EXAMPLE / "acme", package)
    for each, (count, state) in deployed.items():
        each.settings(**yaml.safe_load((EXAMPLE / each.name / "Pulumi.yaml").read_text()))
        moved = each.up("--expect-no-changes")
        assert moved.changes["same"] == count
        # The engine notices that the echo provider is not the plugin that it stands in for.
        assert [text for text in moved.warnings if not text.startswith("resource plugin")] == []
        assert list(differences(state, saved(each))) == []

    # Only the stack's file tells which parts of a structured setting are secret.
    app.pulumi("config", "set", "--secret", "--path", "database.instanceClass", "db.m7g.large")
    assert "app:database.instanceClass is a secret" in app.preview(check=False).stdout
