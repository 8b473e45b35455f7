"""`pulumi-like diff` at the top of a repository whose projects, stacks and libraries change."""

import shutil
import subprocess
import sys

import pytest

from pulumi_like._cli import targets
from pulumi_like._cli.dependencies import changed_lists
from pulumi_like._cli.revision import Revision
from pulumi_like._cli.text import CommandError
from pulumi_like._project.errors import ProjectError
from tests.diff.helpers import Repository
from tests.support.docs import blocks

pytestmark = pytest.mark.needs(tools=["git"])

PROGRAM = "import pulumi\npulumi.CustomResource('echo:index:Thing', %s, {})\n"


@pytest.fixture
def repo(tmp_path, monkeypatch):
    repo = Repository(tmp_path / "repo")
    (repo.path / "Pulumi.yaml").unlink()
    monkeypatch.chdir(repo.path)
    monkeypatch.delenv("PULUMI_STACK", raising=False)
    return repo


def project(repo, folder, *stacks, name="'a'", runtime="pylike"):
    repo.write(f"{folder}/Pulumi.yaml", f"name: {folder.split('/')[-1]}\nruntime: {runtime}")
    repo.write(f"{folder}/__main__.py", PROGRAM % name)
    for stack in stacks:
        repo.write(f"{folder}/Pulumi.{stack}.yaml", "config: {key: a}")


@pytest.fixture
def services(repo):
    project(repo, "services/shop", "dev", "old", name="pulumi.Config().require('key')")
    project(repo, "services/gone", "prod")
    project(repo, "services/moved", "dev")
    project(repo, "services/web", "dev", runtime="nodejs")
    repo.write("services/README.md", "")
    repo.write("services/docs/index.md", "")
    repo.commit()
    shutil.rmtree("services/gone")
    shutil.move("services/moved", "elsewhere")
    repo.write("elsewhere/__main__.py", PROGRAM % "'b'")
    shutil.move("services/shop/Pulumi.old.yaml", "services/shop/Pulumi.new.yaml")
    project(repo, "services/added", name="'a' if pulumi.StackReference('other') else 'b'")
    return repo


def test_the_projects_and_stacks_of_both_sides_are_found(services):
    report = services.report("HEAD")
    assert [(s["directory"], s["stack"], s["op"], s["name"]) for s in report["steps"]] == [
        ("elsewhere", "dev", "delete", "a"),
        ("elsewhere", "dev", "create", "b"),
        ("services/added", "dev", "create", "a"),
        ("services/gone", "prod", "delete", "a"),
        ("services/shop", "new", "create", "a"),
        ("services/shop", "old", "delete", "a"),
    ]
    assert report["ok"] and report["stacks"][0]["notes"] == [
        "the project has moved from services/moved",
        "services/web is not compared: its runtime is nodejs",
    ]


def test_which_stacks_the_arguments_choose(services, tmp_path):
    revision = Revision("HEAD", tmp_path / "scratch")

    def chosen(folders, *stacks):
        found = targets.stacks(targets.projects(revision, folders.split(), []), stacks)
        return sorted(f"{each.folder.name} {each.stack}" for each in found)

    as_a_shell_would = " ".join(map(str, services.path.glob("services/*")))
    assert chosen(as_a_shell_would, "*") == [
        *("added dev", "elsewhere dev", "gone prod", "shop dev", "shop new", "shop old")
    ]
    assert chosen("services/gone") == ["gone prod"]
    assert chosen("services/shop/__main__.py", "acme/dev") == ["shop acme/dev"]
    assert chosen("services/added", "any") == ["added any"]
    assert chosen("services/shop services/gone", "prod") == ["gone prod"]
    for folders in ("services/gone", "."):
        with pytest.raises(CommandError, match=r"no stack's file matches prd; there are .*prod"):
            chosen(folders, "prod", "prd")
    for folder in ("services/docs", "services/shp"):
        with pytest.raises(ProjectError):
            chosen(folder)


def test_both_sides_have_the_ignored_files_and_the_old_one_cannot_write_to_them(repo):
    project(repo, "app")
    repo.write(".gitignore", "built/")
    repo.write("app/built/a", "one")
    repo.write("app/lambda/main.py", "")
    repo.write("app/lambda/built/library.py", "")
    kept = "import os, pulumi\n"
    kept += "pulumi.CustomResource('a:b:C', 'f', {'c': pulumi.FileArchive('lambda')})\n"
    loop = "for n in os.listdir('built'): pulumi.CustomResource('a:b:C', n, {})\n"
    repo.write("app/__main__.py", kept + loop + "open('built/a', 'w')")
    repo.commit()
    repo.write("app/__main__.py", kept)
    assert repo.ops("HEAD") == [("delete", "a")]
    assert (repo.path / "app/built/a").read_text() == "one"


def test_a_submodule_is_as_it_was_on_the_old_side(repo, tmp_path):
    library = Repository(repo.path / "library")
    library.change("old", "new")
    repo.commit()
    library.commit()
    checkout = Revision("HEAD", tmp_path / "scratch").checkout(repo.path)
    assert (checkout.copy / "library/__main__.py").read_text() == "old"
    assert checkout.changed


def test_an_upgraded_library_is_a_doubt_unless_the_base_has_its_own_python(repo, tmp_path):
    project(repo, "app", name="__import__('names').NAME")
    repo.write("requirements.txt", "names==1")
    repo.commit()
    repo.write("requirements.txt", "names==2")
    (tmp_path / "names.py").write_text("NAME = 'b'")
    env = {"PYTHONPATH": str(tmp_path)}
    (step,) = repo.report("HEAD", env=env)["steps"]
    assert (step["op"], step["source"]) == ("unknown", "../requirements.txt")

    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "old"], check=True)
    (packages,) = tmp_path.glob("old/lib/*/site-packages")
    (packages / "first.pth").write_text(f"import sys; sys.path.insert(0, {str(packages)!r})")
    (packages / "pulumi_like.py").write_text("raise SystemExit('another release')")
    (packages / "names.py").write_text("NAME = 'a'")
    found = repo.ops("HEAD", "--base-python", tmp_path / "old", env=env)
    assert found == [("create", "b"), ("delete", "a")]


LOCK = "[[package]]\nname = 'a'\nversion = '%s'\nsource = {%s = 'x'}\n"


def test_which_changes_of_a_list_of_dependencies_count(repo, tmp_path):
    cases = [
        ("requirements.txt", "a==1\nb", "# why\nb\na==1  # pinned", []),
        ("requirements.txt", "a", "a\nb @ https://me:password@example.com/b.whl", ["b"]),
        ("base.txt", "a==1", "a==2", ["a"]),
        ("requirements-dev.txt", "a==1", "a==2", []),
        ("pyproject.toml", "project.dependencies = ['a<2']", "project.dependencies = ['a']", ["a"]),
        ("pyproject.toml", "tool.poetry.dependencies.a = '1'", "tool.poetry.version = '1'", ["a"]),
        ("pyproject.toml", "project.version = '1'", "project.version = '2'", []),
        ("uv.lock", LOCK % (1, "registry"), LOCK % (2, "registry"), ["a"]),
        ("uv.lock", LOCK % (1, "editable"), LOCK % (2, "editable"), []),
    ]
    for n, (name, before, _, _) in enumerate(cases):
        repo.write(f"{n}/requirements.txt", "-r base.txt\n-r requirements.txt")
        repo.write(f"{n}/{name}", before)
    repo.commit()
    checkout = Revision("HEAD", tmp_path / "scratch").checkout(repo.path)
    for n, (name, _, after, names) in enumerate(cases):
        folder = repo.write(f"{n}/{name}", after).parent / "infra"
        found = changed_lists(checkout, [(folder, folder)])
        assert [each for _, changed in found for each in changed] == names, n
    (repo.path / "0/requirements.txt").write_text("a==1\nb==2", encoding="utf-16")
    assert [names for _, names in changed_lists(checkout, [(repo.path / "0",) * 2])] == [["b"]]


def test_the_manuals_way_around_boto3(monkeypatch):
    monkeypatch.setenv("OFFLINE", "1")
    (example,) = blocks("docs/diff-repositories.md", "python")
    exec(example.code, scope := {})
    assert len(scope["zones"]) == 3 and "boto3" not in scope


def test_what_git_would_write_otherwise_and_where_the_copy_lies_make_no_step(tmp_path):
    repo = Repository(tmp_path / "josé" / "dépôt")
    (repo.path / "start.sh").write_bytes(b"#!/bin/sh\ntrue\n")
    program = """
        import json, pathlib, pulumi
        script = pathlib.Path(__file__).with_name("start.sh")
        found = pulumi.runtime.invoke("a:b:hash", {"file": str(script)})
        paths = [script, str(script), json.dumps(str(script), ensure_ascii=False)]
        pulumi.CustomResource("a:b:C", "c", {"code": pulumi.FileAsset(script), "paths": paths})
    """
    repo.change(program, program + "    pulumi.CustomResource('a:b:C', 'new')")
    repo.git("config", "core.autocrlf", "true")
    assert repo.ops("HEAD") == [("create", "new")]


def test_a_repository_that_is_alone_in_its_folder_can_be_named_from_outside(tmp_path):
    repo = Repository(tmp_path / "alone" / "repo")
    repo.commit()
    (found,) = targets.projects(Revision("HEAD", tmp_path / "scratch"), [str(repo.path)], [])
    assert found.old == found.new == repo.path


@pytest.mark.parametrize("spelt", ["CAFÉ/app", "cafe\u0301/app/__main__.py", "Café"])
def test_a_project_is_found_by_any_spelling_that_the_file_system_takes(
    repo, tmp_path, monkeypatch, spelt
):
    project(repo, "café/app")
    repo.commit()
    if not (alias := repo.path / spelt.partition("/")[0]).exists():
        alias.symlink_to("café")
        monkeypatch.setattr(type(alias), "resolve", type(alias).absolute)  # as it does on macOS
    (found,) = targets.projects(Revision("HEAD", tmp_path / "scratch"), [spelt], [])
    assert found.old == found.new == repo.path / "café/app"
