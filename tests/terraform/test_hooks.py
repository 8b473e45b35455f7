"""Provisioners as hooks, on the real Pulumi CLI."""

import pytest

from tests.terraform.helpers import (
    OFFLINE,
    PLUGINS,
    interrupt_once_it_makes,
    local_exec,
    wait_until,
)

PRELUDE = """
import shlex, sys
import pulumi_like as pulumi
from pulumi_like import terraform
from pulumi_like.terraform import ProvisionerHook
from provisioners import Chore, announce

LOCAL_EXEC = {local_exec!r}
ANNOUNCE = [sys.executable, "terraform-provisioner-announce"]
CHORE = [sys.executable, "terraform-provisioner-chore"]

def thing(name, **hooks):
    inputs = {{"someValue": "v"}}
    options = pulumi.ResourceOptions(hooks=pulumi.ResourceHookBinding(**hooks))
    return pulumi.CustomResource("echo:index:Thing", name, inputs, options)
"""


@pytest.fixture
def program(project, temporary):
    project.env.update(OFFLINE, TMPDIR=temporary)
    for name in (
        "provisioners.py",
        "terraform-provisioner-announce",
        "terraform-provisioner-chore",
    ):
        project.write(name, (PLUGINS / "provisioners.py").read_text())
    project.write("prelude.py", PRELUDE.format(local_exec=local_exec()))
    yield lambda source: project.program(f"\n        from prelude import *{source}")
    wait_until(lambda: not project.leftovers(), "every process to exit", 10)


def log_of(result, name):
    return [each.message.strip() for each in result.diagnostics if each.urn.endswith(f"::{name}")]


def test_plugins_and_python_objects_run_after_create_and_before_delete(project, program):
    program("""
        other = thing("other")
        key = pulumi.Output.secret("line-one\\nit's-two")
        created = [
            ProvisionerHook("shell", LOCAL_EXEC, lambda self: {
                "command": f'echo {self.id} $OTHER >> ran; echo {shlex.quote(self.token)} "$KEY"',
                "environment": {"OTHER": other.id, "KEY": key},
            }),
            ProvisionerHook("object", announce, {"message": lambda it: it.some_value, "times": 2}),
            ProvisionerHook("plugin", ANNOUNCE, lambda self: {"message": self["arn"]}),
            ProvisionerHook(
                "remote", Chore, {"task": "connect"}, connection={"host": other.id, "port": 22}
            ),
        ]
        farewell = {"command": lambda self: f"echo bye {self.id} >> ran"}
        goodbye = ProvisionerHook("bye", LOCAL_EXEC, farewell)
        thing("it", after_create=created, before_delete=[goodbye])
    """)
    ran = project.path / "ran"
    assert log_of(project.preview(), "it") == []
    assert not ran.exists()

    up = project.up("--parallel=1")
    assert ran.read_text() == "it-id other-id\n"
    assert [line for line in log_of(up, "it") if "Executing" not in line and "far" not in line] == [
        "(shell) [secret] [secret]",
        "(shell) [secret]",
        "(object) v",
        "(object) v",
        "(plugin) arn:echo:it",
        "(remote) doing connect",
        "(remote) to other-id:22",
    ]
    assert any("the host is far away" in warning for warning in up.warnings)
    for secret in ("token-it", "line-one", "it's-two"):
        assert secret not in up.output

    project.destroy("--run-program")
    assert ran.read_text() == "it-id other-id\nbye it-id\n"
    assert project.cloud.objects() == {}


@pytest.mark.parametrize(
    ("hook", "message"),
    [
        ('LOCAL_EXEC, lambda self: {"comand": shlex.quote(self.id)}', "did you mean 'command'?"),
        ('announce, lambda self: {"message": self.id, "times": 0.5}', "times: must be a whole"),
        ('"./absent", {}', "the plugin ./absent was not found"),
    ],
    ids=["plugin", "object", "missing"],
)
def test_a_bad_configuration_fails_the_preview_at_its_line(project, program, hook, message):
    program(f"""
        thing("it", before_delete=[ProvisionerHook("check", {hook})])
    """)
    preview = project.preview(check=False)
    assert not preview.ok
    assert any(message in error and "__main__.py" in error for error in preview.errors)


def test_a_failure_fails_the_update_and_keeps_the_resource_unless_told_to_go_on(project, program):
    program("""
        mild = ProvisionerHook("mild", LOCAL_EXEC, {"command": "exit 3"}, on_failure="continue")
        grave = ProvisionerHook("grave", Chore, {"task": "fail", "token": "hunter2"})
        thing("it", after_create=[mild, grave])
    """)
    up = project.up(check=False)
    assert not up.ok
    assert any("exit status 3" in warning for warning in up.warnings)
    assert "[secret] was refused" in up.output
    assert "hunter2" not in up.output
    assert project.state().names == ["it"]


@pytest.mark.parametrize("provisioner", ["Chore", "CHORE"], ids=["object", "plugin"])
def test_ctrl_c_reaches_stop(project, program, provisioner):
    program(f"""
        thing("it", after_create=[ProvisionerHook("wait", {provisioner}, {{"task": "wait"}})])
    """)
    up = project.start("up", "--yes", "--skip-preview")
    interrupt_once_it_makes(project.path / "started", up)
    assert not up.wait(60).ok
    assert (project.path / "stopped").exists()
    [due] = project.state().outputs["unfinishedProvisioners"].values()
    assert due["provisioners"] == ["wait"]


FLAKY = """
        import os

        def step(word: str):
            with open("ran", "a") as file:
                print(word, file=file)
            if word.split()[0] == os.environ.get("FAIL"):
                raise OSError("not yet")

        hooks = [
            ProvisionerHook(name, step, lambda self, name=name: {"word": f"{name} {self.arn}"})
            for name in ("first", "second", "third")
        ]
        it = thing("it", after_create=hooks)
        after = pulumi.ResourceHookBinding(before_create=[lambda _: step("dependent")])
        options = pulumi.ResourceOptions(depends_on=[it], hooks=after)
        pulumi.CustomResource("echo:index:Thing", "dependent", {}, options)
        pulumi.export("id", it.id)
"""


def ran(project):
    """The provisioners that have run since the last look."""
    log = project.path / "ran"
    lines = log.read_text().replace(" arn:echo:it", "").split() if log.exists() else []
    log.unlink(missing_ok=True)
    return lines


def test_a_provisioner_that_failed_runs_until_it_has_succeeded(project, program):
    program(FLAKY)
    assert not project.up("--parallel=1", check=False, env={"FAIL": "second"}).ok
    assert ran(project) == ["first", "second"]
    assert not project.up("--parallel=1", check=False, env={"FAIL": "third"}).ok
    assert ran(project) == ["second", "third"]

    project.preview()
    project.refresh("--run-program")
    assert ran(project) == []

    assert ("replace", "it") not in project.up().changed
    assert ran(project) == ["third", "dependent"]
    assert project.state().outputs == {"id": "it-id"}
    project.up()
    assert (ran(project), project.state().names) == ([], ["dependent", "it"])


def test_a_replacement_or_a_destroy_does_not_try_a_failed_provisioner_again(project, program):
    program(FLAKY)
    assert not project.up("--continue-on-error", check=False, env={"FAIL": "first"}).ok
    ran(project)
    replace = f"--replace={project.state()['it']['urn']}"
    assert not project.up(replace, check=False, env={"FAIL": "third"}).ok
    assert ran(project) == ["first", "second", "third"]
    project.destroy("--run-program")
    assert (ran(project), project.state().names) == ([], [])
