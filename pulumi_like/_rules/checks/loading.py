"""Rules that are given from outside a program: finding their functions, and running them first."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import inspect
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from types import ModuleType
from typing import Any

from pulumi_like._protocol.spelling import suggestion
from pulumi_like._rules.checks.enforcing import enforcer_of
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.rule import name_of
from pulumi_like._runtime import problems
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import definition_of
from pulumi_like._sdk.model.run import Run, current_run

#: A function that registers rules, or its name as `module:function` or `file.py:function`.
Rules = Callable[[], Any] | str

_PRIVATE = "_pulumi_like_rules_"
# The import path belongs to the whole process, in which inline programs may run side by side.
_ONE_AT_A_TIME = threading.RLock()


def with_rules(program: Callable[[], Any], rules: Sequence[Rules]) -> Callable[[], Any]:
    """A program that first puts rules in force."""

    def ruled_program() -> Any:
        apply_rules(rules)
        return program()

    return ruled_program if rules else program


def apply_rules(rules: Iterable[Rules]) -> None:
    """Call each function in the current run. What it registers counts as given from outside."""
    run = current_run()
    enforcer = enforcer_of(run)
    enforcer.is_outside = True
    try:
        for each in rules:
            before = _count_rules(run)
            with _loaded(each) if isinstance(each, str) else nullcontext(each) as function:
                result = function()
                if inspect.isawaitable(result):
                    enforcer.wait(result)
            if inspect.isgenerator(result) or inspect.isasyncgen(result):
                raise ProgramError(f"the rules in {name_of(function)} never ran; remove `yield`")
            if _count_rules(run) == before:
                text = f"{name_of(function)} registered no check, exemption or transform"
                # No failure even under `strict`, since rules may be for some stacks only.
                run.report.log("WARNING", problems.located(definition_of(function), text))
    finally:
        enforcer.is_outside = False
    if run.stack.root is None:  # a policy pack, whose run has no end
        rules_of(run).audit.examine_decorators(is_final=True)
        rules_of(run).audit.examine_selectors()


def _count_rules(run: Run) -> int:
    book, root = enforcer_of(run).book, run.stack.root
    kinds = (
        book.checks,
        book.exemptions,
        rules_of(run).transforms.stack_entries,
        rules_of(run).invokes.functions,
        getattr(rules_of(run).companions, "followers", ()),
        root.options.get("transformations", ()) if root else (),
    )
    return sum(map(len, kinds))


@contextmanager
def _loaded(name: str) -> Iterator[Callable[[], Any]]:
    """The function that `module:function` or `file.py:function` names, while it can import.

    Raises:
        ProgramError: The name is malformed, or there is no such module, file or function.
    """
    where, _, attribute = name.rpartition(":")
    is_file = where.endswith(".py")
    parts = attribute.split(".") + ([] if is_file else where.split("."))
    if not all(part.isidentifier() for part in parts):
        raise ProgramError(f"rules are named as module:function or file.py:function, not {name!r}")
    with _ONE_AT_A_TIME, _file(where) if is_file else _module(where) as module:
        try:
            function: Any = functools.reduce(getattr, attribute.split("."), module)
        except AttributeError:
            hint = suggestion(attribute, vars(module))
            raise ProgramError(f"{where} has no function {attribute!r}{hint}") from None
        if not callable(function):
            raise ProgramError(f"{name} is a {type(function).__name__}, not a function")
        yield function


@contextmanager
def _module(name: str) -> Iterator[ModuleType]:
    """The working directory comes last, so a project's file cannot replace a company's package."""
    with _searching(os.getcwd(), place=len(sys.path)):
        try:
            module = importlib.import_module(name)
        except ModuleNotFoundError as error:
            if not f"{name}.".startswith(f"{error.name}."):
                raise  # one that the rules import
            raise ProgramError(
                f"there is no module {name!r} of rules for {sys.executable}; install it there, or "
                "give its file as path/to/file.py:function"
            ) from None
        yield module


@contextmanager
def _file(path: str) -> Iterator[ModuleType]:
    """Under a name of its own, so that it neither hides a module of the program nor is hidden.

    It imports what is beside it, as a script does, and also the package that it is part of.
    """
    file = Path(os.path.abspath(path))
    root = next(each for each in file.parents if not (each / "__init__.py").is_file())
    name = ".".join([*file.parent.relative_to(root).parts, _PRIVATE + file.stem.replace(".", "_")])
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None or not file.is_file():
        raise ProgramError(f"there is no file of rules at {path}")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # In a package, a file such as `secrets.py` is not meant to replace Python's own.
    with _kept_apart(root, place=0), _kept_apart(file.parent, place=len(sys.path)):
        spec.loader.exec_module(module)
        yield module


@contextmanager
def _kept_apart(folder: Path, place: int) -> Iterator[None]:
    """Search a folder for a while. Then forget its modules, unless the program searches it too.

    Rules and a program may each have a `utils.py`, and each must get its own.
    """
    is_shared = folder.resolve() in {Path(each).resolve() for each in ("", *sys.path)}
    before = set(sys.modules)
    try:
        with _searching(str(folder), place):
            yield
    finally:
        new = set() if is_shared else set(sys.modules) - before
        own = {name for name in new if "." not in name and _is_in(folder, sys.modules[name])}
        for name in new:
            if name.partition(".")[0] in own and not name.startswith(_PRIVATE):
                del sys.modules[name]


def _is_in(folder: Path, module: ModuleType) -> bool:
    """Whether a top-level module or package was found in a folder."""
    members = getattr(module, "__dict__", {})
    places = members.get("__path__") or [members.get("__file__")]
    return any(each and Path(each).parent == folder for each in places)


@contextmanager
def _searching(folder: str, place: int) -> Iterator[None]:
    sys.path.insert(place, folder)
    try:
        yield
    finally:
        sys.path[:] = [each for each in sys.path if each is not folder]
