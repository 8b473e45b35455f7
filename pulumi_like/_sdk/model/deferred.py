"""Outputs that are used before the program says what they stand for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from pulumi_like._runtime.core.cell import VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import Site, caller
from pulumi_like._sdk.model import output_steps
from pulumi_like._sdk.model.output import Output, output_of
from pulumi_like._sdk.model.run import current_run

T = TypeVar("T")


class _Unresolved(Cell):
    __slots__ = ("site",)
    site: Site

    def describe(self) -> tuple[str, Site]:
        return "a call of its resolve function, which nothing has made", self.site


def deferred_output() -> tuple[Output[T], Callable[[Output[T]], None]]:
    """Create an Output now, and supply its value later.

    Use it when two components each need an output of the other. A cycle between the resources
    themselves still fails the run, as does using the Output and never resolving it.

    Returns:
        The Output and its `resolve` function. Call `resolve` once, with the Output that supplies
            the value. A second call raises `RunError`.
    """
    run = current_run("A deferred output")
    source = _Unresolved()
    source.site = caller()
    given: list[Output[T]] = []

    def steps() -> Steps[Result]:
        return (yield from output_steps.flatten((yield source)[VALUE]))

    def resolve(output: Output[T]) -> None:
        if given:
            raise ProgramError("this deferred output is resolved already")
        given.append(Output.from_input(output))
        run.scheduler.call(lambda: source.settle((given[0], True, False, ())))

    # Not started: one that is neither used nor resolved must not keep the run from ending.
    return output_of(Job(run.jobs, steps(), "a deferred output", source.site)), resolve
