"""Runs programs on one SDK, one after another, so that provider SDKs are imported only once.

Each line of input is `[program, monitor address, preview]`; each line of output lists the errors
of that run.
"""

import asyncio
import contextvars
import json
import os
import runpy
import sys
import traceback
from functools import partial

from tests.compat.differential.answers import CONFIG, PROJECT, SECRET_KEYS, STACK


def run_official(program, address, preview):
    import pulumi

    async def run():
        pulumi.runtime.set_all_config(dict(CONFIG), list(SECRET_KEYS))
        pulumi.runtime.configure(
            pulumi.runtime.Settings(
                monitor=address,
                engine=address,
                project=PROJECT,
                stack=STACK,
                parallel=32,
                dry_run=preview,
                organization="acme",
                root_directory=os.getcwd(),
            )
        )
        await pulumi.runtime.run_in_stack(program)

    try:
        contextvars.Context().run(asyncio.run, run())
    except Exception:
        return [traceback.format_exc(limit=-3)]
    return []


def run_ours(program, address, preview):
    from pulumi_like import compat
    from pulumi_like._program.run import run_program
    from pulumi_like._sdk.running.settings import Settings
    from pulumi_like._transport.remote import GrpcConnection

    compat.install()
    settings = Settings(
        project=PROJECT,
        stack=STACK,
        parallel=32,
        dry_run=preview,
        organization="acme",
        root_directory=os.getcwd(),
        config=CONFIG,
        secret_keys=frozenset(SECRET_KEYS),
    )
    outcome = run_program(program, settings, GrpcConnection(address, address))
    return [problem.message for problem in outcome.errors]


def launch_ours_officially(program, address, preview):
    from pulumi_like import compat

    compat.install()
    return run_official(program, address, preview)


def execute(path):
    runpy.run_path(path, run_name="__main__")


def main(sdk):
    run = {"official": run_official, "ours": run_ours, "launcher": launch_ours_officially}[sdk]
    replies, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        path, address, preview = json.loads(line)
        os.chdir(os.path.dirname(path))
        errors = run(partial(execute, path), address, preview)
        print(json.dumps(errors), file=replies, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
