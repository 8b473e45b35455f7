"""The conditions as policies of `pulumi_policy`."""

import sys

sys.path.append("..")

from conditions import CONDITIONS, TYPE, cpu_so_far
from pulumi_policy import PolicyPack, ResourceValidationPolicy, StackValidationPolicy


def policy(name, holds):
    def validate(args, report):
        if args.resource_type == TYPE and not holds(args.props["input"]):
            report("does not hold")

    return ResourceValidationPolicy(name, name, validate)


last = StackValidationPolicy("cpu", "cpu", lambda args, report: report(cpu_so_far()))
PolicyPack("bench", [*(policy(*each) for each in CONDITIONS.items()), last])
