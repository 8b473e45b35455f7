"""The runtime option `module`, wherever a program runs without the engine."""

import json
import sys

import pytest

from pulumi_like import testing
from pulumi_like.dynamic._format import Stored
from tests.support.processes import run, script

PROJECT = "{name: shop, runtime: {name: pylike, options: {module: %s}}}"
MAIN = """
import sys, pulumi
from . import parts
pulumi.export("as", [__name__, __package__, sys.argv[0].endswith(".py")])
"""


def write(folder, project, module, main="__main__.py"):
    (package := folder / "acme" / "infra").mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "parts.py").write_text("import pulumi\npulumi.Stash('part', input=1)")
    (package / main).write_text(MAIN)
    project.mkdir(exist_ok=True)
    (project / "Pulumi.yaml").write_text(PROJECT % module)


@pytest.mark.parametrize(
    ("place", "module", "main"),
    [(".", "acme.infra", "__main__.py"), ("site-packages", "acme.infra.app", "app.py")],
)
def test_each_test_run_declares_all_of_the_package(place, module, main, tmp_path, monkeypatch):
    write(tmp_path / place, tmp_path, module, main)
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    for _ in range(2):
        stack = testing.run(tmp_path)
        assert [each.name for each in stack.resources] == ["part"]
        assert stack.outputs == {"as": ["__main__", "acme.infra", True]}
    assert "acme.infra" not in sys.modules


def test_the_preview_and_the_diff(tmp_path):
    write(tmp_path, tmp_path, "acme.infra")
    shown = run([script("pulumi-like"), "preview", "--json"], cwd=tmp_path).stdout
    assert json.loads(shown)["outputs"] == {"as": ["__main__", "acme.infra", True]}
    git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for command in ("init", "add .", "commit -m first"):
        run([*git, *command.split()], cwd=tmp_path)
    (tmp_path / "acme/infra/parts.py").write_text("")
    shown = run([script("pulumi-like"), "diff", "HEAD"], cwd=tmp_path, check=False).stdout
    assert "delete" in shown and "part" in shown


def test_a_source_beside_the_project_is_relative(tmp_path):
    write(tmp_path, tmp_path / "app", "acme.infra")
    (tmp_path / "app/Pulumi.yaml").write_text(PROJECT[:-1] % "acme.infra" + ", main: ..}")
    assert testing.run(tmp_path / "app").one(name="part").source == "../acme/infra/parts.py:2"


def test_a_dynamic_provider_takes_along_its_module_from_beside_the_project(tmp_path):
    write(tmp_path, tmp_path / "app", "acme.infra")
    (tmp_path / "app/Pulumi.yaml").write_text(PROJECT[:-1] % "acme.infra" + ", main: ..}")
    source = (
        "import pulumi.dynamic as d\nclass P(d.ResourceProvider): ...\nd.Resource(P(), 'r', {})"
    )
    (tmp_path / "acme/infra/parts.py").write_text(source)
    stored = Stored.parse(testing.run(tmp_path / "app").one(name="r").inputs["__provider"])
    assert stored.modules["acme/infra/parts.py"] == source


@pytest.mark.parametrize(
    ("module", "message"),
    [
        ("acme.infra", "needs acme.infra.__main__, which is neither installed nor in"),
        ("acne.infra", "needs acne, which"),
        ("acme/infra", "must be a name such as acme.infra"),
    ],
)
def test_a_module_that_cannot_run(module, message, tmp_path):
    write(tmp_path, tmp_path, module, "app.py")
    with pytest.raises(Exception, match=message):
        testing.run(tmp_path)
