"""The test rig itself, checked with the official SDK, so that no fault of ours hides one here."""

import contextlib
import sys
import time

import psutil
import pytest

from pulumi_like._protocol.values import Secret
from tests.support.docs import block
from tests.support.needs import require_tool
from tests.support.processes import Process, run

PROGRAM = """
    import pulumi

    config = pulumi.Config()
    inputs = {"key": config.require("key"), "value": config.require_secret("password"), "arn": None}
    thing = pulumi.CustomResource("echo:index:Thing", "thing", inputs)
    group = pulumi.ComponentResource(
        "echo:index:Group", "group", {"value": thing.arn, "childArn": None}, remote=True
    )
    described = pulumi.runtime.call("echo:index:Group/describe", {"__self__": group}, group)
    pulumi.export("text", described["text"])
    pulumi.export("echoed", pulumi.runtime.invoke("echo:index:echo", {"a": "b"}).value)
"""


@pytest.mark.needs(tools=["pulumi-language-python"], packages=["pulumi"])
def test_results_state_and_cloud_follow_a_deployment(project):
    project.runtime("python")
    project.program(PROGRAM)
    project.config({"key": "one"}, secrets={"password": "hunter2"})

    assert project.up().changes == {"create": 4}
    assert project.state().names == ["group", "group-child", "thing"]
    assert project.state().outputs == {"text": "group", "echoed": {"a": "b"}}
    assert "hunter2" not in project.state().text
    assert project.export()["thing"]["inputs"]["value"] == Secret("hunter2")
    assert project.cloud.objects()["group-child-id"]["value"] == "arn:echo:thing"

    project.config({"key": "two"})
    failed = project.up(check=False, env={"ECHO_FAIL": "delete:thing"})
    assert ("replace", "thing") in failed.changed
    assert "delete of thing failed on request" in failed.errors[0]
    assert [each["id"] for each in project.cloud.operations("delete")] == ["thing-id-one"]

    project.cloud.remove("group-child-id")
    project.refresh()
    assert "group-child" not in project.state()
    project.destroy()
    assert project.cloud.objects() == {}
    assert project.leftovers() == []


def test_a_timeout_fails_the_test():
    with pytest.raises(pytest.fail.Exception, match=r"still ran after 0\.1 s"):
        run([sys.executable, "-c", "import time; time.sleep(60)"], timeout=0.1)


def test_an_orphan_in_another_session_is_found_and_killed():
    sleep = [sys.executable, "-c", "import time; time.sleep(60)"]
    spawn = f"import subprocess; subprocess.Popen({sleep}, start_new_session=True)"
    with Process([sys.executable, "-c", spawn]) as parent:
        parent.wait()
        (orphan,) = parent.descendants()
    deadline = time.monotonic() + 10
    with contextlib.suppress(psutil.NoSuchProcess):
        while orphan.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline, "the orphan survived"
            time.sleep(0.01)


@pytest.mark.parametrize(("ci", "outcome"), [("true", pytest.fail), ("", pytest.skip)])
def test_a_missing_tool_skips_for_users_and_fails_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.fail.Exception, pytest.skip.Exception), match="no-such") as raised:
        require_tool("no-such-tool")
    assert raised.type is outcome.Exception


def test_the_example_in_the_development_guide_passes(project):
    namespace = {}
    exec(block("docs/development.md", "def test_"), namespace)
    namespace["test_a_changed_key_replaces_the_resource"](project)
