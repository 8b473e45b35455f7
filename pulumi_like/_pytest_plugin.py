"""The pytest plugin: fixtures, and the switch that makes `import pulumi` mean pulumi_like.

pytest loads this in every project that has pulumi_like installed. So it is shipped as a top-level
module of its own, and imports pulumi_like only when a project asks for something.
"""

from __future__ import annotations

import gc
import re
import sys
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from pulumi_like.testing import Stack


def pytest_addoption(parser: pytest.Parser) -> None:
    switch = "make `import pulumi` resolve to pulumi_like, before any conftest.py is loaded"
    group = parser.getgroup("pulumi_like")
    group.addoption("--pulumi-like", action="store_true", help=switch)
    group.addoption(
        "--pulumi-update-snapshots",
        action="store_true",
        help="write snapshots of stacks instead of comparing with them",
    )
    parser.addini("pulumi_like", switch, type="bool", default=False)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    if early_config.known_args_namespace.pulumi_like or early_config.getini("pulumi_like"):
        was_collecting = gc.isenabled()
        gc.disable()
        from pulumi_like import compat

        try:
            compat.install()
        except compat.OfficialPackageLoadedError as error:
            raise pytest.UsageError(str(error)) from None
        finally:
            gc.freeze()  # What pytest and we have imported stays, so no collection need look at it.
            if was_collecting:
                gc.enable()


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("pulumi_update_snapshots"):
        from pulumi_like.testing._snapshots import UPDATE_VARIABLE

        environment = pytest.MonkeyPatch()
        environment.setenv(UPDATE_VARIABLE, "1")
        config.add_cleanup(environment.undo)


def _begin(token: object) -> None:
    """With the switch on, give what the program does from now on to one test, or to none."""
    switch = sys.modules.get("pulumi_like.compat._importing.switch")
    if switch is not None and switch.is_permanent():
        from pulumi_like.compat._mocking.mocks import begin_test

        begin_test(token)


def pytest_collectstart() -> None:
    _begin(None)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup() -> None:
    _begin(object())


def _has_shown_secrets() -> bool:
    return bool(
        getattr(sys.modules.get("pulumi_like._monitor.results.properties"), "SHOWN_SECRETS", ())
    )


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    if not _has_shown_secrets():
        return None
    from pulumi_like.testing._reports import explain_comparison

    return explain_comparison(op, left, right)


@pytest.hookimpl(hookwrapper=True)  # The older form of wrapper, which every pytest can load.
def pytest_runtest_makereport() -> Generator[None, Any, None]:
    outcome = yield
    if _has_shown_secrets() and outcome.excinfo is None and outcome.get_result().longrepr:
        from pulumi_like.testing._reports import mask_failure

        mask_failure(outcome.get_result().longrepr)


def pytest_exception_interact(call: pytest.CallInfo[object], report: pytest.TestReport) -> None:
    """Under `set_mocks`, a program's exception reaches the test as it is, without its remedy."""
    if call.excinfo and "pulumi_like.compat._mocking.mocks" in sys.modules:
        from pulumi_like._protocol.remedies import REMEDIES

        text = call.excinfo.exconly()
        report.sections += [("remedy", hint) for each, hint in REMEDIES.items() if each in text]


@pytest.fixture(scope="session")
def pulumi_run(pytestconfig: pytest.Config) -> Callable[..., Stack]:
    """`pulumi_like.testing.run`, with paths that start at pytest's root directory."""
    from pulumi_like import testing

    def run(program: Any = ".", **arguments: Any) -> Stack:
        __tracebackhide__ = True
        located = program if callable(program) else pytestconfig.rootpath / program
        return testing.run(located, **arguments)

    return run


@pytest.fixture
def pulumi_snapshot(request: pytest.FixtureRequest) -> Callable[..., None]:
    """Compares a stack with `snapshots/<test file>/<test>[-<name>].json` beside the test."""
    from pulumi_like import testing

    def compare(stack: Stack, name: str = "") -> None:
        __tracebackhide__ = True
        test = request.node.nodeid.partition("::")[2].replace("::", ".")
        stem = _file_name(f"{test}-{name}" if name else test)
        folder = request.path.parent / "snapshots" / request.path.stem
        testing.assert_snapshot(stack, folder / f"{stem}.json")

    return compare


def _file_name(test: str) -> str:
    """Different for different tests, whatever characters their parameters bring."""
    return re.sub(r"[^\w.\[\]-]", lambda found: f"%{ord(found[0]):02X}", test)
