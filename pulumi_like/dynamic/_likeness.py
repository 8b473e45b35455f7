"""Whether two restored providers are the same code and data.

Their pickles differ with the project's folder, line numbers, hash seeds and the SDK that made
them. None of that is a reason to update a resource. Anything else that code could notice is one,
such as the order of a dictionary's keys or of a class's members.
"""

from __future__ import annotations

import copyreg
import hashlib
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

from pulumi_like.dynamic import _names

_ATOMS = (type(None), type(...), bool, int, float, complex, str, bytes)
_CODE_PARTS = (
    *("co_code", "co_consts", "co_names", "co_varnames", "co_freevars", "co_cellvars"),
    *("co_argcount", "co_posonlyargcount", "co_kwonlyargcount", "co_exceptiontable"),
    *("co_flags", "co_name"),
)
# What the interpreter adds to a class, or pickling does.
_INCIDENTAL = ("__dict__", "__weakref__", "__firstlineno__", "__slotnames__", "_abc_impl")
_HEAP_TYPE = 1 << 9  # the flag of a class that is not built into the interpreter


def alike(first: object, second: object, ordered: bool = True) -> bool:
    """Whether two providers are the same. If in doubt, False: that only costs an update.

    Without `ordered`, the order of keys and members is ignored, since the official SDK saves them
    sorted.
    """
    try:
        return bool(_outline(first, {}, ordered) == _outline(second, {}, ordered))
    except (TypeError, ValueError, AttributeError, RecursionError):
        return False


def digest(provider: object) -> str:
    """The same for providers that are `alike`, in whichever process they were restored."""
    return hashlib.sha256(ascii(_outline(provider, {}, True)).encode()).hexdigest()


def _outline(value: object, seen: dict[int, tuple[int, object]], ordered: bool) -> object:
    """Nested tuples of strings. `seen` numbers the objects so far, and keeps them alive."""
    kind = type(value)
    if kind in _ATOMS:
        return repr(value)
    if id(value) in seen:
        return f"again {seen[id(value)][0]}"
    if name := importable_name(value):
        return name
    if kind not in (tuple, frozenset, CodeType):  # whether equal constants are shared means nothing
        seen[id(value)] = len(seen), value
    parts = _parts(value)
    if kind is dict and not ordered:
        parts = sorted(parts, key=lambda item: repr(item[0]))
    return kind.__name__, *(_outline(part, seen, ordered) for part in parts)


def importable_name(value: object) -> str:
    if isinstance(value, ModuleType):
        return f"module {_names.name_of(value) or value.__name__}"
    module, name = getattr(value, "__module__", None), getattr(value, "__qualname__", None)
    if not (isinstance(name, str) and isinstance(module, str)):
        return ""
    if _names.is_ours(module):
        saved = _names.name_of(value)
        # Which parts of `pulumi` are loaded differs between processes.
        return f"pulumi_like:{name}" if saved.startswith("pulumi.") else saved
    found: object = sys.modules.get(module)
    for part in name.split("."):
        found = getattr(found, part, None)
    built_in = type(value) is type and not value.__flags__ & _HEAP_TYPE
    return f"{module}:{name}" if found is value or built_in else ""


def _parts(value: Any) -> Any:
    if type(value) in (list, tuple):
        return value
    if type(value) in (set, frozenset):
        return sorted(value, key=repr)
    if type(value) is dict:
        return value.items()
    if isinstance(value, CodeType):
        return [getattr(value, part, None) for part in _CODE_PARTS]
    if isinstance(value, FunctionType):
        used = _names.globals_of(value)
        closure = zip(value.__code__.co_freevars, value.__closure__ or (), strict=True)
        # From Python 3.14, a class's annotations are a function that holds the class's members.
        cells = [cell.cell_contents for name, cell in closure if name != "__classdict__"]
        attributes = value.__name__, value.__doc__, vars(value)
        return value.__code__, value.__defaults__, value.__kwdefaults__, cells, used, attributes
    if issubclass(type(value), type):  # not `isinstance`, which `list[int]` passes on 3.10
        members = {name: item for name, item in vars(value).items() if name not in _INCIDENTAL}
        return value.__name__, type(value), value.__bases__, members
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return value.fget, value.fset, value.fdel
    if isinstance(value, MappingProxyType):
        return [dict(value)]
    reduce = copyreg.dispatch_table.get(type(value))
    reduced = reduce(value) if reduce else value.__reduce_ex__(4)
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]
