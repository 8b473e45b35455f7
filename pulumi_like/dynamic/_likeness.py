"""Whether two restored providers are the same code and data.

Their pickles differ with the project's folder, line numbers, hash seeds and the SDK that made
them. None of that is a reason to update a resource.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any

_ATOMS = (type(None), type(...), bool, int, float, complex, str, bytes)
_CODE_PARTS = (
    *("co_code", "co_consts", "co_names", "co_varnames", "co_freevars", "co_cellvars"),
    *("co_argcount", "co_posonlyargcount", "co_kwonlyargcount", "co_exceptiontable"),
)
# What the interpreter adds to a class, or pickling does.
_INCIDENTAL = ("__dict__", "__weakref__", "__firstlineno__", "__slotnames__", "_abc_impl")


def alike(first: Any, second: Any) -> bool:
    """False also when it cannot tell, which only costs an update."""
    try:
        return bool(_outline(first, ()) == _outline(second, ()))
    except (TypeError, ValueError, AttributeError, RecursionError):
        return False


def _outline(value: Any, above: tuple[int, ...]) -> Any:
    """Nested tuples of strings. `above` has the objects that contain this one."""
    kind = type(value)
    if kind in _ATOMS:
        return repr(value)
    if id(value) in above:
        return f"cycle {above.index(id(value))}"
    if name := _importable_name(value):
        return name
    above = (*above, id(value))
    if kind in (set, frozenset):
        return kind.__name__, *sorted((_outline(item, above) for item in value), key=repr)
    if kind is dict:
        return "dict", *sorted((_outline(item, above) for item in value.items()), key=repr)
    return kind.__name__, *(_outline(part, above) for part in _parts(value))


def _importable_name(value: Any) -> str:
    if isinstance(value, ModuleType):
        return f"module {value.__name__}"
    module, name = getattr(value, "__module__", None), getattr(value, "__qualname__", None)
    if not (isinstance(name, str) and isinstance(module, str)):
        return ""
    found: Any = sys.modules.get(module)
    for part in name.split("."):
        found = getattr(found, part, None)
    built_in = isinstance(value, type) and module == "builtins"
    return f"{module}:{name}" if found is value or built_in else ""


def _parts(value: Any) -> Any:
    if type(value) in (list, tuple):
        return value
    if isinstance(value, CodeType):
        return [getattr(value, part, None) for part in _CODE_PARTS]
    if isinstance(value, FunctionType):
        names = _names_in(value.__code__)
        used = {name: value.__globals__[name] for name in names if name in value.__globals__}
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return value.__code__, value.__defaults__, value.__kwdefaults__, cells, used
    if isinstance(value, type):
        members = {name: item for name, item in vars(value).items() if name not in _INCIDENTAL}
        return value.__name__, value.__bases__, members
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return value.fget, value.fset, value.fdel
    if isinstance(value, Mapping) and not isinstance(value, dict):
        return [dict(value)]
    reduced = value.__reduce_ex__(4)
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
