"""Prints the CPU seconds of work that must grow in line with its size: `sizes.py WORK COUNT`."""

import sys
import time

import pulumi_like as pulumi
from pulumi_like import testing


def thing(entries):
    pulumi.CustomResource("bench:index:Thing", "thing", {"data": entries})


def secrets(count):
    """As many plain texts as secrets. Half of those begin alike, as connection strings do."""

    def program():
        entries = {f"plain-{i}": f"a text of an ordinary length, {i}" for i in range(count)}
        for index in range(count):
            start = "postgres://shop@orders/" * (index % 2)
            entries[f"secret-{index}"] = pulumi.Output.secret(f"{start}{index:06}-password")
        entries |= {f"like-{i}": f"postgres://shop@orders/{i}" for i in range(0, count, 10)}
        thing(entries)

    stack = testing.run(program)
    start = time.process_time()
    stack.snapshot()
    return time.process_time() - start


def edits(count):
    def shout(args):
        data = args.props["data"]
        for key in data:
            data[key] = data[key].upper()

    def program():
        pulumi.register_stack_transform(shout)
        thing({f"key-{index}": "value" for index in range(count)})

    start = time.process_time()
    stack = testing.run(program)
    seconds = time.process_time() - start
    assert stack.resources[0].inputs["data"][f"key-{count - 1}"] == "VALUE"
    return seconds


def secret_edits(count):
    """The same for a rule that adds as many entries to a secret map as it has."""

    def program():
        @pulumi.transform("bench:*")
        def add(r):
            for index in range(count):
                r.props.data[f"new-{index}"] = "value"

        thing(pulumi.Output.secret({f"key-{index}": "old" for index in range(count)}))

    start = time.process_time()
    stack = testing.run(program)
    seconds = time.process_time() - start
    assert len(stack.resources[0].inputs["data"]) == 2 * count
    return seconds


work = {"secrets": secrets, "edits": edits, "secret_edits": secret_edits}[sys.argv[1]]
work(1)  # which imports what is needed
print(work(int(sys.argv[2])))
