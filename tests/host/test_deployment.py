"""The tagged example and a program's surroundings, on the real CLI."""

import json
import os
import sys

import pytest

from pulumi_like._protocol.values import Secret
from tests.support import ROOT

EXAMPLE = ROOT / "examples/tagged"
PASSWORD = "correct-horse-battery-staple"


def test_the_example_goes_from_preview_to_destroy(project):
    project.copy_from(EXAMPLE)

    preview = project.preview()
    assert (preview.changes, preview.warnings, preview.stderr) == ({"create": 5}, [], "")
    assert project.state().resources == []

    created = project.pulumi("up", "--yes")
    stored = project.export(show_secrets=False)
    assert stored.names == ["database", "web", "web-0", "web-1"]
    assert stored["web-1"]["inputs"]["input"]["tags"] == {"stack": "dev", "team": "platform"}
    assert stored["database"]["inputs"]["input"]["tags"] == {"stack": "dev", "team": "data"}
    assert "ciphertext" in stored["database"]["inputs"]["input"]["password"]
    assert PASSWORD not in stored.text + created.output + preview.output
    assert project.export().outputs["password"] == Secret(PASSWORD)

    assert project.up().changed == []

    project.config({"team": "payments", "replicas": 1})
    assert sorted(project.up().changed) == [("delete", "web-1"), ("update", "web-0")]
    assert project.state()["web-0"]["inputs"]["input"]["tags"]["team"] == "payments"

    project.destroy()
    assert project.state().resources == []
    assert project.leftovers() == []


@pytest.fixture(scope="module")
def inspected(new_project):
    """One update of a program that reports on its own process."""
    project = new_project()
    project.settings(main="app/infra.py")
    project.config({"sizes": {"small": 1}}, secrets={"password": "hunter2-hunter2"})
    project.write("app/helper.py", "NAME = 'helper'")
    # It would break the host, which starts in this folder, if the host imported from here.
    project.write("app/asyncio.py", "raise SystemExit('shadowed')")
    project.write(
        "app/infra.py",
        """
        import atexit, os, subprocess, sys
        import psutil
        import pulumi

        config = pulumi.Config()
        me = psutil.Process()
        visible = [each.cmdline() + list(each.environ().values()) for each in (me, me.parent())]
        print("printed \\N{SNOWMAN}")
        print("complained", file=sys.stderr)
        subprocess.run(["echo", "from a child"])
        subprocess.Popen(["sleep", "600"], start_new_session=True)  # Must not hold the CLI up.
        atexit.register(lambda: open("atexit.txt", "w").close())
        unclosed = open("unclosed.txt", "w")
        unclosed.write("kept")

        pulumi.export("password", config.require_secret("password"))
        pulumi.export("sizes", config.require_object("sizes"))
        pulumi.export("leaked", "hunter2" in str([visible, dict(os.environ)]))
        pulumi.export("script", [__name__, __file__, sys.argv, os.getcwd(), sys.stdin.read()])
        pulumi.export("place", [pulumi.get_project(), pulumi.get_root_directory()])
        later = pulumi.Stash("stash", input=1).output
        pulumi.export("late", later.apply(lambda _: __import__("helper").NAME))
        pulumi.export("main", later.apply(lambda _: sys.modules["__main__"].config is config))
        """,
    )
    return project, project.up(), project.export().outputs


def test_the_program_runs_as_a_script_in_its_own_folder(inspected):
    project, _, outputs = inspected
    script = str(project.path / "app/infra.py")
    assert outputs["script"] == ["__main__", script, [script], str(project.path / "app"), ""]
    assert outputs["place"] == ["proj", str(project.path)]
    assert (outputs["late"], outputs["main"]) == ("helper", True)


def test_configuration_arrives_without_passing_through_arguments_or_variables(inspected):
    _, _, outputs = inspected
    assert outputs["password"] == Secret("hunter2-hunter2")
    assert outputs["sizes"] == {"small": 1}
    assert outputs["leaked"] is False


def test_what_the_program_prints_reaches_the_user(inspected):
    _, result, _ = inspected
    for text in ("printed \N{SNOWMAN}", "complained", "from a child"):
        assert text in result.output


def test_the_program_exits_as_python_does(inspected):
    project, _, _ = inspected
    assert (project.path / "app/atexit.txt").exists()
    assert (project.path / "app/unclosed.txt").read_text() == "kept"


def test_about_names_the_interpreter_and_what_is_installed(inspected):
    project, _, _ = inspected
    about = json.loads(project.pulumi("about", "--json").stdout)
    assert os.path.dirname(about["runtime"]["executable"]) == os.path.dirname(sys.executable)
    assert about["runtime"]["version"] == sys.version.split()[0]
    assert "pulumi-like" in {each["name"] for each in about["dependencies"]}
    assert "like" not in {each["name"] for each in about["plugins"]}


def test_strict_explain_and_debug_reach_the_program(project):
    project.program("""
        import pulumi_like as pulumi

        @pulumi.transform("pulumi:index:Stash")
        def guard(r):
            r.opts.protect = True

        stash = pulumi.Stash("stash", input=1)
        pulumi.log.debug("a detail")
        if pulumi.Config().get_bool("careless"):
            print(f"{stash.output}")
    """)
    assert "guard" not in project.preview().output

    project.runtime("pylike", explain=True, debug=True, strict=True)
    result = project.preview("--debug")
    (explained,) = (each for each in result.diagnostics if "guard" in each.message)
    assert explained.urn.endswith("::stash")
    assert "protect" in explained.message
    assert "a detail" in result.output

    project.config({"careless": True})
    assert "__main__.py:10" in project.preview(check=False).errors[0]


def test_a_project_that_cannot_run_says_why(project):
    assert "__main__.py: there is no such program" in project.preview(check=False).output
    project.program("")
    project.runtime("pylike", stirct=True)
    assert "Did you mean 'strict'?" in project.preview(check=False).output
