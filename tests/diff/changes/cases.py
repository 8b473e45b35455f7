"""Realistic changes to common resources, and what the provider does about each.

Each SDK's file gives, by class, a resource's inputs and the edits that `replace` or `update` it.
An edit sets paths, and null removes one. `cloud` has what the cloud adds to the state.
"""

import copy
import importlib
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

import yaml

SDKS = ("aws", "gcp", "azure", "azure_native", "kubernetes")


@dataclass
class Case:
    sdk: str
    cls: str
    about: dict
    edit: dict
    replaces: bool
    name: str

    def inputs(self, edited):
        inputs = copy.deepcopy(self.about["inputs"])
        for path, value in self.edit.items() if edited else ():
            *way, last = (int(each) if each.isdigit() else each for each in path.split("."))
            reduce(lambda inner, key: inner[key], way, inputs)[last] = value
        return inputs

    def declare(self, edited):
        *modules, cls = self.cls.split(".")
        module = importlib.import_module(".".join([f"pulumi_{self.sdk}", *modules]))
        getattr(module, cls)(self.name, **self.inputs(edited))

    def __str__(self):
        return f"{self.sdk}.{self.cls} {self.edit}"


def cases(sdk, folder=Path(__file__).parent):
    described = yaml.safe_load((folder / f"{sdk}.yaml").read_text(encoding="utf-8"))
    found = (
        (cls, about, edit, op == "replace")
        for cls, about in described.items()
        for op in ("replace", "update")
        for edit in about.get(op, ())
    )
    return [Case(sdk, *each, f"{sdk}_{number}") for number, each in enumerate(found)]
