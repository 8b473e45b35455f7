"""docs/cli.md shows what the command really prints."""

import os
import shlex

from tests.support import ROOT
from tests.support.docs import block
from tests.support.processes import run, script


def test_the_preview_in_the_manual_is_what_the_example_prints():
    command, _, shown = block("docs/cli.md", "$ pulumi-like preview").partition("\n")
    _, name, *arguments = shlex.split(command)
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    assert run([script(name), *arguments], cwd=ROOT, env=env).output.replace("\r\n", "\n") == shown
