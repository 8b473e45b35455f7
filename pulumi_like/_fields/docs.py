"""Descriptions, taken from docstrings."""

from __future__ import annotations

import ast
import inspect
import itertools
import textwrap
from weakref import WeakKeyDictionary


def summary(subject: object) -> str:
    """The docstring of a class or function: its own, and not one that `dataclass` made up."""
    text = vars(subject).get("__doc__") if isinstance(subject, type) else subject.__doc__
    if not isinstance(text, str) or text.startswith(f"{getattr(subject, '__name__', '')}("):
        return ""
    return inspect.cleandoc(text)


def attribute_doc(cls: type, name: str) -> str:
    """The string that follows an attribute's annotation in a class or one of its bases."""
    # A TypedDict's bases are missing from its MRO.
    for owner in (*cls.__mro__, *getattr(cls, "__orig_bases__", ())):
        if isinstance(owner, type) and (text := _attribute_docs(owner).get(name)):
            return text
    return ""


_READ: WeakKeyDictionary[type, dict[str, str]] = WeakKeyDictionary()


def _attribute_docs(cls: type) -> dict[str, str]:
    if cls not in _READ:
        _READ[cls] = _read_attribute_docs(cls)
    return _READ[cls]


def _read_attribute_docs(cls: type) -> dict[str, str]:
    if cls.__module__.partition(".")[0] in ("builtins", "enum", "pulumi_like", "typing"):
        return {}
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(cls))).body[0]
    except (OSError, TypeError, SyntaxError):
        return {}
    docs = {}
    for statement, following in itertools.pairwise(getattr(definition, "body", ())):
        match statement, following:
            case (
                ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]),
                ast.Expr(value=ast.Constant(value=str(text))),
            ):
                docs[name] = inspect.cleandoc(text)
    return docs
