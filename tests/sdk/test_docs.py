"""The code in the README and in docs/sdk.md."""

import sys

import pytest

from pulumi_like import testing
from tests.support import ROOT
from tests.support.docs import block
from tests.support.processes import run, script


def run_block(containing, **mocks):
    return testing.run(lambda: exec(block("docs/sdk.md", containing), {}), **mocks)


def test_the_async_program():
    stack = run_block("async def main", invokes={"acme:index:getZone": {"id": "z1"}})
    assert stack.one("acme:index:Server").inputs == {"zone": "z1"}
    assert stack.outputs == {"server": "web-id"}


def test_the_stream():
    stack = run_block("stream_invoke", streams={"acme:index:watch": [{"kind": "a"}, {"kind": "b"}]})
    assert stack.outputs == {"events": ["a", "b"]}


def test_the_readmes_preview_shows_the_tags():
    name, *arguments = block("README.md", "preview examples/").split("&&")[-1].split()
    shown = run([script(name.rpartition("/")[2]), *arguments], cwd=ROOT).stdout
    assert shown.count('team: "platform"') == 3


def test_the_readmes_commands_for_powershell_are_those_for_a_shell():
    text = block("README.md", "preview examples/") + block("README.md", ".venv/bin/pytest")
    for old, new in {"python3": "python", " &&": ";", "/bin/": "/Scripts/", "/": "\\"}.items():
        text = text.replace(old, new)
    assert block("README.md", "Scripts") == text


@pytest.mark.needs(packages=["pulumi_aws"])
def test_the_readmes_rule_passes_its_test(tmp_path):
    (tmp_path / "test_rule.py").write_text(block("README.md", "def keep_data"))
    assert "1 passed" in run([sys.executable, "-m", "pytest", "--pulumi-like"], cwd=tmp_path).stdout
