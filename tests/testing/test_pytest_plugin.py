"""The plugin, in projects of their own."""

import sys
import textwrap

import pytest

from tests.support.processes import run


def pytest_in(folder, source, *flags, check=True):
    (folder / "test_it.py").write_text(textwrap.dedent(source))
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *flags]
    return run(command, cwd=folder, check=check).stdout


def test_a_project_that_does_not_use_it_never_imports_the_package(tmp_path):
    source = """
        import sys
        def test(pytestconfig):
            assert pytestconfig.pluginmanager.has_plugin("pulumi_like")
            assert not {"pulumi_like", "pulumi", "google.protobuf"} & sys.modules.keys()
    """
    assert "1 passed" in pytest_in(tmp_path, source)


@pytest.mark.needs(packages=["xdist"])
def test_the_switch_and_the_fixtures_work_in_xdist_workers(tmp_path):
    (tmp_path / "conftest.py").write_text("import pulumi")
    (tmp_path / "__main__.py").write_text("import pulumi\npulumi.export('n', pulumi.get_stack())")
    source = """
        import os, pulumi, pulumi_like, pytest
        @pytest.mark.parametrize("name", ["a/b", "a_b"])
        def test(pulumi_run, pulumi_snapshot, monkeypatch, tmp_path, name):
            assert pulumi.Output is pulumi_like.Output
            monkeypatch.chdir(tmp_path)
            pulumi_snapshot(pulumi_run(stack=name.replace("/", "-")))
    """
    flags = "--pulumi-like", "--pulumi-update-snapshots", "-n", "1"
    assert "2 passed" in pytest_in(tmp_path, source, *flags)
    assert len(list(tmp_path.glob("snapshots/test_it/*.json"))) == 2

    (tmp_path / "__main__.py").write_text("import pulumi\npulumi.export('n', 'a_b')")
    report = pytest_in(tmp_path, source, "--pulumi-like", check=False)
    assert "1 failed, 1 passed" in report and '~ n: "a-b" -> "a_b"' in report
