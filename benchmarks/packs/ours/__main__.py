"""The conditions as checks."""

import sys

sys.path.append("..")

from conditions import CONDITIONS, TYPE, cpu_so_far

import pulumi_like


def add(name, holds):
    @pulumi_like.check(TYPE, id=name, severity="warning")
    def check(r):
        if not holds(r.props["input"]):
            r.reject("does not hold")


def apply():
    for each in CONDITIONS.items():
        add(*each)
    pulumi_like.check_stack(id="cpu")(lambda stack: stack.warn(cpu_so_far()))


pulumi_like.policy.serve("bench", apply)
