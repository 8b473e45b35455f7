"""Adds advice to the errors of common mistakes in a transform, which Python reports unhelpfully.

Each function returns the error to raise: the original one if there is no advice to add.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pulumi_like._protocol.spelling import suggestion
from pulumi_like._rules.transform.rule import SelectedResource
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.options import OPTIONS
from pulumi_like._sdk.model.shapes import Shape

if TYPE_CHECKING:
    from pulumi_like._sdk.model.callbacks import ResourceTransformArgs


_OUTPUT_CLASS = re.compile(r"\b(?:(?:Editable)?Output|UnknownInput)\b")
_MISSING = re.compile(r"'(\w+)' object has no attribute '(\w+)'")


def for_rule(error: Exception, r: SelectedResource, shape: Shape) -> Exception:
    owner, name = _missing(error)
    if r._reader.unset and "'NoneType'" in str(error):
        return _instead(
            error,
            f"{error}, probably because {r._reader.unset!r} is not set. r.get(path) and "
            "r.set(path, value) work whether or not the inputs on the path are.",
        )
    text, mentions = _OUTPUT_CLASS.subn("Output", str(error))
    if r._reader.unknown and mentions:
        return _instead(
            error,
            f"{text}, probably because {r._reader.unknown[-1]!r} is unknown in this preview, so it "
            "is an Output. Output.from_input(value).apply(...) works whether or not it is known.",
        )
    if name in ("apply", "future") and owner != type(r).__name__:
        return _instead(
            error,
            f"{error}. An input is a plain value, also if it is secret. Use it as it is, or write "
            "Output.from_input(value).apply(...), which also takes an unknown one.",
        )
    if owner != type(r).__name__:
        return error
    choices = [f"r.{each}" for each in dir(r) if not each.startswith("_")]
    if name in OPTIONS and OPTIONS[name].transform:
        hint = f"; did you mean 'r.opts.{name}'?"
    elif name in (shape.fields or ()):
        hint = f"; did you mean 'r.props.{name}'?"
    elif not (hint := suggestion(f"r.{name}", choices)):
        hint = ". It is not created yet; its inputs are in r.props and its options in r.opts."
    return _instead(error, f"the resource has no attribute {name!r}{hint}")


def for_function(error: AttributeError, args: ResourceTransformArgs) -> Exception:
    owner, name = _missing(error)
    is_of_args = owner == type(args).__name__ and name in dir(SelectedResource)
    if is_of_args or (owner == "dict" and name != "apply"):
        return _instead(
            error,
            f"{error}. An undecorated function gets args.type_, and args.props as a plain "
            "dictionary; for attributes and selectors, make it with @pulumi_like.transform.",
        )
    return error


def _missing(error: Exception) -> tuple[str, str]:
    found = _MISSING.match(str(error))
    return (found[1], found[2]) if found else ("", "")


def _instead(error: Exception, message: str) -> ProgramError:
    return ProgramError(message).with_traceback(error.__traceback__)
