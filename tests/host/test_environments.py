"""Choosing and creating a project's Python environment, on the real CLI."""

import os
import sys
import venv
import zipfile

import pytest

from pulumi_like._system import PYTHON_PATHS
from tests.support.docs import block
from tests.support.processes import run

PROGRAM = """
    import importlib.util, os, shutil, sys
    import pulumi

    pulumi.runtime.register_resource_transform(lambda args: None)
    pulumi.Stash("stash", input=1)
    pulumi.export("prefix", sys.prefix)
    python = os.path.normcase(shutil.which("python"))
    pulumi.export("activated", [os.environ.get("VIRTUAL_ENV"), python])
    pulumi.export("visible", [n for n in ("widget", "pytest") if importlib.util.find_spec(n)])
"""
WHEEL = "widget-1.0-py3-none-any.whl"
PYTHON = PYTHON_PATHS[0]


def new_environment(folder, project):
    """Returns the project's PATH, with the environment first."""
    venv.create(folder, symlinks=os.name != "nt")
    return f"{(folder / PYTHON).parent}{os.pathsep}{project.env['PATH']}"


@pytest.fixture
def project(project):
    """A project with a dependency that needs no registry."""
    project.program(PROGRAM)
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        project.env.pop(name, None)
    with zipfile.ZipFile(project.path / WHEEL, "w") as wheel:
        wheel.writestr("widget.py", "")
        info = "widget-1.0.dist-info"
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: widget\nVersion: 1.0\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    return project


def assert_ran_in(project, folder, visible=("widget",)):
    """None of these environments has pulumi_like, and none may see the host's other packages."""
    assert project.state().outputs == {
        "prefix": str(folder),
        "activated": [str(folder), os.path.normcase(folder / PYTHON)],
        "visible": list(visible),
    }


def write_pyproject(project, dependencies, more=""):
    project.write(
        "pyproject.toml",
        f"[project]\nname = 'app'\nversion = '0'\nrequires-python = '>=3.10'\n"
        f"dependencies = {dependencies!r}\n{more}",
    )


def test_pip_fills_a_missing_virtualenv_on_first_use(project):
    project.write("Pulumi.yaml", block("docs/host.md", "name: pylike"))
    project.settings()
    project.write("requirements.txt", f"./{WHEEL}")
    project.up()
    assert_ran_in(project, project.path / "venv")


@pytest.mark.needs(tools=["uv"])
def test_a_failed_install_shows_why_and_leaves_no_half_environment(project):
    project.runtime("pylike", toolchain="uv")
    project.write("requirements.txt", "./missing-1.0-py3-none-any.whl")
    assert "missing-1.0" in project.up(check=False).output
    assert not (project.path / ".venv").exists()


@pytest.mark.needs(tools=["uv"])
def test_uv_is_known_by_its_lock_file_and_follows_pyproject(project):
    write_pyproject(project, [])
    run(["uv", "lock"], cwd=project.path, env=project.env)
    project.pulumi("install")
    assert (project.path / ".venv" / PYTHON).exists()
    write_pyproject(project, [f"widget @ {(project.path / WHEEL).as_uri()}"])
    project.up()
    assert_ran_in(project, project.path / ".venv")


@pytest.mark.needs(tools=["poetry"])
def test_poetry_keeps_the_environment_where_it_likes(project, tmp_path):
    project.runtime("pylike", toolchain="poetry")
    project.env["POETRY_VIRTUALENVS_PATH"] = str(tmp_path)
    widget = f"widget @ {(project.path / WHEEL).as_uri()}"
    write_pyproject(project, [widget], "[tool.poetry]\npackage-mode = false")
    project.up()
    (folder,) = tmp_path.glob("app-*")
    assert_ran_in(project, folder)


@pytest.mark.needs(tools=["uv"])
def test_uv_installs_requirements_beside_a_pyproject_that_only_sets_up_tools(project):
    project.runtime("pylike", toolchain="uv")
    project.write("pyproject.toml", "[tool.ruff]\nline-length = 100")
    project.write("requirements.txt", f"./{WHEEL}")
    project.pulumi("install")
    project.up()
    assert_ran_in(project, project.path / ".venv")


@pytest.mark.needs(tools=["uv"])
def test_a_member_of_a_uv_workspace_runs_before_there_is_a_lock_file(project):
    project.runtime("pylike", toolchain="uv")
    project.write("../pyproject.toml", "[tool.uv.workspace]\nmembers = ['*']")
    write_pyproject(project, [f"widget @ {(project.path / WHEEL).as_uri()}"])
    project.up()
    assert_ran_in(project, project.path.parent / ".venv")
    assert not (project.path / ".venv").exists()


@pytest.mark.needs(tools=["poetry"])
@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "POETRY_VIRTUALENVS_CREATE"])
def test_poetry_uses_the_shells_python_where_it_would_by_itself(project, tmp_path, variable):
    project.runtime("pylike", toolchain="poetry")
    project.env |= {
        variable: str(tmp_path / "env") if variable == "VIRTUAL_ENV" else "false",
        "PATH": new_environment(tmp_path / "env", project),
        "POETRY_VIRTUALENVS_PATH": str(tmp_path / "others"),
    }
    write_pyproject(project, [], "[tool.poetry]\npackage-mode = false")
    asked = ["poetry", "run", "python", "-c", "import sys; print(sys.prefix)"]
    expected = run(asked, cwd=project.path, env=project.env).stdout.strip()
    project.up()
    assert project.state().outputs["prefix"] == expected
    assert not list(tmp_path.glob("others/app-*"))


def test_pip_installs_into_the_first_python_on_path_and_the_program_runs_there(project, tmp_path):
    project.env["PATH"] = new_environment(tmp_path, project)
    project.write("requirements.txt", f"./{WHEEL}")
    project.pulumi("install")
    assert list(tmp_path.glob("**/site-packages/widget.py"))
    project.up()
    assert project.state().outputs["prefix"] == str(tmp_path)


def test_without_options_the_shell_decides(project, tmp_path):
    activated = {"VIRTUAL_ENV": str(tmp_path), "PATH": new_environment(tmp_path, project)}
    project.up(env=activated)
    assert_ran_in(project, tmp_path, visible=[])

    project.up(env={**activated, "PULUMI_PYTHON_CMD": sys.executable})
    assert project.state().outputs["prefix"] == sys.prefix

    project.up(env={"PATH": activated["PATH"], "CONDA_PREFIX": str(tmp_path)})
    assert project.state().outputs["prefix"] == str(tmp_path)

    project.up(env={**activated, "VIRTUAL_ENV": ""})
    assert project.state().outputs["prefix"] == sys.prefix, "a bare Python gives way to the host's"


def test_an_environment_that_cannot_run_the_sdk_gets_instructions(project):
    project.runtime("pylike", virtualenv="venv")
    new_environment(project.path / "venv", project)
    (site,) = project.path.glob("venv/**/site-packages")
    (site / "greenlet.py").write_text("raise ImportError('built for another Python')")
    output = project.up(check=False).output
    assert "built for another Python" in output
    assert f"{project.path / 'venv' / PYTHON} -m pip install --upgrade greenlet" in output
    assert "Traceback" not in output


def test_a_folder_that_is_no_virtualenv_is_left_alone(project):
    project.runtime("pylike", virtualenv="notes")
    project.write("notes/todo.txt", "")
    assert "notes has no Python" in project.up(check=False).output
    assert os.listdir(project.path / "notes") == ["todo.txt"]


@pytest.mark.parametrize(
    "checker",
    [pytest.param(name, marks=pytest.mark.needs(packages=[name])) for name in ("mypy", "pyright")],
)
def test_the_typechecker_decides_whether_the_program_runs(project, checker):
    project.runtime("pylike", typechecker=checker)
    project.program("port: int = '80'\nopen('ran', 'w').close()")
    output = project.preview(check=False).output
    assert "__main__.py:1" in output
    assert f"{checker} found errors" in output
    assert not (project.path / "ran").exists()

    project.program("port: int = 80\nopen('ran', 'w').close()")
    project.preview()
    assert (project.path / "ran").exists()


@pytest.mark.needs(tools=["uv"])
def test_an_empty_uv_project_environment_counts_as_unset(project):
    write_pyproject(project, [f"widget @ {(project.path / WHEEL).as_uri()}"])
    project.runtime("pylike", toolchain="uv")
    project.up(env={"UV_PROJECT_ENVIRONMENT": ""})
    assert_ran_in(project, project.path / ".venv")


def test_a_policy_pack_is_installed_into_an_environment_of_its_own(project):
    """The CLI makes the same request for a published pack."""
    pack = project.write("pack/PulumiPolicy.yaml", "runtime: pylike").parent
    project.write("pack/requirements.txt", str(project.path / WHEEL))
    project.write(
        "pack/__main__.py",
        """
        import sys, widget, pulumi_like
        from pulumi_like import policy

        def apply():
            pulumi_like.check_stack(id="A")(lambda stack: stack.warn(sys.prefix))

        policy.serve("company", apply)
        """,
    )
    project.pulumi("install", "--cwd", str(pack))
    (violation,) = project.preview(f"--policy-pack={pack}").violations
    assert violation.message.startswith(str(pack / "venv"))
