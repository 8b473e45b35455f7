"""`pulumi-like diff`, as a user runs it."""

import json

import pytest

from tests.diff.helpers import Repository

pytestmark = pytest.mark.needs(tools=["git"])

HEAD = """\
import pulumi
class Thing(pulumi.CustomResource):
    arn: pulumi.Output[str]
    token: pulumi.Output[str]
def thing(name, inputs=None, **options):
    props = {"arn": None, "token": None, **(inputs or {})}
    return Thing("echo:index:Thing", name, props, pulumi.ResourceOptions(**options))
"""
RULES = """\
import pulumi_like as pulumi

def apply():
    def add_team(args):
        if args.custom:
            args.props["team"] = "payments"

    pulumi.runtime.register_resource_transform(add_team)

    @pulumi.check("echo:index:Thing", id="small")
    def small(r):
        if r.props.get("size", 0) > 5:
            r.reject("it is too large")
"""


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo")


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_revision_is_run_from_a_copy_and_nothing_is_touched(repo):
    repo.write("sizes.py", "SIZE = 1")
    program = HEAD + "import os, sizes\nthing(%r, {'size': sizes.SIZE, 'cwd': os.getcwd()}%s)"
    repo.change(program % ("a", ""), program % ("b", ", aliases=[pulumi.Alias('a')]"))
    repo.write("sizes.py", "SIZE = 2")
    before = files(repo.path)
    move, update = repo.report("HEAD")["steps"]
    assert files(repo.path) == before
    assert (move["op"], move["name"], move["type"]) == ("move", "b", "echo:index:Thing")
    assert (update["op"], update["paths"], update["source"]) == (
        "update",
        ["size"],
        "__main__.py:7",
    )


def test_only_a_failure_or_fail_on_gives_an_exit_code(repo):
    repo.change(HEAD + "thing('a')", HEAD + "thing('b')")
    done = repo.diff("HEAD", "--fail-on", "replace,move")
    assert done.returncode == 0 and "No provider or cloud was asked" in done.stdout
    assert 'aliases=[pulumi.Alias(name="a")]' in done.stdout
    assert repo.diff("HEAD", "--fail-on", "delete,replace").returncode == 1
    assert repo.diff("HEAD", "--fail-on", "destroy").returncode == 2


@pytest.mark.parametrize("failure", ["1 / 0", "import os; os._exit(0)"])
def test_a_program_that_fails_shows_no_delete_and_no_success(repo, failure):
    repo.change(HEAD + "thing('a')", HEAD + failure)
    report = repo.report("HEAD")
    assert not report["ok"] and report["errors"] and report["steps"] == []
    repo.commit()
    repo.write("__main__.py", HEAD + "thing('a')")
    done = repo.diff("HEAD")
    assert done.returncode == 1 and "the program of HEAD failed" in done.stderr


def test_a_bad_revision_gets_one_line(repo, tmp_path):
    repo.change("", "")
    done = repo.diff("nonesuch")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "no file nonesuch, and git knows no such revision" in done.stderr


def test_both_sides_are_previews_and_the_old_outputs_reach_the_new_side(repo):
    program = HEAD + (
        "assert pulumi.runtime.is_dry_run()\n"
        "db = thing(%r, aliases=[pulumi.Alias('a')])\n"
        "db.arn.apply(lambda arn: thing('user', {'arn': arn.upper()}))"
    )
    repo.change(program % "a", program % "b")
    assert repo.ops("HEAD") == [("move", "b")]


def test_a_library_that_is_installed_from_the_repository_is_old_on_the_old_side(repo):
    repo.write("libs/shared.py", "NAME = 'a'")
    repo.change(*[HEAD + "import shared; thing(shared.NAME)"] * 2)
    repo.write("libs/shared.py", "NAME = 'b'")
    found = repo.ops("HEAD", env={"PYTHONPATH": str(repo.path / "libs")})
    assert found == [("create", "b"), ("delete", "a")]


@pytest.mark.needs(packages=["pulumi_awsx"])
def test_a_remote_components_children_can_be_read_on_both_sides(repo):
    program = HEAD + (
        "import pulumi_awsx as awsx\nthing('a', {'arn': awsx.ec2.Vpc('net').vpc.arn, 'size': %d})\n"
    )
    repo.change(program % 1, program % 2)
    report = repo.report("HEAD")
    assert report["ok"] and [step["paths"] for step in report["steps"]] == [["size"]]


def test_a_dynamic_provider_changes_with_its_code_and_not_with_its_place(repo):
    program = (
        "from pulumi import dynamic\n"
        "class Files(dynamic.ResourceProvider):\n"
        "    def create(self, props):\n"
        "        return dynamic.CreateResult(%r, {})\n"
        "dynamic.Resource(Files(), 'file', {})"
    )
    repo.change(program % "one", "\n\nimport os\n" + program % "one")
    assert repo.ops("HEAD") == []
    repo.write("__main__.py", program % "two")
    assert repo.ops("HEAD") == [("update", "file")]


def test_one_report_shows_a_rules_effect_on_every_stack(repo, tmp_path):
    for folder in ("shop", "blog"):
        repo.write(f"{folder}/Pulumi.yaml", f"name: {folder}\nruntime: pylike")
        size = "thing('a', {'size': pulumi.Config().require_int('size')})"
        repo.write(f"{folder}/__main__.py", HEAD + size)
        repo.write(f"{folder}/Pulumi.dev.yaml", "config: {size: 1}")
    repo.write("shop/Pulumi.prod.yaml", "config: {size: 9}")
    repo.commit()
    (tmp_path / "rules.py").write_text(RULES)
    arguments = "HEAD", "shop", "--stack", "*", "blog", "--rules", f"{tmp_path}/rules.py:apply"
    done = repo.diff(*arguments, "--format", "json")
    report = json.loads(done.stdout)
    assert done.returncode == 1 and "[3/3] blog dev" in done.stderr
    assert [(s["directory"], s["stack"], s["paths"], s["transform"]) for s in report["steps"]] == [
        (*where, ["team"], "add_team")
        for where in [("shop", "dev"), ("shop", "prod"), ("blog", "dev")]
    ]
    assert [(f["id"], f["stack"], f["status"]) for f in report["findings"]] == [
        ("small", "prod", "failed")
    ]
    assert [each["ok"] for each in report["stacks"]] == [True, False, True]


def test_names_stay_text_in_every_format(repo):
    repo.change("", HEAD + r"thing('\x1b[2J|@team <b>`\n# x')")
    assert "\x1b" not in repo.diff("HEAD").stdout
    row = repo.diff("HEAD", "--format", "markdown").stdout.splitlines()[4]
    assert row.startswith(r"| create | `` \x1b[2J\|@team <b>`\n# x `` |")


@pytest.mark.parametrize("show_secrets", [False, True])
def test_an_exports_real_values_flow_through_the_program(project, repo, show_secrets):
    program = HEAD + (
        "a = thing('a', {'code': pulumi.FileArchive('www'), 'page': pulumi.FileAsset('www/a')})\n"
        "thing('b', {'arn': a.arn.apply(lambda arn: arn.split(':')[1])})\n"
        "thing('c', {'token': a.token})\n"
    )
    for side in (project, repo):
        side.write("__main__.py", program)
        for name in ("a", "b/c", "b.d", "b/" + "e" * 90):
            side.write(f"www/{name}", name * 300)
    project.up()
    export = repo.write("export.json", project.export(show_secrets=show_secrets).text)
    encrypted = [] if show_secrets else [("unknown", "c")]
    assert repo.ops(export) == encrypted
    repo.write("www/b/c", "changed")
    assert repo.ops(export) == [*encrypted, ("update", "a")]
    assert "token-a" not in repo.diff(export).output
    assert "is of the stack dev, not of prod" in repo.diff(export, "--stack", "prod").stderr


def test_a_resource_that_is_now_read_by_an_unknown_id_may_be_deleted(tmp_path):
    repo = Repository(tmp_path)
    repo.change(HEAD + 'thing("a")', HEAD + 'thing("a", id=thing("new").arn)')
    assert repo.ops("HEAD") == [("create", "new"), ("unknown", "a")]
