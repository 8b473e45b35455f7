"""A test of the program that `STACK` names, written as for the official SDK."""

import importlib
import os

import pulumi


class Mocks(pulumi.runtime.Mocks):
    def __init__(self):
        self.resources = []

    def new_resource(self, args):
        self.resources.append(args)
        return f"{args.name}-id", args.inputs

    def call(self, args):
        return {}


def test_every_resource_is_declared():
    mocks = Mocks()
    pulumi.runtime.set_mocks(mocks)

    @pulumi.runtime.test
    def declare():
        importlib.import_module(f"stacks.{os.environ['STACK']}")

    declare()
    assert len(mocks.resources) == int(os.environ["RESOURCES"])
