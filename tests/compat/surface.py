"""Prints the public names and signatures of whichever package answers to `pulumi`, as JSON.

python -m tests.compat.surface official|ours
"""

import importlib
import inspect
import json
import sys

# Every module that is not private and not an implementation detail of the official runtime.
MODULES = """
    pulumi pulumi.asset pulumi.config pulumi.deprecated pulumi.dynamic pulumi.dynamic.config
    pulumi.errors pulumi.invoke pulumi.log pulumi.metadata pulumi.output pulumi.provider
    pulumi.provider.provider pulumi.provider.experimental pulumi.resource pulumi.resource_hooks
    pulumi.runtime pulumi.runtime.config pulumi.runtime.invoke pulumi.runtime.mocks
    pulumi.stack_reference pulumi.stash pulumi.type_token
"""


def parameters(function):
    """`[name, kind, whether it is required, its default if that is a plain one]` for each."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return None
    simple = (bool, int, str)
    return [
        [
            p.name,
            p.kind.name,
            p.default is p.empty,
            p.default if type(p.default) in simple else None,
        ]
        for p in signature.parameters.values()
    ]


def describe(value, prefix):
    if inspect.isclass(value):
        yield prefix, {"kind": "class", "parameters": parameters(value)}
        builtin = [base for base in (Exception, dict, tuple) if issubclass(value, base)]
        # A constructor's parameter is an attribute of instances, whether or not of the class.
        skipped = {name for base in builtin for name in dir(base)}
        skipped |= {name for name, *_ in parameters(value) or ()}
        for name in set(dir(value)) - skipped:
            if not name.startswith("_") and not inspect.isclass(member := getattr(value, name)):
                yield from describe(member, f"{prefix}.{name}")
    elif inspect.isfunction(value) or inspect.ismethod(value):
        kind = "coroutine" if inspect.iscoroutinefunction(value) else "function"
        yield prefix, {"kind": kind, "parameters": parameters(value)}
    else:
        yield prefix, {"kind": "value", "parameters": None}


def public_names(module):
    if hasattr(module, "__all__"):
        return module.__all__
    return [
        name
        for name, value in vars(module).items()
        if not name.startswith("_")
        and (inspect.isclass(value) or inspect.isfunction(value))
        and value.__module__ == module.__name__
    ]


def main(sdk):
    if sdk == "ours":
        importlib.import_module("pulumi_like.compat").install()
    surface = {}
    for module in map(importlib.import_module, MODULES.split()):
        for name in public_names(module):
            surface.update(describe(getattr(module, name), f"{module.__name__}.{name}"))
    json.dump(surface, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
