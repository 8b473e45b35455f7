"""What is measured. Each measurement takes a workspace and a contender, and gives one number."""

import json
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from benchmarks import hosted
from benchmarks.workspace import RUNTIMES, config, tool

BOTH = ("official", "ours")
ALL = (*BOTH, "floor")


class Measurement(NamedTuple):
    name: str
    title: str
    unit: str
    take: Callable
    contenders: tuple = BOTH
    #: It takes minutes, so it is not repeated.
    once: bool = False


def cpu_per_resource(work, count, transforms=False):
    def take(workspace, contender):
        loaded, empty = (
            hosted.measure(workspace, contender, work, n, transforms) for n in (count, 0)
        )
        return (loaded.cpu - empty.cpu) / count * 1000

    return take


def memory_per_resource(workspace, contender):
    loaded, empty = (hosted.measure(workspace, contender, "flat", n) for n in (10_000, 0))
    return (loaded.memory - empty.memory) / 10_000 / 1000


def self_timed(work, count=0):
    return lambda workspace, who: hosted.measure(workspace, who, work, count).seconds * 1000


def unit_test(count, tests):
    def take(workspace, contender):
        command = [sys.executable, "unit_test.py", contender, str(count), str(tests)]
        return float(workspace.run(command)) * 1000

    return take


def import_time(statement):
    def take(workspace, contender):
        module = "pulumi" if contender == "official" else "pulumi_like"
        code = f"from time import process_time as t; s = t(); {statement % module}; print(t() - s)"
        return min(float(workspace.run([sys.executable, "-c", code])) for _ in range(3)) * 1000

    return take


def preview(count, transforms, checkpoints=False):
    def take(workspace, contender):
        project = workspace.project
        (project / "Pulumi.yaml").write_text(f"name: bench\nruntime: {RUNTIMES[contender]}\n")
        if not (workspace.folder / ".pulumi").exists():
            workspace.run([tool("pulumi"), "stack", "init", "dev"])
        flags = [f"--config={k}={v}" for k, v in config("stashes", count, transforms).items()]
        command = [tool("pulumi"), "preview", "--non-interactive", "--stack=dev", *flags]
        start = time.perf_counter()
        shown = workspace.run(command, PULUMI_SKIP_CHECKPOINTS=json.dumps(not checkpoints))
        seconds = time.perf_counter() - start
        if f"{count + 1} to create" not in shown:
            sys.exit(f"the preview on {contender} is incomplete:\n{shown}")
        return seconds

    return take


def _growth(work):
    return [
        Measurement(
            f"scale-{work}-{count}",
            f"CPU per resource, `{work}`, at {count:,}",
            "ms",
            cpu_per_resource(work, count),
            ("ours",),
        )
        for count in (2000, 20_000)
    ]


def _preview(count, transforms, checkpoints=False):
    return Measurement(
        f"preview-{count}" + "-transforms" * transforms + "-checkpoints" * checkpoints,
        f"`pulumi preview`, {count:,} resources"
        + ", three transforms" * transforms
        + ", with checkpoints" * checkpoints,
        "s",
        preview(count, transforms, checkpoints),
        ALL,
        once=checkpoints and count > 1000,
    )


# fmt: off
MEASUREMENTS = [
    Measurement("cpu", "CPU per resource", "ms", cpu_per_resource("flat", 2000), ALL),
    Measurement("cpu-transforms", "CPU per resource, three transforms", "ms",
                cpu_per_resource("flat", 2000, True), ALL),
    Measurement("memory", "Memory per resource", "kB", memory_per_resource, ALL),
    Measurement("test-2000", "Unit test of 2,000 resources", "ms", unit_test(2000, 1)),
    Measurement("test-25", "Unit test of 25 resources", "ms", unit_test(25, 9)),
    Measurement("import", "Importing the package alone", "ms", import_time("import %s")),
    Measurement("import-all", "Importing it and loading the whole SDK", "ms",
                import_time("from %s import Output")),
    Measurement("aws-modules", "Loading nine pulumi_aws modules", "ms", self_timed("aws_modules")),
    Measurement("aws", "CPU per pulumi_aws resource", "ms", cpu_per_resource("aws", 500)),
    Measurement("kubernetes", "CPU per Kubernetes Deployment", "ms",
                cpu_per_resource("kubernetes", 500)),
    Measurement("applies", "100,000 applies", "ms", self_timed("applies", 100_000)),
    Measurement("all", "`Output.all` of 10,000", "ms", self_timed("gather", 10_000)),
    *_growth("flat"), *_growth("chain"), *_growth("dependants"),
    _preview(25, True), _preview(2000, False), _preview(2000, True),
    _preview(25, True, True), _preview(2000, False, True), _preview(2000, True, True),
]
# fmt: on
