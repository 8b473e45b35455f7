"""Inline programs on the real CLI. Each script has a process of its own, as the switch lasts."""

import re
import shutil
import sys
import textwrap
from pathlib import Path

import pytest

from tests.support import ROOT
from tests.support.docs import block
from tests.support.processes import run, script

pytestmark = pytest.mark.needs(packages=["pulumi"], tools=["pulumi-language-python"])

OURS = "from pulumi_like import automation\n"
OFFICIAL = "from pulumi import automation\n"


def drive(project, source, sdk=OURS, **env):
    shutil.copy(Path(__file__).with_name("inline.py"), project.path)
    file = project.write("drive.py", f"{sdk}from inline import *\n{textwrap.dedent(source)}")
    return run([sys.executable, file], cwd=project.path, env=project.env | env, timeout=240)


@pytest.fixture(scope="session", params=["pinned", "oldest"])
def wrapper(request, tmp_path_factory):
    """The variables that choose the official package, and the version that they should give."""
    settings = (ROOT / "pyproject.toml").read_text()
    if request.param == "pinned":
        return {}, re.search(r'"pulumi==([\d.]+)"', settings)[1]
    pytest.importorskip("uv")
    oldest = re.search(r'"pulumi>=([\d.]+),', settings)[1] + ".0"
    folder = tmp_path_factory.mktemp("oldest")
    install = [script("uv"), "pip", "install", "--no-deps", f"--python={sys.executable}"]
    run([*install, f"--target={folder}", f"pulumi=={oldest}"])
    return {"PYTHONPATH": str(folder)}, oldest


def test_three_stacks_go_through_their_lives_at_once(project, wrapper):
    env, version = wrapper
    source = """
        import threading
        from concurrent.futures import ThreadPoolExecutor

        together = threading.Barrier(3)

        def program():
            together.wait(120)
            shop()

        def live(stack):
            name, events = stack.name, []
            assert stack.preview(on_event=events.append).change_summary == {"create": 4}
            result = stack.up(on_event=events.append)
            assert {key: (each.value, each.secret) for key, each in result.outputs.items()} == {
                "owner": (f"{name}-team", False),
                "stack": (name, False),
                "token": (f"{name}-token", True),
            }
            owners = {key: each["inputs"]["owner"] for key, each in state_of(stack).items()}
            assert owners == {"queue": f"{name}-team", "worker": f"{name}-team"}
            assert stack.refresh(on_event=events.append).summary.resource_changes == {"same": 4}
            assert stack.destroy(on_event=events.append).summary.resource_changes == {"delete": 4}
            assert state_of(stack) == {}
            steps = [e.resource_pre_event.metadata for e in events if e.resource_pre_event]
            assert all(step.urn.startswith(f"urn:pulumi:{name}::") for step in steps)
            return [step.op.value for step in steps if step.urn.endswith("::queue")]

        with ThreadPoolExecutor(3) as pool:
            for steps in pool.map(live, [shop_stack(name) for name in ("a", "b", "c")]):
                assert steps == ["create", "create", "refresh", "delete"], steps
        print(pulumi._version.version, pulumi.Output.__module__)
    """
    result = drive(project, source, **env)
    assert result.stdout.startswith(f"{version} pulumi_like.")
    assert result.stderr == ""


def test_a_stack_that_the_official_sdk_deployed_has_no_changes(project):
    drive(project, "shop_stack('a').up()", OFFICIAL)
    source = "print(shop_stack('a').up(expect_no_changes=True).summary.resource_changes)"
    assert drive(project, source).stdout == "{'same': 4}\n"


FAILURES = """
    import sys

    def raises():
        raise ValueError("out of stock")

    def refuses():
        raise pulumi.RunError("not on Fridays")

    programs = {
        "raises": raises,
        "refuses": refuses,
        "setting": lambda: config.require("absent"),
        "apply": lambda: thing("kept").id.apply(lambda _: 1 / 0),
        "provider": lambda: thing("new", failOn="create"),
        "exit": lambda: sys.exit(0),
    }
    stack = stack_of("a", lambda: [thing("kept"), thing("also")])
    stack.up()
    for name, program in programs.items():
        try:
            stack.up(program=program)
        except automation.CommandError as error:
            print(name, type(error).__name__, sorted(state_of(stack)))
            assert name != "raises" or "out of stock" in str(error)
"""


def test_a_failure_raises_what_the_official_sdk_does_and_deletes_nothing(project):
    ours = drive(project, FAILURES).stdout.splitlines()
    assert ours[0] == "raises InlineSourceRuntimeError ['also', 'kept']"
    assert [line.endswith("['also', 'kept']") for line in ours] == [True] * 6
    without_exit = FAILURES.replace('"exit": lambda: sys.exit(0),', "")
    assert drive(project, without_exit, OFFICIAL).stdout.splitlines() == ours[:5]


def test_async_programs_threads_and_dynamic_resources(project):
    source = """
        import asyncio, threading

        class Notes(pulumi.dynamic.ResourceProvider):
            def create(self, props):
                return pulumi.dynamic.CreateResult("note-1", {"text": props["text"].upper()})

            def delete(self, id, props):
                open("deleted", "w").write(id)

        async def program():
            await asyncio.sleep(0)
            (timer := threading.Timer(0.2, thing, ["late"])).start()
            assert not timer.daemon
            pulumi.export("text", pulumi.dynamic.Resource(Notes(), "note", {"text": "hi"}).text)

        stack = stack_of("a", program)
        print(stack.up().outputs["text"].value, sorted(state_of(stack)))
        stack.destroy()
    """
    assert drive(project, source).stdout == "HI ['late', 'note']\n"
    assert (project.path / "deleted").read_text() == "note-1"


def test_a_running_program_can_deploy_another_stack(project):
    source = """
        def outer():
            inner = stack_of("inner", lambda: pulumi.export("id", thing("first").id))
            thing("second", after=inner.up().outputs["id"].value)

        (stack := stack_of("outer", outer)).up()
        print(list(state_of(stack)), list(state_of(stack_of("inner", outer))))
    """
    assert drive(project, source).stdout == "['second'] ['first']\n"


def test_the_example_in_the_docs_runs(project):
    file = project.write("deploy.py", block("docs/automation.md", "create_or_select_stack"))
    printed = run([sys.executable, file], cwd=project.path, env=project.env).stdout
    assert printed == "dev Hello from dev\nprod Hello from prod\n"


def test_a_program_is_stopped_when_the_cli_dies(project):
    source = """
        import asyncio, psutil

        async def program():
            await thing("a").id.future()
            for child in psutil.Process().children(recursive=True):
                child.kill()
            await asyncio.sleep(600)

        try:
            stack_of("a", program).up()
        except automation.CommandError:
            print("failed")
    """
    assert drive(project, source).stdout == "failed\n"


def test_the_rules_that_the_environment_names_hold_for_an_inline_program(project):
    rules = """
        import pulumi_like

        def apply():
            pulumi_like.check("echo:*", id="T-1")(lambda r: r.reject("is refused"))
    """
    project.write("rules.py", rules)
    source = """
        try:
            stack_of("dev", lambda: thing("a")).up()
        except automation.CommandError as error:
            print(error)
    """
    assert "T-1 failed" in drive(project, source, PULUMI_LIKE_RULES="rules.py:apply").stdout
    source = """
        stack = stack_of("dev", lambda: thing("a"))
        stack.workspace.env_vars = {"PULUMI_LIKE_RULES": "rules.py:apply"}
        try:
            stack.up()
        except automation.CommandError as error:
            print(error)
    """
    assert "T-1 failed" in drive(project, source).stdout
    assert project.cloud.objects() == {}


MODULES = {
    "plain.py": "import logging\nlogging.info('hi')\nprint('plain')",
    "app/__init__.py": "",
    "app/names.py": "import pulumi\nSTACK = pulumi.get_stack()",
    "app/labels.py": "from . import names\nLABEL = f'for-{names.STACK}'",
    "app/exports.py": "import pulumi\npulumi.export('answer', 42)",
    "app/pooled.py": """
        from concurrent.futures import ThreadPoolExecutor
        from inline import thing

        with ThreadPoolExecutor() as pool:
            pool.submit(thing, "pooled")
    """,
    "app/task.py": """
        import asyncio
        from inline import thing

        async def main():
            thing("task")

        asyncio.ensure_future(main())
    """,
    "site-packages/network.py": "from inline import thing\nthing('net')",
    "infra.py": """
        import app.names, network, plain
        from app.labels import LABEL
        from inline import thing

        thing("server", label=LABEL)
    """,
}


def test_a_program_that_declares_by_importing_does_so_in_every_run(project):
    for name, text in MODULES.items():
        project.write(name, text)
    source = """
        from importlib import import_module

        def program():
            import infra
            from app import pooled, task
            import_module("app.exports")

        a, b = stack_of("a", program), stack_of("b", program)
        a.preview()
        for stack in (a, b, a):
            result, state = stack.up(), state_of(stack)
            label = state["server"]["inputs"]["label"]
            print(sorted(state), label, list(result.outputs), result.summary.resource_changes)
        import infra  # outside a run, the last one's module is still there
    """
    printed = drive(project, source, PYTHONPATH=str(project.path / "site-packages")).stdout
    assert printed.splitlines() == [
        "plain",
        "['net', 'pooled', 'server', 'task'] for-a ['answer'] {'create': 5}",
        "['net', 'pooled', 'server', 'task'] for-b ['answer'] {'create': 5}",
        "['net', 'pooled', 'server', 'task'] for-a ['answer'] {'same': 5}",
    ]


def test_two_operations_at_once_do_not_share_a_module_that_declares(project):
    project.write("infra.py", "from inline import thing\nthing('server')")
    project.write("helper.py", "from inline import thing")
    source = """
        import contextlib, threading
        from concurrent.futures import ThreadPoolExecutor

        imported, finished = threading.Event(), threading.Event()

        def program():
            with contextlib.suppress(Exception):
                import infra

        def harmless():
            import helper
            helper.thing("other")

        def slow():
            import helper, infra
            imported.set()
            finished.wait(120)

        a, b, c = stack_of("a", slow), stack_of("b", program), stack_of("c", harmless)
        b.up()
        with ThreadPoolExecutor() as pool:
            first = pool.submit(a.up)
            imported.wait(120)
            try:
                c.up()
                b.up()
            except automation.CommandError as error:
                print("another operation in this process" in str(error))
            finally:
                finished.set()
            first.result()
        b.up(expect_no_changes=True)
        print([list(state_of(stack)) for stack in (a, b, c)])
    """
    assert drive(project, source).stdout == "True\n[['server'], ['server'], ['other']]\n"
