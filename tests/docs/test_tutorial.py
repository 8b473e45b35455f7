"""docs/tutorial.md, followed from an empty folder on the real CLI."""

import os
import re
import sys
from pathlib import Path

import pytest

from tests.support.docs import block, blocks
from tests.support.engine import offline_environment
from tests.support.processes import run

PAGE = "docs/tutorial.md"


@pytest.mark.engine
@pytest.mark.needs(tools=["pulumi"])
def test_the_tutorial_deploys_transforms_and_tests_a_stack(tmp_path):
    folder, home = tmp_path / "shop", tmp_path / "home"
    folder.mkdir()
    environment = offline_environment() | {"PULUMI_HOME": str(home)}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    del environment["PULUMI_IGNORE_AMBIENT_PLUGINS"]
    install, preview, deploy, transform, finish = (each.code for each in blocks(PAGE, "sh"))
    exports = deploy.splitlines()[0]

    def shell(commands):
        commands = f"exec 2>&1\n{install.splitlines()[-2]}\n{commands}"
        shown = run(["bash", "-ec", commands], cwd=folder, env=environment).stdout
        assert not re.search("warn|note:", shown, re.IGNORECASE), shown
        return shown

    shell(install.splitlines()[-1])

    program = block(PAGE, "pulumi.Config()")
    (folder / "Pulumi.yaml").write_text(block(PAGE, "runtime: pylike"))
    (folder / "__main__.py").write_text(program)
    assert "db.internal:5432" in shell(preview)
    assert "3 created" in shell(deploy)

    (folder / "rules.py").write_text(block(PAGE, "def add_team"))
    (folder / "__main__.py").write_text(block(PAGE, "rules.apply()") + program)
    shown = shell(f"{exports}\n{transform}")
    assert "add_team" in shown and "2 updated" in shown and '"payments"' in shown

    (folder / "test_shop.py").write_text(block(PAGE, "def test_"))
    shown = shell(f"{exports}\n{finish}")
    assert "2 passed" in shown and "3 deleted" in shown
