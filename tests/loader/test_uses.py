"""Each use of an SDK passes with ordinary imports, which checks the test, and with the loader."""

import json
import os
import sys

import pytest

from pulumi_like._loader import SWITCH
from tests.loader import uses
from tests.support.needs import require_package
from tests.support.processes import run


@pytest.fixture(scope="module", params=["ordinary", "lazy"])
def failures(request, tmp_path_factory):
    require_package("pulumi_aws")
    env = {SWITCH: str(request.param == "ordinary")}
    env["XDG_CACHE_HOME"] = str(tmp_path_factory.getbasetemp())
    return json.loads(run([sys.executable, uses.__file__], env=os.environ | env).stdout)


@pytest.mark.parametrize("name", uses.USES)
def test_use(name, failures):
    if failures[name] is not None:
        pytest.fail(failures[name], pytrace=False)
