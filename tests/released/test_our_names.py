"""A saved provider that holds our objects opens, and is unchanged, wherever our modules are.

Commit 5e8daf1 wrote the samples in `5e8daf1/` from its `project/`, with the file names in code
objects made relative. Each `public-names.txt` is a provider that holds every public class and
function, saved by that commit or by dc7af1d. Never write them again.
"""

import pickletools
import pkgutil
import re
import shutil
import sys
from pathlib import Path

import pytest

import pulumi_like
from pulumi_like import compat, dynamic, testing
from pulumi_like.dynamic import _likeness
from pulumi_like.dynamic._format import Stored
from pulumi_like.dynamic._pickling import _load
from tests.released.test_stored_data import saved_provider
from tests.support import ROOT
from tests.support.processes import run

HERE = Path(__file__).parent / "5e8daf1"
STATE = HERE / f"state-{sys.implementation.cache_tag}.json"

needs_a_state = pytest.mark.skipif(not STATE.exists(), reason="there is no sample for this Python")


def saved_today():
    return testing.run(HERE / "project").one("pulumi-python:dynamic:Resource").inputs["__provider"]


def private_modules_in(text):
    arguments = (argument for _, argument, _ in pickletools.genops(Stored.parse(text).pickle))
    return re.findall(r"pulumi_like(?:[./]\w+)*[./]_\w+", repr(list(arguments)))


@pytest.mark.parametrize("kind", ["update", "preview"])
def test_a_snapshot_of_version_2_still_matches_its_program(kind, tmp_path):
    sample = shutil.copy(HERE / f"snapshot-{kind}.json", tmp_path)  # safe from an update
    stack = testing.run(HERE / "project", stack="prod", preview=kind == "preview")
    testing.assert_snapshot(stack, sample, update=False)
    assert stack.snapshot()["version"] == 2


@pytest.mark.parametrize("folder", [HERE.parent, HERE], ids=["dc7af1d", "5e8daf1"])
def test_every_public_class_and_function_is_found_and_is_saved_by_a_public_name(folder):
    old = (folder / "public-names.txt").read_text().strip()
    with compat.installed():
        provider = _load(Stored.parse(old))  # it holds no bytecode, so any Python can
        expected = {name: pkgutil.resolve_name(name) for name in provider.names}
        new = dynamic.serialize_provider(provider)
        assert provider.names == expected == _load(Stored.parse(new)).names
    assert len(expected) > 250
    assert private_modules_in(old) and not private_modules_in(new)


def test_a_new_provider_names_no_private_module_and_keeps_our_constants():
    text = saved_today()
    assert private_modules_in(text) == []
    with compat.installed():
        unknown, missing = _load(Stored.parse(text)).constants
    assert unknown is pulumi_like.UNKNOWN and missing is pulumi_like.MISSING


@needs_a_state
def test_old_and_new_providers_run_and_are_alike_after_every_private_module_has_moved(tmp_path):
    package = shutil.copytree(ROOT / "pulumi_like", tmp_path / "pulumi_like")
    private = r"\b(_sdk|_runtime|_protocol|_rules|_program|_mocking|_provider)\b"
    for path in sorted(package.rglob("*"), reverse=True):
        if path.suffix == ".py":
            path.write_bytes(re.sub(private.encode(), rb"\1_moved", path.read_bytes()))
        path.rename(path.with_name(re.sub(private, r"\1_moved", path.name)))
    texts = saved_provider(STATE), saved_today()
    source = """
import sys
from pulumi_like import Config, compat
from pulumi_like.dynamic import _format, _likeness, _pickling

compat.install()
print(Config.__module__)
for text in sys.argv[1:]:
    provider = _pickling.restore(_format.Stored.parse(text))
    print(_likeness.digest(provider))
    provider.delete("n1", {})
"""
    module, *digests = run([sys.executable, "-c", source, *texts], cwd=tmp_path).stdout.split()
    assert "_moved" in module
    with compat.installed():
        assert digests == [_likeness.digest(_load(Stored.parse(texts[1])))] * 2
    assert (tmp_path / "calls.log").read_text() == "n1 none True app:a hello True\n" * 2


@needs_a_state
def test_a_stack_has_no_changes_and_is_destroyed_after_its_code_is_gone(new_project):
    project = new_project("shop")
    project.copy_from(HERE / "project")
    project.pulumi("stack", "import", "--file", str(STATE))
    assert project.up().changed == []

    project.program("")
    project.destroy()
    assert (project.path / "calls.log").read_text() == "n1 none True app:a hello True\n"


def test_a_private_object_that_is_gone_fails_only_where_it_is_used():
    pickle = b"cpulumi_like._sdk.nowhere\nno_such_helper\n."
    helper = _load(Stored(pickle))
    with pytest.raises(pulumi_like.provider.ProviderError, match="no_such_helper, which was priv"):
        helper()
