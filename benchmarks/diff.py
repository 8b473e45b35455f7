"""`python -m benchmarks.diff`: how the time of a diff grows with the number of resources.

Each resource uses the ID of the one before it. A tenth are renamed with an alias, a tenth without
one, and a tenth get another input. Times are the least CPU time of several runs, and those of the
command include its workers. As in `timeit`, this process does not collect garbage while it times.
"""

import argparse
import gc
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from pulumi_like import testing

PROGRAM = """\
import pulumi
changed, previous = {changed}, None
for n in range({count}):
    edit = n % 10 if changed else None
    inputs = {{"size": n + (edit == 3), "tags": {{"a": "b"}}, "after": previous and previous.id}}
    options = pulumi.ResourceOptions(aliases=[pulumi.Alias(f"r{{n}}")] if edit == 1 else [])
    name = f"new{{n}}" if edit in (1, 5) else f"r{{n}}"
    previous = pulumi.CustomResource("bench:index:Thing", name, inputs, options)
"""
#: For ten resources: a move, an update, a delete, a create, and an update of the one that follows.
STEPS_PER_TEN = 5


def cpu_seconds():
    usage = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(each.ru_utime + each.ru_stime for each in usage)


def timed(function, count):
    gc.disable()
    start = cpu_seconds()
    steps = function()
    seconds = cpu_seconds() - start
    gc.enable()
    if len(steps) != count // 10 * STEPS_PER_TEN:
        raise SystemExit(f"{len(steps)} steps for {count} resources")
    return seconds


def measure(folder, count, repeat):
    """The seconds of `testing.diff` on two finished runs, and of the whole command."""

    def run(*command):
        return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout

    def version(changed):
        (folder / "__main__.py").write_text(PROGRAM.format(changed=changed, count=count))
        return testing.run(folder)

    def command():
        main = "import sys; from pulumi_like._cli.main import main; sys.exit(main())"
        return json.loads(run(sys.executable, "-c", main, "diff", "HEAD", "--format=json"))["steps"]

    (folder / "Pulumi.yaml").write_text("name: bench\nruntime: pylike\n")
    before = version(changed=False)
    run("git", "init")
    run("git", "add", "-A")
    run("git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-m", "A")
    after = version(changed=True)
    ways = lambda: testing.diff(before, after).steps, command
    return [min(timed(way, count) for _ in range(repeat)) for way in ways]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.diff", description=__doc__)
    parser.add_argument("counts", nargs="*", type=int, default=[500, 1000, 2500, 5000])
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    print("| Resources | `testing.diff` | `pulumi-like diff HEAD` |\n|--:|--:|--:|")
    first = None
    for count in options.counts:
        with tempfile.TemporaryDirectory() as folder:
            times = measure(Path(folder), count, options.repeat)
        first = first or times
        cells = (f"{now:.2f} s, {now / then:.1f}x" for now, then in zip(times, first, strict=True))
        print(f"| {count:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
