"""`pulumi-like install`, and the package as users get it: from a wheel or a git URL."""

import os
import re
import shutil
import sys

import pytest

from tests.support import ROOT
from tests.support.processes import run, script


def install(home, **how):
    env = {**os.environ, "PULUMI_HOME": str(home)}
    return run([script("pulumi-like"), "install"], env=env, **how)


def test_installing_again_replaces_our_other_versions_and_nothing_else(tmp_path):
    install(tmp_path)
    (current,) = tmp_path.glob("plugins/language-pylike-*")
    current.rename(current.with_name("language-pylike-v99.0.0"))
    foreign = tmp_path / "plugins/resource-pulumi-python-v9.0.0"
    foreign.mkdir()
    install(tmp_path)
    assert list(tmp_path.glob("plugins/language-pylike-*")) == [current]
    assert foreign.exists()
    assert "runtime: pylike" in run([current / "pulumi-language-pylike", "--help"]).stdout


def test_a_home_that_cannot_be_written_is_an_error(tmp_path):
    (tmp_path / "file").touch()
    result = install(tmp_path / "file", check=False)
    assert (result.returncode, result.stderr[:22]) == (1, "error: cannot write to")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the package as it is now."""
    folder = tmp_path_factory.mktemp("source")
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "pulumi_like", folder / "pulumi_like", ignore=ignored)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Add the package"]):
        run([*git, *command], cwd=folder)
    return folder


@pytest.mark.needs(tools=["uv", "git"])
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_example_runs_with_nothing_but_the_installed_package(project, source, tmp_path, origin):
    requirement = f"git+{source.as_uri()}"
    if origin == "wheel":
        run(["uv", "build", "--wheel", "--out-dir", tmp_path, source])
        (requirement,) = tmp_path.glob("*.whl")
    folder = tmp_path / "it's $an env"
    run(["uv", "venv", "--python", sys.executable, folder])
    run(["uv", "pip", "install", "--python", folder / "bin/python", requirement])
    project.copy_from(ROOT / "examples/tagged")
    project.env["PATH"] = os.defpath
    del project.env["PULUMI_IGNORE_AMBIENT_PLUGINS"]

    previewed = run([folder / "bin/pulumi-like", "preview"], cwd=project.path, env=project.env)
    assert 'team: "platform"' in previewed.stdout

    run([folder / "bin/pulumi-like", "install"], env=project.env)
    assert "warning" not in project.up().output
    assert project.state()["web-0"]["inputs"]["input"]["tags"]["team"] == "platform"

    shutil.rmtree(folder)
    assert "Run `pulumi-like install` again" in project.preview(check=False).output


@pytest.mark.needs(tools=["uv", "git"])
def test_a_host_in_a_uv_projects_environment_outlives_pulumi_install(project, source):
    project.write("pyproject.toml", "[project]\nname='app'\nversion='0'\nrequires-python='>=3.10'")
    project.program("import pulumi\npulumi.export('ran', True)")
    project.env.pop("VIRTUAL_ENV", None)
    here = {"cwd": project.path, "env": project.env}
    run(["uv", "sync", "--python", sys.executable], **here)
    run(["uv", "pip", "install", source], **here)
    command = [project.path / ".venv/bin/pulumi-like", "install"]
    assert "`uv sync` would remove the host" in run(command, **here).stderr
    project.pulumi("install")
    project.up()
    assert project.state().outputs == {"ran": True}

    steps = re.search(r"\| uv \| `(.*)`", (ROOT / "README.md").read_text())[1]
    switched = run(["sh", "-c", steps.replace("path/to/clone", '"$0"'), source], **here)
    assert "would remove" not in switched.stderr
    run(["uv", "sync"], **here)
    project.up("--expect-no-changes")
