"""A preview may miss a resource that is declared inside an apply, so each such line gets a note."""

import asyncio

import pytest

import pulumi_like as pulumi
from pulumi_like import Output, testing


def thing(name):
    return pulumi.CustomResource("echo:index:Thing", name, {})


def notes(program):
    logs = testing.run(program, strict=True).logs
    assert all(log.severity == "info" and "inside an apply" in log.message for log in logs)
    return [log.message.partition(": ")[0] for log in logs]


def declare_three(_):
    return [thing(f"inner-{number}") for number in range(3)]


async def declare_later(_):
    await asyncio.sleep(0)
    declare_three(None)


@pytest.mark.parametrize("wrap", [lambda output: output, Output.secret, Output.all])
@pytest.mark.parametrize("function", [declare_three, declare_later])
def test_one_note_names_the_line(function, wrap):
    def program():
        wrap(thing("outer").id).apply(function)

    (place,) = notes(program)
    assert place.endswith(f"test_declaring_in_applies.py:{thing.__code__.co_firstlineno + 1}")


def test_an_apply_that_every_preview_runs_gets_none():
    def program():
        Output.from_input("a").apply(thing)
        thing("b").id.apply(lambda _: thing("c"), run_with_unknowns=True)
        pulumi.export("awaited", thing("d").id.apply(len))
        thing("e")

    assert notes(program) == []
