"""However a run breaks on the real CLI, it fails, deletes nothing and leaves no process."""

import os
import signal
import time

import psutil
import pytest

PROGRAM = """
    import os, pathlib, re, signal, subprocess, sys, threading, time
    import pulumi_like as pulumi

    def fault(place):
        if os.environ.get("PLACE") == place:
            exec(os.environ["FAULT"])

    def announce():
        subprocess.Popen(["sleep", "600"])
        pathlib.Path("draft").write_text(f"{os.getppid()} {os.getpid()}")
        os.rename("draft", "pids")

    def hold_the_interpreter():
        announce()
        re.match("(a+)+b", "a" * 99)

    pulumi.runtime.register_resource_transform(lambda args: fault("transform"))
    first = pulumi.Stash("first", input=1)
    fault("program")

    def declare_second(_):
        fault("apply")
        pulumi.Stash("second", input=2)

    first.output.apply(declare_second)
"""


@pytest.fixture(scope="module")
def deployed(new_project):
    project = new_project()
    project.program(PROGRAM)
    project.up()
    return project


def assert_nothing_lost(project, result):
    assert not result.ok
    assert project.state().names == ["first", "second"]
    assert project.leftovers() == []


@pytest.mark.parametrize(
    ("place", "fault", "message"),
    [
        ("program", "raise ValueError('no good')", "ValueError: no good"),
        ("transform", "raise ValueError('no good')", "ValueError: no good"),
        ("apply", "sys.exit(0)", "exited with status 0"),
        ("apply", "announce(); os._exit(0)", "exited with status 0 before it had finished"),
        ("apply", "os.execvp('true', ['true'])", "exited with status 0 before it had finished"),
        ("apply", "announce(); os.kill(os.getpid(), signal.SIGKILL)", "killed by SIGKILL"),
        ("program", "threading.Thread(target=time.sleep, args=[600]).start(); 1/0", "ZeroDivision"),
    ],
)
def test_a_fault_in_the_program_fails_the_update(deployed, place, fault, message):
    result = deployed.up(check=False, env={"PLACE": place, "FAULT": fault})
    assert any(message in error for error in result.errors), result.output
    assert_nothing_lost(deployed, result)


def start_stuck(project, fault):
    """An update that has got as far as `fault`, with the host's and the program's processes."""
    pids = project.path / "pids"
    pids.unlink(missing_ok=True)
    update = project.start("up", "--yes", "--skip-preview", env={"PLACE": "apply", "FAULT": fault})
    while not pids.exists():
        assert update.running, update.wait().output
        time.sleep(0.02)
    return update, *(psutil.Process(int(pid)) for pid in pids.read_text().split())


def test_a_killed_host_takes_a_busy_program_and_its_children_along(deployed):
    update, host, _ = start_stuck(deployed, "hold_the_interpreter()")
    host.kill()
    assert_nothing_lost(deployed, update.wait())


def test_everything_ends_when_the_engine_is_killed(deployed):
    update, _, _ = start_stuck(deployed, "hold_the_interpreter()")
    os.kill(update.pid, signal.SIGKILL)
    assert_nothing_lost(deployed, update.wait())
    deployed.pulumi("cancel", "--yes")  # Removes the dead engine's lock.


def test_one_ctrl_c_interrupts_the_program_and_lets_it_clean_up(deployed):
    fault = "try: announce(); time.sleep(600)\nfinally: open('cleaned', 'w').close()"
    update, _, _ = start_stuck(deployed, fault)
    os.kill(update.pid, signal.SIGINT)
    result = update.wait()
    assert "Traceback" not in result.output
    assert (deployed.path / "cleaned").exists()
    assert_nothing_lost(deployed, result)


def test_one_ctrl_c_ends_a_program_that_ignores_it(deployed):
    fault = "signal.signal(signal.SIGINT, signal.SIG_IGN); hold_the_interpreter()"
    update, _, _ = start_stuck(deployed, fault)
    os.kill(update.pid, signal.SIGINT)
    assert_nothing_lost(deployed, update.wait())


def test_the_stack_is_unchanged_after_all_that(deployed):
    assert deployed.up().changed == []
