"""`python -m benchmarks.diff_stacks`: a diff of many stacks, one after another and side by side.

Each project has three stacks, whose program reads another stack and declares 40 resources. One
input changes. Times are by the clock, and the least of several runs, so use a quiet machine.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = """\
import pulumi
network = pulumi.StackReference("network").get_output("id")
for n in range(40):
    inputs = {{"network": network, "size": {size} if n == 0 else 1}}
    pulumi.CustomResource("bench:index:Thing", f"r{{n}}", inputs)
"""
MAIN = "import sys; from pulumi_like._cli.main import main; sys.exit(main())"


def measure(top, count, jobs, repeat):
    """The seconds of the command, for each number of jobs."""

    def run(*command):
        return subprocess.run(command, cwd=top, check=True, capture_output=True).stdout

    def write(size):
        for n in range(count):
            folder = top / f"project{n // 3}"
            folder.mkdir(exist_ok=True)
            (folder / "Pulumi.yaml").write_text(f"name: {folder.name}\nruntime: pylike\n")
            (folder / f"Pulumi.stack{n % 3}.yaml").write_text("config: {}\n")
            (folder / "__main__.py").write_text(PROGRAM.format(size=size))

    def timed(each):
        start = time.perf_counter()
        report = run(sys.executable, "-c", MAIN, "diff", "HEAD", "--format=json", f"--jobs={each}")
        seconds = time.perf_counter() - start
        if [step["op"] for step in json.loads(report)["steps"]] != ["update"] * count:
            raise SystemExit("the steps are not one update for each stack")
        return seconds

    write(size=1)
    run("git", "init")
    run("git", "add", "-A")
    run("git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-m", "A")
    write(size=2)
    rounds = [{each: timed(each) for each in set(jobs)} for _ in range(repeat)]
    return [min(times[each] for times in rounds) for each in jobs]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.diff_stacks", description=__doc__)
    parser.add_argument("stacks", nargs="?", type=int, default=30)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as top:
        alone, together = measure(Path(top), options.stacks, (1, options.jobs), options.repeat)
    print(f"| Stacks | `--jobs 1` | `--jobs {options.jobs}` | Faster by |\n|--:|--:|--:|--:|")
    print(f"| {options.stacks} | {alone:.1f} s | {together:.1f} s | {alone / together:.2f}x |")


if __name__ == "__main__":
    main()
