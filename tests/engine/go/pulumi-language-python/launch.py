"""Runs the program in `sys.argv[1]` on the official SDK. Embedded in the stand-in host."""

import asyncio
import json
import os
import runpy
import sys
import traceback

import pulumi
from pulumi import runtime

REPORTED = 32


def program():
    del sys.argv[0]
    if os.path.isfile(sys.argv[0]):
        sys.path.insert(0, os.path.dirname(sys.argv[0]))
    runpy.run_path(sys.argv[0], run_name="__main__")


settings = runtime.Settings(**json.loads(os.environ.pop("STAND_IN_SETTINGS")))
runtime.configure(settings)
runtime.set_all_config(runtime.get_config_env(), runtime.get_config_secret_keys_env())
loop = asyncio.new_event_loop()
asyncio.set_event_loop(loop)
try:
    loop.run_until_complete(runtime.run_in_stack(program))
except Exception as error:
    pulumi.log.error(str(error) if isinstance(error, pulumi.RunError) else traceback.format_exc())
    sys.exit(REPORTED)
