"""What is measured. Each measurement takes a workspace and a contender, and gives one number."""

import json
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from benchmarks import hosted, policy
from benchmarks.workspace import RUNTIMES, config, tool

BOTH = ("official", "ours")
ALL = (*BOTH, "floor")


class Measurement(NamedTuple):
    name: str
    title: str
    unit: str
    take: Callable
    contenders: tuple = BOTH
    #: It is not repeated, because it takes long or does not vary.
    once: bool = False


#: The programs in `program/stacks`, with their titles and numbers of resources.
STACKS = {
    "aws": ("AWS", 30),
    "azure": ("Azure", 22),
    "azure_native": ("Azure Native", 15),
    "gcp": ("GCP", 22),
    "kubernetes": ("Kubernetes", 24),
}


def whole_run(stack, quantity, scale=1, cold=False):
    def take(workspace, contender):
        usage = hosted.measure(workspace, contender, f"stack_{stack}", STACKS[stack][1], cold=cold)
        return getattr(usage, quantity) * scale

    return take


def pytest_run(stack):
    def take(workspace, contender):
        switch = ["-p", "pulumi_like._pytest_plugin", "--pulumi-like"] * (contender == "ours")
        return workspace.cpu_of(
            [sys.executable, "-m", "pytest", "stack_test.py", *switch],
            [(contender, "pytest"), (contender, f"stack_{stack}")],
            PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
            STACK=stack,
            RESOURCES=str(STACKS[stack][1]),
        )

    return take


def empty_program(workspace, contender):
    if contender == "floor":
        bare = "import grpc, google.protobuf.struct_pb2"
        return workspace.cpu_of([sys.executable, "-c", bare], [bare])
    return hosted.measure(workspace, contender, "flat", 0).cpu


def tar_files(count):
    return lambda workspace, who: hosted.measure(workspace, who, "tar_files", count).program / 1e6


def cpu_per_item(work, count):
    command = [sys.executable, "sizes.py", work, str(count)]
    return lambda workspace, _: float(workspace.run(command)) / count * 1e6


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
        workspace.use_runtime(RUNTIMES[contender])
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


def _for_each_stack(name, title, unit, take, once=False):
    return [
        Measurement(f"{name}-{stack}", title.format(cloud, count), unit, take(stack), once=once)
        for stack, (cloud, count) in STACKS.items()
    ]


def _for_each_size(work, title, sizes):
    return [
        Measurement(
            f"size-{work}-{n}", title.format(n), "µs", cpu_per_item(work, n), ("ours",), True
        )
        for n in sizes
    ]


# fmt: off
#: What is measured when nothing is named.
USUAL = [
    *_for_each_stack("cold", "{} program, just installed", "s",
                     lambda s: whole_run(s, "cpu", cold=True), once=True),
    *_for_each_stack("program", "{} program, {} resources", "s", lambda s: whole_run(s, "cpu")),
    *_for_each_stack("memory", "{} program, memory", "MB",
                     lambda s: whole_run(s, "memory", 1e-6), once=True),
    *_for_each_stack("pytest", "{} program under `pytest`", "s", pytest_run),
    Measurement("empty", "An empty program", "s", empty_program, ALL),
    Measurement("cpu-transforms", "CPU per resource, three transforms", "ms",
                cpu_per_resource("flat", 1000, True), ALL),
    *(Measurement(f"size-tar-{n}", f"Memory after {n} tar files of 5 MB", "MB", tar_files(n),
                  once=True) for n in (80, 800)),
    *_for_each_size("secrets", "`snapshot()` of {:,} secrets, for each", (500, 5000, 50_000)),
    *_for_each_size("edits", "A transform of {:,} entries, for each", (2000, 20_000, 200_000)),
    *_for_each_size("secret_edits", "The same in a secret of {:,}, for each", (2000, 20_000)),
]
MEASUREMENTS = [
    *USUAL,
    Measurement("cpu", "CPU per resource", "ms", cpu_per_resource("flat", 2000), ALL),
    Measurement("cpu-secrets", "CPU per resource, after reading 100 secrets", "ms",
                cpu_per_resource("after_secrets", 2000)),
    Measurement("memory", "Memory per resource", "kB", memory_per_resource, ALL),
    Measurement("test-2000", "Unit test of 2,000 resources", "ms", unit_test(2000, 1)),
    Measurement("test-25", "Unit test of 25 resources", "ms", unit_test(25, 9)),
    Measurement("import", "Importing the package alone", "ms", import_time("import %s")),
    Measurement("import-all", "Importing it and loading the whole SDK", "ms",
                import_time("from %s import Output")),
    Measurement("aws", "CPU per pulumi_aws resource", "ms", cpu_per_resource("aws", 500)),
    Measurement("kubernetes", "CPU per Kubernetes Deployment", "ms",
                cpu_per_resource("kubernetes", 500)),
    Measurement("applies", "100,000 applies", "ms", self_timed("applies", 100_000)),
    Measurement("locks", "Taking a lock a million times", "ms", self_timed("locks", 1_000_000)),
    Measurement("all", "`Output.all` of 10,000", "ms", self_timed("gather", 10_000)),
    *(Measurement(f"pack-{n}", f"A policy pack of 20 checks, on {n:,} resources", "s",
                  policy.pack_cpu(n), ALL) for n in (25, 2000)),
    *_growth("flat"), *_growth("chain"), *_growth("dependants"),
    _preview(25, True), _preview(2000, False), _preview(2000, True),
    _preview(25, True, True), _preview(2000, False, True), _preview(2000, True, True),
]
# fmt: on
