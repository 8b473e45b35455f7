"""Running a project's folder, in isolation from the test and from other runs."""

import gc
import importlib
import os
import sys
import types

import pytest

from pulumi_like import testing

PROGRAM = """
import os, sys, pulumi
import parts
from lib import names
os.environ["LEFT_BEHIND"] = "1"
sys.path.append("left behind")
parts.Site(names.SITE)
config = pulumi.Config()
pulumi.export("seen", [pulumi.get_project(), pulumi.get_stack(), open("data.txt").read()])
pulumi.export("config", [config.get("size"), config.get("zone"), config.get("flag")])
"""
PARTS = """
import pulumi_like
class Site(pulumi_like.ComponentResource):
    def __init__(self, name):
        super().__init__("my:index:Site", name)
if pulumi_like._sdk.running.context.find_runtime():
    Site("at-import")
"""


@pytest.fixture
def folder(tmp_path):
    files = {
        "Pulumi.yaml": "name: shop\nruntime: pylike\nmain: src\nconfig:\n  size: small\n",
        "Pulumi.prod.yaml": "config:\n  shop:zone: a\n  shop:flag: false\n",
        "src/__main__.py": PROGRAM,
        "src/parts.py": PARTS,
        "src/lib/names.py": "SITE = 'site'",
        "src/data.txt": "data",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    yield tmp_path
    sys.modules.pop("parts", None)


def names(stack):
    return [resource.name for resource in stack.resources]


def test_a_project_runs_in_its_folder_with_its_files_under_the_tests_config(folder):
    stack = testing.run(folder, stack="prod", config={"flag": True})
    assert stack.outputs == {"seen": ["shop", "prod", "data"], "config": ["small", "a", "true"]}
    assert stack.one(name="site").source == "src/__main__.py:7"


def test_each_run_imports_the_projects_modules_afresh_and_leaves_no_trace(folder):
    def process():
        return os.getcwd(), dict(os.environ), sys.path[:], sys.argv[:], sys.modules["__main__"]

    before = process()
    assert names(testing.run(folder)) == names(testing.run(str(folder))) == ["at-import", "site"]
    assert process() == before
    assert not {"parts", "lib", "lib.names"} & sys.modules.keys()


def test_a_class_that_the_test_imported_selects_the_runs_copy_of_it(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder / "src")
    parts = importlib.import_module("parts")
    assert len(testing.run(folder).all(parts.Site)) == 2
    assert sys.modules["parts"] is parts


def test_the_tests_own_module_of_the_same_name_does_not_stand_in(folder, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (elsewhere / "parts.py").write_text("")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(elsewhere)
        importlib.import_module("parts")
    assert names(testing.run(folder)) == ["at-import", "site"]


def test_a_module_of_the_project_may_be_named_like_one_that_the_test_runner_uses(folder):
    standard = importlib.import_module("secrets")
    (folder / "src/secrets.py").write_text("WHOSE = 'ours'")
    (folder / "src/__main__.py").write_text(
        "import pulumi, secrets\npulumi.export('k', secrets.WHOSE)"
    )
    assert testing.run(folder).outputs == {"k": "ours"}
    assert sys.modules["secrets"] is standard


def test_a_function_that_imports_the_program_declares_it_every_time(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder / "src")
    for _ in range(2):
        assert names(testing.run(lambda: importlib.import_module("parts"))) == ["at-import"]


def test_a_folder_or_file_needs_no_project_file(folder):
    (folder / "Pulumi.yaml").unlink()
    assert testing.run(folder / "src", project="bare").outputs["seen"][0] == "bare"
    assert names(testing.run(folder / "src" / "parts.py")) == ["at-import"]


def test_a_broken_project_file_gives_its_name_and_line(folder):
    (folder / "Pulumi.prod.yaml").write_text("config:\n  a: [\n")
    with pytest.raises(Exception, match=r"Pulumi\.prod\.yaml:\d"):
        testing.run(folder, stack="prod")


COMPONENT = """
from typing import Optional
import pulumi, pulumi_like

@pulumi.input_type
class Args:
    size: Optional[pulumi.Input[int]] = pulumi.property("size", default=None)

class Disk(pulumi.CustomResource):
    arn: pulumi.Output[str]

    def __init__(self, name, args: Optional[Args], parent):
        super().__init__("a:b:Disk", name, args, pulumi.ResourceOptions(parent=parent))

class Site(pulumi.ComponentResource):
    def __init__(self, name):
        super().__init__("my:index:Site", name)
        self.register_outputs({"size": Disk(name, Args(size=1), self).size})

@pulumi_like.transform(Disk)
def grow(r):
    r.props.size = 2
"""


def test_a_finished_run_does_not_keep_the_projects_modules_alive(tmp_path):
    (tmp_path / "parts.py").write_text(COMPONENT)
    (tmp_path / "__main__.py").write_text("import parts\nparts.Site('a')")
    for _ in range(5):
        assert testing.run(tmp_path).one("a:b:Disk").inputs == {"size": 2}
    gc.collect()
    functions = [each for each in gc.get_objects() if type(each) is types.FunctionType]
    files = [each.__code__.co_filename for each in functions if each.__name__ == "grow"]
    assert files.count(str(tmp_path / "parts.py")) <= 1  # a thread may be finishing with the last
