"""A project's program as `__main__`, under each of the three things that run it."""

import pytest

from pulumi_like import testing
from tests.support.processes import run, script

POOL = """
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
import pulumi, work

with open("runs.log", "a") as log:
    log.write("ran ")
with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
    assert list(pool.map(work.square, [2, 3])) == [4, 9]
pulumi.Stash("stash", input=1)
"""


@pytest.mark.parametrize(
    "runner", ["testing", "preview", pytest.param("engine", marks=pytest.mark.engine)]
)
def test_a_spawned_process_does_not_run_the_program_again(runner, tmp_path, request):
    project = request.getfixturevalue("project") if runner == "engine" else None
    folder = project.path if project else tmp_path
    (folder / "Pulumi.yaml").write_text("name: proj\nruntime: pylike")
    (folder / "work.py").write_text("def square(n): return n * n")
    (folder / "__main__.py").write_text(POOL)
    if project:
        project.up()
    elif runner == "preview":
        run([script("pulumi-like"), "preview"], cwd=folder)
    else:
        testing.run(folder)
    assert (folder / "runs.log").read_text() == "ran "
