"""An SDK's look-up of its version is put off only where the answer is certain."""

import json
import os
import shutil
import sys

import pytest

from pulumi_like._loader import SWITCH
from tests.support.needs import require_package
from tests.support.processes import run

ASK = """
import json, sys
from pulumi_like import compat
compat.install()
from pulumi_random import _utilities as u
early = "semver" in sys.modules
print(json.dumps([early, u.get_version(), repr(u.Package({}).version()), repr(u._version)]))
"""


def ask(**variables):
    return json.loads(run([sys.executable, "-c", ASK], env=os.environ | variables).stdout)


def test_the_version_is_the_same_without_the_libraries_that_find_it():
    require_package("pulumi_random")
    lazy, ordinary = ask(), ask(**{SWITCH: "true"})
    assert (lazy[0], ordinary[0]) == (False, True) and lazy[1:] == ordinary[1:]


@pytest.mark.parametrize(
    ("installed", "expected"), [("9.0.0", "9.0.0"), ("9.0.0a1", "9.0.0-alpha.1")]
)
def test_the_installer_has_the_last_word(tmp_path, installed, expected):
    shutil.copytree(require_package("pulumi_random"), tmp_path / "pulumi_random")
    record = tmp_path / f"pulumi_random-{installed}.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Name: pulumi_random\nVersion: {installed}\n")
    assert ask(PYTHONPATH=str(tmp_path))[:2] == [True, expected]
