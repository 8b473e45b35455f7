"""The program of the fault campaign. `TRIAL` in the environment says what goes wrong, and where.

Every version updates each resource, creates one and drops one. The dropped one may be deleted only
after a clean end, and the others would be if a partial run looked like one.
"""

import asyncio
import json
import os
import pathlib
import random
import signal
import sys
import threading

import pulumi_like as pulumi

trial = json.loads(os.environ["TRIAL"])
version = trial["version"]
delays = random.Random(version)


def send(number, target):
    import psutil

    program = psutil.Process()
    host = program.parent()
    cli = host.parent()
    assert cli.name() == "pulumi"
    (provider,) = (child for child in cli.children() if "echo" in child.cmdline()[0])
    processes = {"program": program, "host": host, "CLI": cli, "provider": provider}
    processes[target].send_signal(number)


def point(name):
    """A place where the fault may strike."""
    if name != trial["point"]:
        return
    pathlib.Path("struck").touch()
    action, _, target = trial["fault"].partition(" of the ")
    if target:
        send(signal.Signals[action], target)
    elif action == "sys.exit":
        sys.exit(0)
    elif action == "os._exit":
        os._exit(0)
    else:
        raise RuntimeError("the fault of this trial")


def thing(name, source=None, delay=None, **options):
    inputs = {"value": version, "source": source, "delayMs": delay or delays.randrange(30)}
    options = pulumi.ResourceOptions(**options)
    return pulumi.CustomResource("echo:index:Thing", name, inputs | {"arn": None}, options)


def tag(args):
    point(f"transform {args.name}")
    if args.custom:
        args.props["tags"] = {"version": version}


def hook(moment):
    return [pulumi.ResourceHook(moment, lambda args: point(f"{moment} hook {args.name}"))]


def in_an_apply(_):
    point("apply, first")
    inner = thing("applied", pulumi.runtime.invoke("echo:index:echo", {"n": 1}).value["n"])
    point("apply, after an invoke")
    return inner.arn.apply(in_an_async_apply)


async def in_an_async_apply(arn):
    await asyncio.sleep(0)
    point("apply, async")
    return thing("awaited", arn).arn


async def in_a_task():
    await base.arn.future()
    point("task")
    return thing("tasked").arn


def in_a_thread():
    pulumi.runtime.invoke("echo:index:echo", {"arn": base.arn})
    point("thread")
    finish_thread(thing("threaded").arn)


pulumi.runtime.register_resource_transform(tag)
pulumi.runtime.invoke("echo:index:echo", {})  # from here on there is a provider to kill
point("program, first")

hooks = pulumi.ResourceHookBinding(before_update=hook("before"), after_update=hook("after"))
hooks = hooks if trial["hooks"] else None
base = thing("base", hooks=hooks)
generation = thing(f"generation-{version}")
group = pulumi.ComponentResource("campaign:index:Group", "group")
child = thing("child", base.arn, parent=group, hooks=hooks)

pulumi.runtime.invoke("echo:index:echo", {"arn": generation.arn})
point("program, after an invoke")

from_thread, finish_thread = pulumi.deferred_output()
threading.Thread(target=in_a_thread).start()
ends = [child.arn.apply(in_an_apply), asyncio.ensure_future(in_a_task()), from_thread]
# Ctrl-C takes a while to arrive, and must find the update still going.
linger = 20_000 if trial["fault"] == "SIGINT of the CLI" else None
thing("last", ends, linger)
point("program, last")
