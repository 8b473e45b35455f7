"""`pulumi-like preview`, run as users run it."""

import contextlib
import json
import os
import signal
import subprocess
import textwrap
import time
import venv

import pytest

from tests.support.processes import Process, run, script

PREVIEW = [script("pulumi-like"), "preview"]


@pytest.fixture
def folder(tmp_path):
    """Writes a project, and returns where it is."""

    def write(program, settings="runtime: pylike", **files):
        files = {"__main__.py": program, "Pulumi.yaml": f"name: proj\n{settings}", **files}
        for name, text in files.items():
            (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return tmp_path

    return write


def test_json_holds_the_whole_result_and_no_secret(folder):
    project = folder(
        """
        import pulumi
        import pulumi_like

        config = pulumi.Config()
        print("chatter")
        pulumi.log.warn("careful")

        @pulumi_like.transform("demo:*")
        def lock(r):
            r.props["token"] = config.require_secret("token")

        zone = pulumi.runtime.invoke("demo:index:getZone", {}).value["zone"]
        thing = pulumi.CustomResource("demo:index:Thing", "thing", {"size": config.get_int("size")})
        pulumi.export("where", [pulumi.get_organization(), pulumi.get_stack(), zone])
        pulumi.export("id", thing.id)
        """,
        **{
            "Pulumi.prod.yaml": "config: {size: 1, token: {secure: v1:x}}",
            "mocks.yaml": "invokes: {'demo:index:getZone': {zone: west}}",
        },
    )
    flags = ["--stack=acme/prod", "-c", "size=3", "-c", "token=hunter2=", "--mocks=mocks.yaml"]
    result = run([*PREVIEW, "--json", *flags], cwd=project)
    report = json.loads(result.stdout)
    (thing,) = report["resources"]
    assert thing["inputs"] == {"size": 3, "token": "[secret]"}
    assert [(each["transform"], each["path"]) for each in thing["changes"]] == [("lock", "token")]
    assert report["outputs"] == {"where": ["acme", "prod", "west"], "id": "[unknown]"}
    assert [log["message"] for log in report["logs"]] == ["careful"]
    assert (report["ok"], result.stderr) == (True, "chatter\n")
    assert "hunter2" not in result.output


def test_text_from_the_program_cannot_drive_the_terminal(folder):
    project = folder("""
        import pulumi

        trick = "\\x1b[2J[bold]\\u202e\\N{SNOWMAN}\\r"
        options = pulumi.ResourceOptions(protect=True, depends_on=[pulumi.Stash("first", input=1)])
        pulumi.Stash(trick, input={trick: trick, "long": ["x" * 300]}, opts=options)
        pulumi.log.info(trick)
    """)
    result = run([*PREVIEW, project], env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert result.output.replace(os.linesep, "").replace("\n", "").isprintable()
    assert r"`- \x1b[2J[bold]\u202e\u2603\r  pulumi:index:Stash" in result.stdout
    for line in ("option protect: true", "depends on: first", "... (300 characters)"):
        assert line in result.stdout


def test_a_failed_program_shows_its_error_and_what_it_had_declared(folder):
    project = folder("import pulumi\npulumi.Stash('kept', input=1)\nraise KeyError('lost')")
    result = run([*PREVIEW, project], check=False)
    assert result.returncode == 1
    assert result.stderr.count("__main__.py:3: KeyError: 'lost'") == 1
    assert "kept" in result.stdout
    assert "Failed after 1 resource" in result.stdout


def test_a_program_that_exits_early_is_no_success(folder):
    result = run([*PREVIEW, "--json", folder("import os\nos._exit(0)")], check=False)
    (error,) = json.loads(result.stdout)["errors"]
    assert result.returncode == 1
    assert error["message"] == "the program exited with status 0 before it had finished"


def test_strict_turns_a_warning_into_a_failure(folder):
    project = folder("import pulumi\nprint(f'{pulumi.Output.secret(1)}')")
    assert run([*PREVIEW, project]).stderr.startswith("warning: __main__.py:2")
    strict = run([*PREVIEW, project, "--strict"], check=False)
    assert (strict.returncode, strict.stderr[:20]) == (1, "error: __main__.py:2")


@pytest.mark.parametrize(
    ("settings", "flags", "message"),
    [
        ("runtime: nodejs", [], "Pulumi.yaml:2: the runtime is 'nodejs'"),
        ("runtime: {name: pylike, options: {strikt: true}}", [], "Pulumi.yaml:2: unknown runtime"),
        ("runtime: [pylike", [], "Pulumi.yaml:3: not valid YAML"),
        ("runtime: pylike", ["--config", "novalue"], "expected KEY=VALUE"),
        ("runtime: pylike", ["--stack", "a b"], "not a stack name"),
        ("runtime: pylike", ["--mocks", "absent.yaml"], "absent.yaml: cannot be read"),
        ("runtime: pylike", ["--mocks", "Pulumi.yaml"], "error: Pulumi.yaml: "),
        ("runtime: pylike", ["absent"], "absent: there is no such folder"),
    ],
)
def test_bad_input_gets_a_short_error(folder, settings, flags, message):
    result = run([*PREVIEW, *flags], cwd=folder("", settings), check=False)
    assert not result.ok
    assert message in result.stderr
    assert "Traceback" not in result.output


def test_the_program_runs_in_the_virtualenv_of_a_project_that_has_not_switched_yet(folder):
    settings = "runtime: {name: python, options: {virtualenv: venv}}"
    project = folder("import pulumi, sys\npulumi.export('in', sys.prefix)", settings)
    venv.create(project / "venv", symlinks=os.name == "posix")
    report = json.loads(run([*PREVIEW, "--json", project]).stdout)
    assert report["outputs"] == {"in": str(project / "venv")}
    assert "uses the official SDK" in report["notes"][0]


@pytest.mark.not_on_windows("it sends a POSIX signal")
def test_ctrl_c_ends_the_preview_and_its_program(folder):
    project = folder("import time\nprint('started')\ntime.sleep(600)")
    with Process([*PREVIEW, project]) as preview:
        while "started" not in preview.output_so_far()[0]:
            assert preview.running
            time.sleep(0.02)
        os.kill(preview.pid, signal.SIGINT)
        result = preview.wait()
        assert (result.returncode, result.stderr, preview.descendants()) == (130, "", [])


@pytest.mark.not_on_windows("it needs a pseudo-terminal")
def test_a_terminal_shows_progress_while_the_program_works(folder):
    project = folder("""
        import os, time, pulumi

        def wait(_):
            while not os.path.exists("seen"):
                time.sleep(0.02)

        pulumi.Stash("stash", input=1).urn.apply(wait)
    """)
    ours, theirs = os.openpty()
    env = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen([*PREVIEW, project], stdout=theirs, stderr=theirs, env=env) as preview:
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while data := terminal.read(4096):
                shown += data
                if b"Running the program" in shown:
                    (project / "seen").touch()
    assert preview.returncode == 0
    assert b"Running the program: 1 resource" in shown


def test_debug_logs_appear_only_on_request(folder):
    project = folder("import pulumi\npulumi.log.debug('detail')")
    assert "detail" not in run([*PREVIEW, project]).output
    assert "debug: detail" in run([*PREVIEW, project, "--debug"]).stderr


def test_an_encrypted_value_can_be_read_as_any_type(folder):
    program = """
        import pulumi

        for kind in ("int", "float", "bool", "object"):
            value = getattr(pulumi.Config(), f"require_secret_{kind}")("pin")
            value.apply(lambda plain: print(type(plain).__name__))
            pulumi.export(kind, value)
    """
    project = folder(program, **{"Pulumi.dev.yaml": "config: {pin: {secure: v1:x}}"})
    result = run([*PREVIEW, "--json", project])
    assert sorted(result.stderr.split()) == ["bool", "dict", "float", "int"]
    assert set(json.loads(result.stdout)["outputs"].values()) == {"[secret]"}


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("redirection", [">/dev/full", "--json >/dev/full", ">&-"])
def test_output_that_cannot_be_written_is_one_line_of_error(folder, redirection):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *PREVIEW]
    result = run(command, cwd=folder(""), check=False)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, line[:7]) == (1, "error: ")


@pytest.mark.needs(packages=["pulumi_random"])
def test_the_tree_names_providers_and_says_each_option_once(tmp_path):
    (tmp_path / "Pulumi.yaml").write_text("{name: shop, runtime: pylike}")
    (tmp_path / "__main__.py").write_text(
        textwrap.dedent("""
        import pulumi, pulumi_random as random
        Options = pulumi.ResourceOptions
        group = pulumi.ComponentResource("my:index:Group", "g", opts=Options(protect=True))
        own = Options(provider=random.Provider("p"), additional_secret_outputs=["length"])
        random.RandomPassword("a", length=8, opts=own.merge(Options(parent=group)))
        random.RandomPet("b", opts=Options(parent=group, protect=False, version="4.0.0"))
        """)
    )

    def lines(*flags):
        shown = run([script("pulumi-like"), "preview", *flags], cwd=tmp_path).stdout
        return [line.lstrip("│├└─|`- ") for line in shown.partition("\n\n")[0].splitlines()[1:]]

    titles = [
        "g  my:index:Group (component)",
        "a  random:index/randomPassword:RandomPassword  via p",
        "b  random:index/randomPet:RandomPet  via the default provider",
        "p  pulumi:providers:random (provider)",
    ]
    assert lines("--brief") == titles
    assert [line for line in lines() if line.startswith("option")] == [
        "option protect: true",
        'option additional_secret_outputs: ["length"]',
        "option protect: false",
        'option version: "4.0.0"',
    ]
