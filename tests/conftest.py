"""Fixtures and marks for all tests. docs/development.md describes them."""

import shutil
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.engine import Project, offline_environment  # noqa: E402
from tests.support.needs import require_package, require_tool  # noqa: E402
from tests.support.processes import run, script  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A background job ignores SIGINT and hands that on, but the engine stops its plugins with it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects.
def pytest_collection_modifyitems(items):
    for item in items:
        if "installed_home" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.engine)


def pytest_runtest_setup(item):
    for mark in item.iter_markers("not_on_windows") if sys.platform == "win32" else ():
        pytest.skip(*mark.args)
    for mark in item.iter_markers("needs"):
        _require(**mark.kwargs)


def _require(tools=(), packages=()):
    for tool in tools:
        require_tool(tool)
    for package in packages:
        require_package(package)


@pytest.fixture(scope="session")
def installed_home(tmp_path_factory):
    """A PULUMI_HOME as `pulumi-like install` leaves it. Each project gets a copy."""
    _require(tools=["pulumi", "echo-provider"])
    home = tmp_path_factory.mktemp("home")
    run([script("pulumi-like"), "install"], env={**offline_environment(), "PULUMI_HOME": str(home)})
    return home


@pytest.fixture(scope="session")
def new_project(installed_home, tmp_path_factory):
    """Makes projects on the real CLI, for fixtures that share a deployment between tests."""
    made = []

    def make(name="proj", stack="dev", folder="workspace"):
        project = Project(tmp_path_factory.mktemp(folder), name, stack)
        made.append(project)
        shutil.copytree(installed_home, project.home, symlinks=True)
        project.add_echo_provider("echo", "1.0.0")
        return project

    yield make
    for project in made:
        project.close()


@pytest.fixture
def project(new_project):
    """An empty project on the real CLI, with the echo provider."""
    made = new_project()
    yield made
    made.close()
