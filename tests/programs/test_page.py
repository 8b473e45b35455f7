"""The code of docs/programs.md."""

import base64
import re
import sys
from types import SimpleNamespace

import pytest
import yaml

from pulumi_like import CustomResource, Output, export, lift, testing
from tests.support import ROOT
from tests.support.docs import block, blocks
from tests.support.processes import run, script

PAGE = "docs/programs.md"
needs_aws = pytest.mark.needs(packages=["pulumi_aws"])


def write_the_files(folder):
    for each in blocks(PAGE):
        if each.language != "sh":
            path = folder / each.code.partition("\n")[0].removeprefix("# ")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(each.code)
    (folder / "network").mkdir(exist_ok=True)
    project = (folder / "app/Pulumi.yaml").read_text()
    (folder / "network/Pulumi.yaml").write_text(project.replace("app", "network"))


@needs_aws
def test_the_pages_test_passes(tmp_path):
    write_the_files(tmp_path)
    (tmp_path / "test_shared.py").write_text("""if True:
        from pulumi_like import Component, testing

        def test_shared():
            def program():
                from acme.logs import log_bucket

                class User(Component):
                    def __init__(self, name):
                        super().__init__("acme:app:User", name)
                        log_bucket()

                User("a"), User("b")

            assert testing.run(program).one(name="logs").parent is None
    """)
    command = [sys.executable, "-m", "pytest", "--pulumi-like", "-W", "error::UserWarning"]
    assert "2 passed" in run(command, cwd=tmp_path).stdout


@needs_aws
def test_the_settings_come_from_the_cli_and_the_preview_names_each_provider(project):
    write_the_files(folder := project.path.parent)
    app = project.sibling("app")
    write_the_files(folder)
    (app.path / "Pulumi.dev.yaml").unlink()
    run(["bash", "-ec", block(PAGE, "pulumi config set")], cwd=app.path, env=app.env)
    _, *arguments = re.search("`(pulumi-like preview app.*?)`", (ROOT / PAGE).read_text())[
        1
    ].split()
    shown = run([script("pulumi-like"), *arguments], cwd=folder).stdout
    assert shown.count("  via europe\n") == 10
    assert "instanceType" not in shown


def test_the_table_of_texts():
    def program():
        jobs = SimpleNamespace(arn=Output.secret("a:b:c:d:e"), url=Output.from_input("u"))
        db = SimpleNamespace(address=jobs.url, port=Output.from_input(1))
        names = dict(jobs=jobs, files=jobs, db=db, Output=Output, lift=lift, yaml=yaml)  # noqa: C408
        export("all", [eval(code, names | {"base64": base64}) for code in codes])

    table = (ROOT / PAGE).read_text().partition("| For | Write |")[2].partition("\n\n")[0]
    codes = [code for code in re.findall("`(.*?)`", table) if code != "str"]
    codes = codes if sys.version_info >= (3, 14) else codes[:-1]
    expected = ["a:b:c:d:e/*", "u:1", "e", '{"queue": "u"}', "queues:\n- u\n", "dQ=="]
    expected += ["u,a:b:c:d:e", "u:1"]
    assert testing.run(program).outputs["all"] == expected[: len(codes)]


@pytest.mark.skipif(sys.version_info < (3, 11), reason="exceptions have notes from Python 3.11")
def test_an_output_that_cannot_be_taken_apart_gives_the_mock_to_write():
    def program():
        export("account", CustomResource("acme:index:Queue", "jobs").id.split(":")[4])

    with pytest.raises(IndexError) as raised:
        testing.run(program)
    assert 'pass outputs={"jobs": {"id": ...}}' in raised.value.__notes__[-1]
    assert testing.run(program, outputs={"jobs": {"id": "::::1"}}).outputs == {"account": "1"}
