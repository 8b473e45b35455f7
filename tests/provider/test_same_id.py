"""A replacement that gets the old resource's ID, on the real CLI: the resource must survive."""

import json

import pytest

from tests.provider.plugins import add_plugin

METHODS = """
def make(folder, file, text):
    Path(os.environ["DISK"], f"{folder}-{file}").write_text(text)
    return file

def remove(folder, file):
    Path(os.environ["DISK"], f"{folder}-{file}").unlink()
"""

PLUGIN = f"""
import os
from pathlib import Path
from pulumi_like import provider
{METHODS}
class Settings(provider.Config):
    folder: str = "a"

class File(provider.Resource):
    file: str
    text: str

    def create(self, settings: Settings):
        return make(settings.folder, self.file, self.text)

    def delete(self, settings: Settings):
        remove(settings.folder, self.file)

provider.serve(provider.Provider("disk", config=Settings, resources=[File]))
"""

PROGRAM = f"""
import json, os
from pathlib import Path
import pulumi
from pulumi import dynamic
{METHODS}
class Files(dynamic.ResourceProvider):
    def create(self, props):
        return dynamic.CreateResult(make("a", props["file"], props["text"]), props)

    def diff(self, id, olds, news):
        return dynamic.DiffResult(replaces=[k for k in ("file", "text") if olds[k] != news[k]])

    def delete(self, id, props):
        remove("a", props["file"])

made = []
for name, (file, text, options) in json.loads(os.environ["FILES"]).items():
    if "provider" in options:
        options["provider"] = pulumi.ProviderResource("disk", name, options["provider"])
    options = pulumi.ResourceOptions(**options)
    inputs = {{"file": file, "text": text}}
    if os.environ["KIND"] == "dynamic":
        made.append(dynamic.Resource(Files(), name, inputs, options))
    else:
        made.append(pulumi.CustomResource("disk:index:File", name, inputs, options))
if "FAIL" in os.environ:
    pulumi.Output.all(*(each.id for each in made)).apply(lambda _: 1 / 0)
"""


class Disk:
    def __init__(self, project, kind):
        self.project, self.folder = project, project.path / "files"
        self.folder.mkdir()
        project.env.update(KIND=kind, DISK=str(self.folder))
        project.program(PROGRAM)
        if kind == "class":
            add_plugin(project, "disk", PLUGIN)

    def declare(self, **files):
        """Each resource's file, text and, if any, options."""
        self.project.env["FILES"] = json.dumps({k: (*v, {})[:3] for k, v in files.items()})

    def contents(self):
        return {path.name: path.read_text() for path in self.folder.iterdir()}


@pytest.mark.parametrize("kind", ["class", "dynamic"])
@pytest.mark.parametrize("interrupted", [False, True], ids=["at once", "after a failure"])
def test_only_what_the_program_no_longer_has_is_deleted(project, kind, interrupted):
    disk = Disk(project, kind)
    first = {"delete_before_replace": True}
    names = ["edited", "forced", "triggered", "moved", "first", "dropped", "aliased", "renamed"]
    before = {name: (name, "1") for name in names}
    disk.declare(**before | {"triggered": ("triggered", "1", {"replacement_trigger": 1})})
    project.up()

    disk.declare(
        edited=("edited", "2"),
        forced=("forced", "1"),
        triggered=("triggered", "1", {"replacement_trigger": 2}),
        moved=("elsewhere", "2"),
        first=("second", "2", first),
        new_alias=("aliased", "2", {"aliases": [project.state()["aliased"]["urn"]]}),
        new_name=("renamed", "1"),
    )
    replace = f"--replace={project.state()['forced']['urn']}"
    if interrupted:
        assert not project.up(replace, check=False, env={"FAIL": "1"}).ok
        assert project.state().names.count("edited") == 2
    project.up(*[replace] * (not interrupted))
    assert disk.contents() == {
        **{f"a-{name}": "2" for name in ("edited", "elsewhere", "second", "aliased")},
        **{f"a-{name}": "1" for name in ("forced", "triggered", "renamed")},
    }
    assert len(project.state().names) == 7


@pytest.mark.parametrize("kind", ["class", "dynamic"])
def test_both_records_of_an_interrupted_replacement_are_destroyed(project, kind):
    disk = Disk(project, kind)
    disk.declare(it=("it", "1"))
    project.up()
    disk.declare(it=("it", "2"))
    assert not project.up(check=False, env={"FAIL": "1"}).ok
    project.destroy("--run-program")
    assert (disk.contents(), project.state().names) == ({}, [])


def test_another_provider_has_the_same_resource_only_if_it_has_the_same_settings(project):
    disk = Disk(project, "class")
    disk.declare(same=("same", "1"), other=("other", "1"))
    project.up()
    disk.declare(
        same=("same", "2", {"provider": {"folder": "a"}}),
        other=("other", "2", {"provider": {"folder": "b"}}),
    )
    project.up()
    assert disk.contents() == {"a-same": "2", "b-other": "2"}
