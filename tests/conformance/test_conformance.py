"""Pulumi's language conformance suite, run against our host."""

import re

import pytest

from tests.conformance.driver import Runner
from tests.support import ROOT
from tests.support.needs import require_package, require_tool

pytestmark = pytest.mark.engine

# docs/development.md gives the reasons. These still run: they must fail, and not hang.
FAILING = {"l1-builtin-can", "l1-builtin-try", "l2-call-per-value-deps", "l3-deferred-outputs"}
# The engine would download files from the internet.
ONLINE = {"l2-resource-asset-archive"}


def _suite():
    for tool in ("pulumi-test-language", "pulumi-language-python", "uv"):
        require_tool(tool)
    for package in ("grpc_tools", "parver", "pulumi_policy", "semver", "setuptools"):
        require_package(package)
    with Runner() as runner:
        return runner.names()


SUITE = _suite()
LANGUAGE = {name for name in SUITE if re.match(r"l[123]-", name)}
PROVIDER = {name for name in SUITE if name.startswith("provider-")}
POLICY = {name for name in SUITE if name.startswith("policy-")}
PASSING = (LANGUAGE - FAILING - ONLINE) | PROVIDER | POLICY


@pytest.fixture(scope="module")
def failure_of(tmp_path_factory):
    """Runs a test of the suite. After a hang or a crash, the next one gets fresh processes."""
    runners = []

    def run(name):
        if not runners or not runners[-1].usable:
            runners.append(Runner())
            runners[-1].prepare(tmp_path_factory.mktemp("conformance"))
        return runners[-1].failure_of(name)

    yield run
    for runner in runners:
        runner.close()


@pytest.mark.parametrize("name", sorted(PASSING))
def test_passes(failure_of, name):
    if (failure := failure_of(name)) is not None:
        pytest.fail(failure, pytrace=False)


@pytest.mark.parametrize("name", sorted(FAILING))
def test_fails_without_hanging(failure_of, name):
    assert failure_of(name) is not None, "it passes now: take it off the list and out of the docs"


def test_the_docs_give_the_count_and_the_exceptions():
    page = (ROOT / "docs/development.md").read_text(encoding="utf-8")
    assert f"{len(PASSING)} of the {len(SUITE)}" in page
    assert set(re.findall(r"^\| `(l[123]-[\w-]+)` \|", page, re.MULTILINE)) == FAILING | ONLINE
    assert (len(PROVIDER), len(POLICY)) == (5, 12)
