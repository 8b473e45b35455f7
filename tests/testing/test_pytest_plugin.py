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


@pytest.mark.parametrize("flags", [(), ("-vv", "--showlocals"), ("--tb=native",)])
def test_a_failure_shows_no_part_of_a_secret(tmp_path, flags):
    source = """
        import pulumi_like as pulumi, pytest
        from pulumi_like import Output, testing

        def program():
            secret = Output.secret("ZQXJ" * 12)
            values = {"password": secret, "size": 1, "login": Output.secret({"key": secret})}
            pulumi.CustomResource("a:b:C", "c", values)

        @pytest.fixture
        def inputs():
            return testing.run(program).one(name="c").inputs

        @pytest.fixture
        def password(inputs):
            return inputs["password"]

        def test_whole(inputs):
            assert inputs == {"password": "wrong", "size": 2}
        def test_one(inputs):
            assert inputs["password"] == "wrong"
        def test_nearly(password):
            assert password == password[:-1]
        def test_copy(inputs):
            assert [dict(inputs["login"])] == [{"key": ""}]
        def test_absent(password):
            assert "no" in password
        def test_call(password):
            assert password.startswith("no")
        def test_error(password):
            int(password)
        def test_nothing_secret(inputs):
            assert [inputs["size"], 2] == [1, 3]
    """
    report = pytest_in(tmp_path, source, *flags, check=False)
    assert "8 failed" in report and "ZQXJ" not in report
    assert "'size': 1" in report and "'size': 2" in report
    assert "At index 1 diff: 2 != 3" in report
