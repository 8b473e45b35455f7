"""What the provider SDKs on this machine say about the inputs of a resource type."""

from __future__ import annotations

import importlib
import importlib.util
import sys

from pulumi_like._protocol.urn import package_of
from pulumi_like._sdk.model import references
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.references import class_of
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import Record, is_record, record_of


def sdk_name(type_: str) -> str:
    """The name that the SDK of a type's package is imported by."""
    return "pulumi_" + package_of(type_).replace("-", "_")


def inputs_of(cls: type) -> Record | None:
    """The inputs of a generated resource class."""
    module = vars(sys.modules[cls.__module__])
    # `InitArgs` is used where `Args` is taken by the type that has the resource's name.
    for name in (f"{cls.__name__}InitArgs", f"{cls.__name__}Args"):
        if name in module and is_record(module[name]):
            return record_of(module[name])
    return None


def resource_tokens(package: str) -> list[str]:
    """The type tokens of a package's resources. Empty unless its SDK has been imported."""
    return [
        token
        for key, builders in references.modules.items()
        for builder in (builders if key.startswith(f"{package}:") else ())
        for token in getattr(builder, "mod_info", {}).get("classes", ())
    ]


def described_inputs(run: Run, node: Node) -> Record | None:
    """How a resource's inputs are named. An SDK that the program never used is imported."""
    if isinstance(node.input_shape, Record):
        return node.input_shape
    if node.type not in run.stack.described:
        cls = class_of(node.type)
        if cls is None and (node.custom or node.input_shape is None or node.remote):
            import_sdk(sdk_name(node.type))
            cls = class_of(node.type)
        run.stack.described[node.type] = inputs_of(cls) if cls else None
    return run.stack.described[node.type]


def import_sdk(name: str) -> None:
    """Import a provider SDK by its module's name, if it is installed."""
    if name.isidentifier() and name not in sys.modules and importlib.util.find_spec(name):
        importlib.import_module(name)
