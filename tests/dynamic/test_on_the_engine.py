"""Dynamic resources on the real CLI."""

import sys
import venv

import pytest

from pulumi_like._protocol.values import Secret, unwrap

NOTES = """
from pathlib import Path
import pulumi
from pulumi import dynamic

LOG = Path("calls.log")

def record(*words):
    with LOG.open("a") as file:
        print(*words, file=file)

class Notes(dynamic.ResourceProvider):
    def configure(self, req):
        self.greeting = req.config.get("greeting")

    def create(self, props):
        record("create", props["text"])
        line = f"{self.greeting} {props['text']}"
        return dynamic.CreateResult(props["key"], {**props, "line": line})

    def diff(self, id, olds, news):
        return dynamic.DiffResult(replaces=["key"] if olds["key"] != news["key"] else [])

    def update(self, id, olds, news):
        record("update", news["text"])
        return dynamic.UpdateResult({**news, "line": f"{self.greeting} {news['text']}"})

    def delete(self, id, props):
        import farewell
        record("delete", id, farewell.WORD)

class Note(dynamic.Resource):
    line: pulumi.Output[str]

    def __init__(self, name, key, text):
        super().__init__(Notes(), name, {"key": key, "text": text, "line": None})
"""


def calls(project):
    """The provider's calls since the last look."""
    log = project.path / "calls.log"
    lines = log.read_text().splitlines() if log.exists() else []
    log.unlink(missing_ok=True)
    return sorted(lines)


def test_resources_live_and_die_after_their_classes_are_gone(project):
    project.config({"greeting": "hello"})
    project.write("farewell.py", "WORD = 'bye'")
    project.write("lib/notes.py", NOTES)
    declarations = """
from lib import notes
pulumi.export("line", Note("inline", "a", {!r}).line)
notes.Note("imported", {!r}, pulumi.Output.secret("hunter2"))
"""
    project.program(NOTES + declarations.format("one", "b"))
    assert project.pulumi("up", "--yes").warnings == []
    assert calls(project) == ["create hunter2", "create one"]
    state = project.state()
    assert state.outputs == {"line": "hello one"}
    assert state["inline"]["type"] == "pulumi-python:dynamic:Resource"
    assert "ciphertext" in state["inline"]["inputs"]["__provider"]
    assert "ciphertext" in state["imported"]["outputs"]["text"]

    project.write("lib/notes.py", "# Only a comment is new.\n" + NOTES)
    project.program("# The lines have moved.\n" + NOTES + declarations.format("one", "b"))
    project.up("--refresh", "--expect-no-changes")

    project.program(NOTES + declarations.format("two", "c"))
    project.up()
    assert calls(project) == ["create hunter2", "delete b bye", "update two"]

    project.program("")
    project.write("lib/notes.py", "# The file is here, but the class is not.")
    (project.path / "farewell.py").unlink()
    project.destroy()
    assert calls(project) == ["delete a bye", "delete c bye"]
    assert project.leftovers() == []


@pytest.mark.needs(tools=["pulumi-language-python"], packages=["pulumi"])
def test_a_stack_goes_from_the_official_sdk_to_ours_and_back(project):
    stock = project.write("stock/pulumi-resource-pulumi-python", "#!/bin/sh\n")
    stock.write_text(f'#!/bin/sh\nexec "{sys.executable}" -u -m pulumi.dynamic "$@"\n')
    stock.chmod(0o755)
    with_stock = {"providers": [{"name": "pulumi-python", "path": "./stock"}]}
    project.settings(plugins=with_stock)
    project.config({"greeting": "hello"})
    project.write("farewell.py", "WORD = 'bye'")
    project.program(NOTES + "Note('kept', 'a', 'one'); Note('dropped', 'b', 'one')")
    # With no provider SDK at all, the engine takes the plugin's parameters from the state.
    project.env["STAND_IN_PACKAGE"] = "echo"
    project.runtime("python")
    project.up()
    assert calls(project) == ["create one", "create one"]

    for runtime in ("pylike", "python"):
        project.runtime(runtime)
        project.up("--expect-no-changes")
    assert calls(project) == []

    # Without the official plugin, ours restores what the official SDK saved.
    project.settings(plugins={})
    project.runtime("pylike")
    project.program(NOTES + "Note('kept', 'a', 'two')")
    project.up()
    assert calls(project) == ["delete b bye", "update two"]
    assert project.state()["kept"]["outputs"]["line"] == "hello two"
    project.up("--expect-no-changes")

    project.program(NOTES.replace("props['text']}", "props['text']}!") + "Note('kept', 'a', 'two')")
    project.up()
    assert calls(project) == ["update two"]
    project.settings(plugins=with_stock)
    project.runtime("python")
    assert [op for op, name in project.up().changed if name == "kept"] == ["update"]
    project.up("--expect-no-changes")
    project.destroy()
    assert calls(project) == ["delete a bye", "update two"]


def test_captured_outputs_settings_and_failures(project):
    project.config(secrets={"password": "hunter2"})
    project.program("""
        import pulumi
        from pulumi import dynamic

        password = pulumi.Config().require_secret("password")
        thing = pulumi.CustomResource("echo:index:Thing", "thing", {"arn": None})
        arn = thing.arn

        class Login(dynamic.ResourceProvider):
            serialize_as_secret_always = False

            def create(self, props):
                pulumi.log.warn(f"in {pulumi.get_project()} with {password.get()}")
                if props.get("fail"):
                    raise ValueError(f"{password.get()} was refused")
                return dynamic.CreateResult(arn.get(), {"length": len(password.get())})

        first = dynamic.Resource(Login(), "first", {"length": None})
        dynamic.Resource(Login(), "second", {"fail": first.length})
    """)
    project.preview()
    result = project.up(check=False)

    assert not result.ok
    assert "ValueError: [secret] was refused" in result.output
    assert "in proj with [secret]" in result.output
    assert "hunter2" not in result.output
    assert "pulumi_like" not in "".join(result.errors)
    state = project.export()
    assert state["first"]["id"] == "arn:echo:thing"
    assert state["first"]["outputs"]["length"] == 7
    assert state["first"]["dependencies"] == [state["thing"]["urn"]]
    assert isinstance(state["first"]["inputs"]["__provider"], Secret)


def test_a_providers_mistakes_are_named_and_its_secret_inputs_stay_hidden(project):
    project.program("""
        import pulumi
        from pulumi import dynamic

        class Sloppy(dynamic.ResourceProvider):
            def create(self, props):
                pulumi.log.info(f"logging in with {props['password']}")
                return dynamic.CreateResult(f"admin:{props['password']}", props)

            def update(self, id, olds, news):
                return news

            def read(self, id, props):
                pass

        inputs = {"password": pulumi.Output.secret("hunter2"), "size": pulumi.Config().get("size")}
        dynamic.Resource(Sloppy(), "login", inputs)
    """)
    created = project.up()
    assert "logging in with [secret]" in created.output
    assert "its ID contains a secret" in created.output
    assert "hunter2" not in created.output
    project.config({"size": "2"})
    assert "`update` must return an UpdateResult, not dict" in project.up(check=False).output
    assert "`read` must return a ReadResult, not NoneType" in project.refresh(check=False).output
    assert project.state().names == ["login"]


def test_a_library_outside_the_project_declares_one_on_the_projects_python(project):
    venv.create(project.path / "venv", symlinks=True)
    project.runtime("pylike", virtualenv="venv")
    project.write("../library/PulumiPlugin.yaml", "runtime: pylike")
    project.write(
        "../library/where.py",
        """
        import sys
        from pulumi import dynamic

        class Where(dynamic.ResourceProvider):
            def create(self, props):
                return dynamic.CreateResult(sys.prefix, props)
    """,
    )
    project.write(
        "../library/__main__.py",
        """
        import pulumi, where
        from pulumi_like import provider

        class Box(pulumi.ComponentResource):
            def __init__(self, name, opts=None):
                super().__init__("lib:index:Box", name, None, opts)
                inputs = {"root": pulumi.get_root_directory()}
                pulumi.dynamic.Resource(where.Where(), "where", inputs)

        provider.serve(provider.Provider("lib", components=[Box]))
    """,
    )
    project.settings(plugins={"providers": [{"name": "lib", "path": "../library"}]})
    project.program("import pulumi\npulumi.ComponentResource('lib:index:Box', 'box', remote=True)")
    project.up()
    assert project.state()["where"]["id"] == str(project.path / "venv")
    assert project.state()["where"]["outputs"]["root"] == str(project.path)


def test_what_a_provider_prints_is_shown_and_its_outputs_outlive_an_edit(project):
    source = """
        import subprocess, sys
        import pulumi
        from pulumi import dynamic

        class Chatty(dynamic.ResourceProvider):
            def create(self, props):
                print("creating with", props["password"])
                print("to stderr", file=sys.stderr)
                subprocess.run(["echo", "from a child"])
                print(*["a long line"] * 20_000, sep="\\n")
                outputs = {"token": "first", "port": 80, "colour": None}
                return dynamic.CreateResult("id", props | outputs)

            def delete(self, id, props):
                print("deleting", props["token"], "on", props["port"], end="")

        inputs = {"password": pulumi.Output.secret("hunter2"), "size": 1, "token": None}
        inputs |= {"colour": "red", "added": None}
        options = pulumi.ResourceOptions(additional_secret_outputs=["token"])
        thing = dynamic.Resource(Chatty(), "thing", inputs, options)
        pulumi.export("seen", [thing.size, thing.colour, thing.added])
    """
    project.program(source)
    output = project.up().output
    for line in ("creating with [secret]", "to stderr", "from a child"):
        assert line in output
    assert output.count("a long line") >= 20_000
    assert "hunter2" not in output

    source = source.replace("first", "second").replace('"size": 1', '"size": 2')
    project.program(source.replace('"red", "added": None', '"blue", "added": 1'))
    updated = project.up()
    assert ("update", "thing") in updated.changed
    assert "no `update`, so added, colour, size did not change" in updated.output
    state = project.export()
    outputs = state["thing"]["outputs"]
    assert (outputs["token"], outputs["port"]) == (Secret("first"), 80)
    assert outputs["password"] == Secret("hunter2")
    assert unwrap(state.outputs) == {"seen": [1, "red", None]}
    assert "deleting [secret] on 80" in project.destroy().output


def test_an_import_reads_the_resource(project):
    source = """
        from pathlib import Path
        import pulumi
        from pulumi import dynamic

        class Files(dynamic.ResourceProvider):
            def read(self, id, props):
                file = Path(props["folder"], id)
                if not file.exists():
                    return dynamic.ReadResult()
                return dynamic.ReadResult(id, {"text": file.read_text(), "found": True})

            def update(self, id, olds, news):
                Path(news["folder"], id).write_text(news["text"])

        def adopt(name):
            late = pulumi.CustomResource("echo:index:Thing", f"for-{name}", {"arn": None}).arn
            inputs = {"folder": "files", "text": "wanted", "late": late, "found": None}
            inputs["key"] = pulumi.Output.secret("hunter2")
            return dynamic.Resource(Files(), name, inputs, pulumi.ResourceOptions(import_=name))

        pulumi.export("found", [adopt("same").found, adopt("other").found])
    """
    project.write("files/same", "wanted")
    other = project.write("files/other", "different")
    project.program(source)
    project.preview()
    changed = project.up().changed
    assert {("import", "same"), ("import", "other"), ("update", "other")} <= set(changed)
    assert ("update", "same") not in changed
    assert (other.read_text(), project.state().outputs) == ("wanted", {"found": [True, True]})
    assert "ciphertext" in project.state()["same"]["inputs"]["key"]
    project.up("--expect-no-changes")

    project.program(source + "    adopt('absent')")
    assert "'absent' does not exist" in project.up(check=False).output
