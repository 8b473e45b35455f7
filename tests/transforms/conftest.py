"""The fixtures that the tests of transforms share."""

import importlib

import pytest

from pulumi_like import compat
from tests.support.needs import require_package


@pytest.fixture
def aws():
    require_package("pulumi_aws")
    with compat.installed():
        yield importlib.import_module("pulumi_aws")
