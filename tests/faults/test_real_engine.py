"""What only the real CLI can show: deletions, its display, its flags and its signals."""

import os
import signal
import socket
import textwrap
import time

import pytest

PRELUDE = """
    import asyncio, os, threading, time
    import pulumi

    def thing(name, opts=None, **inputs):
        return pulumi.CustomResource("echo:index:Thing", name, {"arn": None, **inputs}, opts)
"""


def write(project, source):
    project.program(textwrap.dedent(PRELUDE) + textwrap.dedent(source))


def names(project, *kinds):
    return sorted((each["op"], each["name"]) for each in project.cloud.operations(*kinds))


HARD = """
    def nested(depth):
        return {"k": [nested(depth - 2)]} if depth else "bottom"

    def in_a_thread():
        time.sleep(0.3)
        thing("threaded", value=pulumi.runtime.invoke("echo:index:echo", {"n": 1}).value["n"])

    async def in_a_task():
        await asyncio.sleep(0.3)
        thing("tasked")

    def invoke(n):
        return pulumi.runtime.invoke("echo:index:echo", {"n": n}).value["n"]

    pulumi.runtime.register_resource_transform(lambda args: None)
    pulumi.log.info("logging works too")
    threading.Thread(target=in_a_thread).start()
    asyncio.ensure_future(in_a_task())
    pulumi.export("deep", thing("deep", value=nested(300)).value.apply(lambda v: v == nested(300)))
    numbers = [pulumi.Output.from_input(n).apply(invoke) for n in range(200)]
    pulumi.export("sum", pulumi.Output.all(*numbers).apply(sum))
"""


def test_hard_programs_deploy_and_never_touch_a_proxy(project):
    write(project, HARD)
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        proxies = dict.fromkeys(["http_proxy", "https_proxy", "grpc_proxy"], address)
        result = project.up(env={**proxies, "no_proxy": "", "NO_PROXY": "", "no_grpc_proxy": ""})
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()
    assert "logging works too" in result.output
    state = project.state()
    assert state.names == ["deep", "tasked", "threaded"]
    assert state.outputs == {"deep": True, "sum": sum(range(200))}


@pytest.mark.parametrize("operation", ["check", "create"])
def test_a_providers_refusal_is_its_message_alone(project, operation):
    write(project, f'thing("after", value=thing("refused", failOn="{operation}").arn)')
    result = project.up(check=False)
    ours = [error for error in result.errors if error != "update failed"]
    assert not result.ok and len(ours) == 1 and "failed on request" in ours[0], result.output
    assert "Traceback" not in result.output and "rpc error" not in result.output


def test_an_error_is_shown_once_on_its_resource_with_secrets_masked(project):
    write(
        project,
        """
        password = pulumi.Config().require("password")
        pulumi.log.info(f"logging in with {password}")
        thing("good")
        thing("bad", value={password: 2**53 + 1})
        """,
    )
    project.config(secrets={"password": "hunter2"})
    result = project.up(check=False)
    (error,) = (each for each in result.diagnostics if each.severity == "error")
    assert error.urn.endswith("::bad") and error.message.startswith("__main__.py:5: ")
    assert "proj:password" in result.warnings[0]
    assert "logging in with [secret]" in result.output and "hunter2" not in result.output


def test_the_strict_option_turns_a_warning_into_a_failure(project):
    write(project, 'print(thing("a").arn)')
    project.runtime("pylike", strict=True)
    result = project.preview(check=False)
    assert not result.ok and "turned into text" in result.errors[0]


def test_notes_of_what_is_awaited_reach_the_display(project):
    write(
        project,
        """
        from pulumi_like._runtime.liveness import watchdog
        watchdog.NOTE_SECONDS = 0.2
        pulumi.runtime.invoke("echo:index:echo", {})
        time.sleep(1.5)
        thing("slow", delayMs=1500)
        """,
    )
    output = project.up().output
    assert "for the code at __main__.py:10" in output
    assert "for echo:index:Thing 'slow' (__main__.py:5)" in output


GRAPH = """
    version = int(os.environ["VERSION"])
    broken = thing("broken", value=version)
    dependant = thing("dependant", value=version, source=broken.arn)
    thing("child", pulumi.ResourceOptions(parent=broken), value=version)
    thing("indirect", pulumi.ResourceOptions(depends_on=[dependant]), value=version)
    thing("bystander", value=version)
    thing(f"only-in-{version}")
"""
BYSTANDER = "urn:pulumi:dev::proj::echo:index:Thing::bystander"


def partial_updates(project):
    """What two partial updates of an existing stack do."""
    project.up(env={"VERSION": "1"})
    seen = []
    for flags, env in [
        (["--target", BYSTANDER], {"VERSION": "2"}),
        (["--continue-on-error"], {"VERSION": "3", "ECHO_FAIL": "update:broken"}),
    ]:
        project.cloud.forget_operations()
        result = project.up(*flags, env=env, check=False)
        seen.append(
            (result.ok, names(project, "create", "update", "delete"), project.state().names)
        )
    return seen


@pytest.mark.needs(tools=["pulumi-language-python"], packages=["pulumi"])
def test_target_and_continue_on_error_do_what_they_do_with_the_official_sdk(new_project):
    ours, official = new_project(), new_project()
    official.runtime("python")
    for project in (ours, official):
        write(project, GRAPH)
    targeted, continued = partial_updates(ours)
    assert [targeted, continued] == partial_updates(official)
    assert targeted[:2] == (True, [("update", "bystander")])
    assert not continued[0] and {"child", "dependant", "indirect"} <= set(continued[2])


@pytest.mark.parametrize("use", ["broken.arn.apply(declare)", "pulumi.run(awaiting)"])
def test_what_is_declared_from_a_failed_resources_output_is_not_deleted(project, use):
    write(
        project,
        f"""
        def declare(arn):
            if arn:
                thing("inside")

        async def awaiting():
            declare(await broken.arn.future())

        broken = thing("broken", value=os.environ["VERSION"])
        {use}
        """,
    )
    project.up(env={"VERSION": "1"})
    env = {"VERSION": "2", "ECHO_FAIL": "update:broken"}
    result = project.up("--continue-on-error", env=env, check=False)
    assert not result.ok and "nothing is deleted" in result.output
    assert project.state().names == ["broken", "inside"]


def test_one_ctrl_c_ends_the_update_and_starts_nothing_new(project):
    write(
        project,
        """
        slow = thing("slow", delayMs=600_000)
        for n in range(50):
            thing(f"queued{n}", value=slow.arn)
        """,
    )
    update = project.start("up", "--yes", "--skip-preview")
    while not project.cloud.operations("create"):
        assert update.running, update.wait().output
        time.sleep(0.02)
    os.kill(update.pid, signal.SIGINT)
    result = update.wait()
    assert not result.ok and "Traceback" not in result.output
    assert names(project, "check", "create") == [("check", "slow"), ("create", "slow")]
    assert project.leftovers() == []


def test_a_wait_for_an_apply_fails_at_once(project):
    write(
        project,
        """
        done = threading.Event()
        thing("a").id.apply(lambda _: done.set())
        done.wait()
        """,
    )
    result = project.preview(check=False, timeout=60)
    assert result.returncode != 0 and "this wait can never end" in result.stdout
