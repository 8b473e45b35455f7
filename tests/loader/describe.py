"""Describes the public names of a provider SDK, so that two processes can be compared.

    describe.py list PACKAGE SEED COUNT   The names of COUNT modules and their packages (0: all).
    describe.py show FILE                 A line for each name in such a list.

`show` asks for names one by one and for `dir` last, because `dir` makes the loader define them all.
"""

import enum
import hashlib
import importlib
import importlib.util
import inspect
import json
import random
import re
import sys
import types
import typing
import warnings
from pathlib import Path

from pulumi_like import compat

#: How many names of a module a sample takes.
NAMES = 40


def public_names(package, seed, count):
    top = Path(importlib.util.find_spec(package).origin).parent
    files = sorted(file.relative_to(top.parent).with_suffix("") for file in top.rglob("*.py"))
    chance = random.Random(seed)
    if count:
        files = chance.sample(files, min(count, len(files)))
        files += [file.parent / "__init__" for file in files]
    names = []
    for module in sorted({".".join(file.parts).removesuffix(".__init__") for file in files}):
        public = [name for name in dir(importlib.import_module(module)) if name[0] != "_"]
        taken = chance.sample(public, min(NAMES, len(public))) if count else public
        names += [(module, name) for name in taken]
    chance.shuffle(names)
    return names


def describe(value):
    """All that can be told of a value without calling it, as text and lists."""
    if isinstance(value, types.ModuleType):
        return ["module", value.__name__]
    if isinstance(value, enum.Enum):
        return [repr(value), value.__doc__]
    if isinstance(value, type):
        members = [[name, describe(member)] for name, member in vars(value).items()]
        return [repr(value.__mro__), repr(type(value)), _hints(value), members]
    if isinstance(value, property):
        return [describe(value.fget), describe(value.fset), value.__doc__]
    if isinstance(value, staticmethod | classmethod):
        return [type(value).__name__, describe(value.__func__)]
    if isinstance(value, types.FunctionType):
        facts = value.__module__, value.__qualname__, value.__doc__, value.__defaults__
        extra = [[name, describe(each)] for name, each in vars(value).items()]
        return [
            _text((facts, value.__kwdefaults__)),
            _hints(value),
            _code(value.__code__),
            extra,
        ]
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    return _text(value)


def _text(value):
    return re.sub(r" at 0x\w+", "", repr(value))


def _code(code):
    """Not the instructions: Python compiles `a.b()` differently when it sees `a` being imported."""
    constants = [_code(c) if type(c) is types.CodeType else repr(c) for c in code.co_consts]
    lines = sorted({line for *_, line in code.co_lines() if line})
    return [
        code.co_filename,
        code.co_firstlineno,
        lines,
        code.co_names,
        code.co_varnames,
        constants,
    ]


def _hints(value):
    """Without locals of its own, `typing` may reuse another module's class of the same name."""
    try:
        return repr(typing.get_type_hints(value, localns={}))
    except Exception as error:  # some generated annotations name what the file never imports
        return repr(error)


def _digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def show(names):
    """Values are described once, so that two names for one object show as such."""
    first_names = {}
    for module, name in names:
        value = getattr(importlib.import_module(module), name)
        if isinstance(value, type | types.FunctionType):
            home = sys.modules.get(value.__module__)
            print(module, name, "at home:", getattr(home, value.__name__, None) is value)
            if value in first_names:
                print(module, name, "is", first_names[value])
                continue
            first_names[value] = f"{module}.{name}"
        print(module, name, _digest(describe(value)))
    for value in [each for each in first_names if each.__module__.startswith("pulumi_")][:2]:
        print(first_names[value], "source", _digest(inspect.getsource(value)))
    for name in sorted({module for module, _ in names}):
        module, starred = importlib.import_module(name), {}
        exec(f"from {name} import *", starred)
        print(name, "dir", _digest(dir(module)), "star", _digest(sorted(starred)))
    return {getattr(sys.modules.get(each.__module__), "__file__", "") for each in first_names}


if __name__ == "__main__":
    compat.install()
    if sys.argv[1] == "list":
        print(json.dumps(public_names(sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))))
    else:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            files = show(json.loads(Path(sys.argv[2]).read_text()))
        # With the loader, a deprecated module warns only once it is used.
        print(sorted((w.filename, w.lineno, str(w.message)) for w in caught if w.filename in files))
        lazy = sum(type(module).__name__ == "GeneratedModule" for module in sys.modules.values())
        print(lazy, file=sys.stderr)
