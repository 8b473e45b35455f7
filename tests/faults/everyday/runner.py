"""Runs seeded programs on one SDK under random delays, and prints what each run sent.

    python -m tests.faults.everyday.runner {official,ours} FIRST_SEED COUNT REPETITIONS

Each run gets a forked process, so that one which hangs can be ended.
"""

import asyncio
import json
import multiprocessing
import random
import sys
import threading
import time

from tests.faults.everyday.programs import OURS_ONLY, Program, pieces_of

HANGS_AFTER = 20


def on_the_official_sdk(seed, delays):
    import pulumi
    from pulumi.runtime.stack import run_pulumi_func

    sent = {}

    class Mocks(pulumi.runtime.Mocks):
        def new_resource(self, args):
            time.sleep(delays.random() / 100)
            sent[args.name] = args.inputs
            return f"{args.name}-id", {}

        def call(self, args):
            time.sleep(delays.random() / 100)
            return args.args

    failures = []
    threading.excepthook = failures.append
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    pulumi.runtime.set_mocks(Mocks(), preview=False)
    loop.run_until_complete(run_pulumi_func(Program(pulumi, seed, delays)))
    return {"error": repr(failures[0].exc_value)} if failures else {"sent": sent}


def on_ours(seed, delays):
    import pulumi

    from pulumi_like._protocol.codec import decode_struct
    from tests.runtime.harness import execute

    ran = execute(Program(pulumi, seed, delays), lambda *_: asyncio.sleep(delays.random() / 100))
    if ran.problems:
        return {"error": ran.problems[0].message}
    return {"sent": {name: decode_struct(r.object) for name, r in ran.registered.items()}}


def in_a_child(run, seed):
    def child():
        try:
            outcome = run(seed, random.Random())
        except Exception as error:
            outcome = {"error": repr(error)}
        writer.send(outcome)

    reader, writer = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    outcome = reader.recv() if reader.poll(HANGS_AFTER) else {"error": "it hung"}
    process.kill()
    process.join()
    return outcome


def main(sdk, first, count, repetitions):
    if sdk == "ours":
        import pulumi_like.compat

        pulumi_like.compat.install()
        import tests.runtime.harness  # noqa: F401
    import pulumi.runtime.mocks  # noqa: F401

    outcomes = {}
    for seed in range(int(first), int(first) + int(count)):
        if sdk == "official" and OURS_ONLY & dict(pieces_of(seed)).keys():
            outcomes[seed] = []
        else:
            run = on_ours if sdk == "ours" else on_the_official_sdk
            outcomes[seed] = [in_a_child(run, seed) for _ in range(int(repetitions))]
    json.dump(outcomes, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
