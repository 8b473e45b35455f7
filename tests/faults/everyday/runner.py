"""Runs seeded programs on one SDK under random delays, and prints what each run sent.

    python -m tests.faults.everyday.runner {official,ours} FIRST_SEED COUNT REPETITIONS

Both SDKs talk over gRPC to a monitor in a process of its own. Each run gets a forked process, so
that one which hangs can be ended. They mostly sleep, so many run at once.
"""

import asyncio
import json
import multiprocessing
import multiprocessing.connection
import random
import sys
import threading
import time

from tests.faults.everyday.programs import Program

HANGS_AFTER = 90
AT_ONCE = 40

fork = multiprocessing.get_context("fork")


def on_the_official_sdk(seed, address):
    import pulumi
    from pulumi.runtime import settings
    from pulumi.runtime.stack import run_in_stack

    failures = []
    threading.excepthook = failures.append
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    settings.configure(settings.Settings("proj", "dev", address, address, dry_run=False))
    loop.run_until_complete(run_in_stack(Program(pulumi, seed, random.Random())))
    return repr(failures[0].exc_value) if failures else ""


def on_ours(seed, address):
    import pulumi

    from pulumi_like._program.run import run_program
    from pulumi_like._sdk.running.settings import Settings
    from pulumi_like._transport.remote import GrpcConnection

    program, settings = Program(pulumi, seed, random.Random()), Settings(project="p", stack="dev")
    errors = run_program(program, settings, GrpcConnection(address, address)).errors
    return errors[0].message if errors else ""


def run_once(run, seed, address, writer):
    try:
        writer.send(run(seed, address))
    except Exception as error:
        writer.send(repr(error))


def run_all(run, seeds, monitors):
    """Yields each seed with the outcome of its run."""
    running = {}
    while seeds or running:
        while seeds and len(running) < AT_ONCE:
            reader, writer = fork.Pipe(duplex=False)
            seed, address = seeds.pop(), monitors.open()
            process = fork.Process(target=run_once, args=[run, seed, address, writer])
            process.start()
            running[reader] = seed, address, process, time.monotonic() + HANGS_AFTER
        ended = multiprocessing.connection.wait(running, timeout=1)
        for reader, (seed, address, process, deadline) in list(running.items()):
            if reader in ended or time.monotonic() > deadline:
                error = reader.recv() if reader in ended else "it hung"
                del running[reader]
                process.kill()
                process.join()
                sent = monitors.close(address)
                yield seed, {"error": error} if error else {"sent": sent}


def main(sdk, first, count, repetitions):
    from tests.faults.everyday.monitors import Monitors

    monitors = Monitors(fork)
    if sdk == "ours":
        import pulumi_like._program.run
        import pulumi_like._transport.remote
        import pulumi_like.compat

        pulumi_like.compat.install()
    import pulumi.runtime.sync_await  # noqa: F401

    seeds = list(range(int(first), int(first) + int(count)))
    outcomes = {seed: [] for seed in seeds}
    run = on_ours if sdk == "ours" else on_the_official_sdk
    for seed, outcome in run_all(run, seeds * int(repetitions), monitors):
        outcomes[seed].append(outcome)
    json.dump(outcomes, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
