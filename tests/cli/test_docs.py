"""docs/cli.md shows what the command really prints."""

import shlex

from tests.support import ROOT
from tests.support.docs import block
from tests.support.processes import run, script


def test_the_preview_in_the_manual_is_what_the_example_prints():
    command, _, shown = block("docs/cli.md", "$ pulumi-like preview").partition("\n")
    _, name, *arguments = shlex.split(command)
    assert run([script(name), *arguments], cwd=ROOT).output == shown
