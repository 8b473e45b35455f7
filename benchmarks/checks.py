"""`python -m benchmarks.checks`: what 20 checks add to a program of 2,000 resources.

The program runs against the embedded monitor over loopback gRPC. A round trip is a request to the
monitor, or a callback from it. CPU time is that of both sides, as the median of runs in turns.
"""

import argparse
import statistics
import time
from unittest import mock

import pulumi_like as pulumi
from pulumi_like import transforms
from pulumi_like._monitor.clouds.mocks import MockTables
from pulumi_like._monitor.embedded import run_embedded
from pulumi_like._monitor.engine.monitor import Monitor
from pulumi_like._runtime.rpc.callbacks import Callbacks
from pulumi_like._sdk.running.settings import Settings

CHECKS = 20
TYPE = "bench:index:Thing"


def rules(seen):
    """Register the checks. Each reads an input of its own, and notes the resource in `seen`."""
    for number in range(CHECKS):

        def limit(r, name=f"size{number}"):
            seen.append(r.name)
            if r.props[name] > 100:
                r.reject(f"{name} is too large")

        pulumi.check(TYPE, id=f"BENCH-{number}")(limit)


def measure(count, transformed, checked):
    """The round trips and the CPU seconds of one run."""
    seen, trips = [], []

    def program():
        if transformed:
            transforms.protect(TYPE)
        if checked:
            rules(seen)
        for index in range(count):
            pulumi.CustomResource(TYPE, f"r{index}", {f"size{n}": n for n in range(CHECKS)})

    def counting(cls, name):
        method = getattr(cls, name)
        return mock.patch.object(cls, name, lambda *a: trips.append(None) or method(*a))

    with counting(Monitor, "handle"), counting(Callbacks, "invoke"):
        start = time.process_time()
        stack = run_embedded(
            program, Settings(project="b", stack="dev"), MockTables(), loopback=True
        )
        seconds = time.process_time() - start
    if not stack.ok or len(seen) != count * CHECKS * checked:
        raise SystemExit(f"the run is incomplete: {stack.errors}")
    return len(trips), seconds


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.checks", description=__doc__)
    parser.add_argument("--resources", type=int, default=2000)
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    print(f"| Program | Round trips | With {CHECKS} checks | CPU with checks / without |")
    print("|---|--:|--:|--:|")
    for title, transformed in (("No transform", False), ("One stack transform", True)):
        turns = [
            [measure(options.resources, transformed, checked) for checked in (False, True)]
            for _ in range(options.repeat)
        ]
        trips = [max(run[0] for run in runs) for runs in zip(*turns, strict=True)]
        ratio = statistics.median(checked[1] / plain[1] for plain, checked in turns)
        print(f"| {title} | {trips[0]:,} | {trips[1]:,} | {ratio:.2f}x |")


if __name__ == "__main__":
    main()
