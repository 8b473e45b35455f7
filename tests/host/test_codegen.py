"""The CLI's commands that generate code, in projects on our runtime."""

import json
import os
import shutil
import stat

import pytest
import yaml

from pulumi_like._host.codegen import adopt_project
from tests.support.needs import require_tool
from tests.support.processes import run

needs_generator = pytest.mark.needs(tools=["pulumi-language-python"])


@needs_generator
def test_a_terraform_provider_writes_a_real_file_with_the_permissions_of_a_transform(project):
    project.add_bridge()
    project.env["PIP_COMPILE"] = "false"  # It would take most of the time.
    project.runtime("pylike", virtualenv="venv")
    (project.path / "tf").mkdir()
    shutil.copy(require_tool("terraform-provider-local"), project.path / "tf")
    added = project.pulumi(
        "package", "add", "terraform-provider", "./tf/terraform-provider-local", timeout=280
    )
    assert "import pulumi_local" in added.output
    assert (project.path / "requirements.txt").read_text() == "sdks/local\n"

    project.program("""
        import os
        import pulumi_like
        import pulumi_local as local

        @pulumi_like.transform(local.File)
        def private(r):
            r.props.file_permission = "0600"

        local.File("motd", filename=os.path.abspath("motd.txt"), content="hello")
    """)
    project.up()
    file = project.path / "motd.txt"
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("hello", 0o600)
    project.destroy()
    assert not file.exists()


@needs_generator
@pytest.mark.needs(tools=["uv"])
def test_with_uv_an_added_package_runs_the_code_that_import_writes(project):
    project.runtime("pylike", toolchain="uv")
    project.settings(main="app")
    pyproject = project.write(
        "app/pyproject.toml", "[project]\nname='app'\nversion='0'\nrequires-python='>=3.10'"
    )
    project.pulumi("package", "add", "echo")
    assert "sdks/echo" in pyproject.read_text()

    program = project.path / "app/__main__.py"
    project.cloud.put("old-id", {"value": "from before"})
    project.pulumi("import", "echo:index:Thing", "old", "old-id", "--yes", f"--out={program}")
    assert 'echo.Thing("old"' in program.read_text()
    assert project.up().changed == []


@needs_generator
@pytest.mark.needs(tools=["uv"])
def test_a_library_that_is_a_python_package_is_added_to_a_uv_project(project):
    project.runtime("pylike", toolchain="uv")
    project.write("pyproject.toml", "[project]\nname='app'\nversion='0'\nrequires-python='>=3.10'")
    project.env["PIP_COMPILE"] = "false"
    project.write("lib/PulumiPlugin.yaml", "runtime: pylike")
    project.write(
        "lib/pyproject.toml",
        """
        project = {name = "my-boxes", version = "1.0.0"}
        build-system = {requires = ["hatchling"], build-backend = "hatchling.build"}
        tool.hatch.build.targets.wheel.packages = ["code/my_boxes"]
        """,
    )
    project.write(
        "lib/code/my_boxes/__init__.py",
        """
        from typing import TypedDict
        import pulumi

        class BoxArgs(TypedDict):
            size: int

        class Box(pulumi.ComponentResource):
            double: pulumi.Output[int]

            def __init__(self, name, args: BoxArgs, opts=None):
                super().__init__("my-boxes:index:Box", name, {}, opts)
                self.double = pulumi.Output.from_input(args["size"] * 2)
        """,
    )
    assert "import pulumi_my_boxes" in project.pulumi("package", "add", "./lib").output
    project.program("""
        import pulumi, pulumi_my_boxes
        pulumi.export("double", pulumi_my_boxes.Box("box", size=2).double)
    """)
    project.up()
    assert project.state().outputs == {"double": 4}


@needs_generator
def test_convert_writes_a_project_on_our_runtime(project):
    project.write("main.pp", 'output "greeting" {\n  value = "hello"\n}')
    project.pulumi("convert", "--from=pcl", "--language=pylike", "--out=out", "--generate-only")
    project.copy_from(project.path / "out")
    assert yaml.safe_load((project.path / "Pulumi.yaml").read_text())["runtime"] == "pylike"
    project.up()
    assert project.state().outputs == {"greeting": "hello"}


def test_new_makes_a_working_project_from_a_template(project, tmp_path):
    (tmp_path / "Pulumi.yaml").write_text("name: ${PROJECT}\nruntime: pylike\ntemplate: {}\n")
    (tmp_path / "__main__.py").write_text("import pulumi, sys\npulumi.export('in', sys.prefix)")
    project.pulumi("new", str(tmp_path), "--yes", "--name=fresh", "--stack=dev", "--dir=../fresh")
    fresh = project.path.with_name("fresh")
    runtime = yaml.safe_load((fresh / "Pulumi.yaml").read_text())["runtime"]
    assert runtime == {"name": "pylike", "options": {"toolchain": "pip", "virtualenv": "venv"}}
    project.up(f"--cwd={fresh}")
    outputs = project.pulumi("stack", "output", "--json", f"--cwd={fresh}").stdout
    assert json.loads(outputs) == {"in": str(fresh / "venv")}


def test_a_missing_stock_host_is_named(project, tmp_path):
    alone = shutil.copy(require_tool("pulumi"), tmp_path)
    env = {**project.env, "PATH": os.defpath}
    result = run([alone, "package", "add", "echo"], cwd=project.path, env=env, check=False)
    assert "needs pulumi-language-python, which ships with the Pulumi CLI" in result.output


@pytest.mark.parametrize(
    "text", ["name: python\nruntime: @\n", "runtime:\n  name: @\n  options:\n    x: python\n"]
)
def test_only_the_runtime_of_a_generated_project_is_renamed(tmp_path, text):
    file = tmp_path / "Pulumi.yaml"
    file.write_text(text.replace("@", "python"))
    adopt_project(tmp_path)
    assert file.read_text() == text.replace("@", "pylike")
