"""Rules that are given from outside a program: finding their functions, and running them first."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import inspect
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from pulumi_like._checks.enforcing import Enforcer
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._runtime.context import current_run
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.transform.rule import name_of

#: A function that registers rules, or its name as `module:function` or `file.py:function`.
Rules = Callable[[], Any] | str


def with_rules(program: Callable[[], Any], rules: Sequence[Rules]) -> Callable[[], Any]:
    """A program that first puts rules in force."""

    def ruled_program() -> Any:
        apply_rules(rules)
        return program()

    return ruled_program if rules else program


def apply_rules(rules: Iterable[Rules]) -> None:
    """Call each function in the current run. What it registers counts as given from outside."""
    enforcer = current_run().part(Enforcer)
    enforcer.is_outside = True
    try:
        for each in rules:
            function = load_function(each) if isinstance(each, str) else each
            result = function()
            if inspect.isawaitable(result):
                enforcer.wait(result)
            elif inspect.isgenerator(result) or inspect.isasyncgen(result):
                raise ProgramError(f"the rules in {name_of(function)} never ran; remove `yield`")
    finally:
        enforcer.is_outside = False


def load_function(name: str) -> Callable[[], Any]:
    """The function that `module:function` or `file.py:function` names.

    A module is looked for among the installed packages first and then in the working directory, so
    a project's own file cannot take the place of a company's package.

    Raises:
        ProgramError: The name is malformed, or there is no such module, file or function.
    """
    where, _, attribute = name.rpartition(":")
    is_file = where.endswith(".py")
    parts = attribute.split(".") + ([] if is_file else where.split("."))
    if not all(part.isidentifier() for part in parts):
        raise ProgramError(f"rules are named as module:function or file.py:function, not {name!r}")
    module = _load_file(where) if is_file else _import(where)
    try:
        function: Callable[[], Any] = functools.reduce(getattr, attribute.split("."), module)  # type: ignore[assignment]
    except AttributeError:
        hint = suggestion(attribute, vars(module))
        raise ProgramError(f"{where} has no function {attribute!r}{hint}") from None
    if not callable(function):
        raise ProgramError(f"{name} is a {type(function).__name__}, not a function")
    return function


def _import(name: str) -> ModuleType:
    try:
        with _searching_last(os.getcwd()):
            return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # one that the rules import
        raise ProgramError(
            f"there is no module {name!r} of rules for {sys.executable}; install it there, or give "
            "its file as path/to/file.py:function"
        ) from None


def _load_file(path: str) -> ModuleType:
    """Under a name of its own, so that it neither hides a module of the program nor is hidden."""
    name = "_pulumi_like_rules_" + os.path.basename(path).removesuffix(".py")
    spec = importlib.util.spec_from_file_location(name, os.path.abspath(path))
    if spec is None or spec.loader is None or not os.path.isfile(path):
        raise ProgramError(f"there is no file of rules at {path}")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with _searching_last(os.path.dirname(os.path.abspath(path))):
        spec.loader.exec_module(module)
    return module


@contextmanager
def _searching_last(directory: str) -> Iterator[None]:
    sys.path.append(directory)
    try:
        yield
    finally:
        sys.path.remove(directory)
