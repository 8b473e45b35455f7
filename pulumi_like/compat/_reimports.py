"""Running a module again for each inline program, if importing it uses the run.

Python runs a module once in a process. One that declares resources as it is imported would declare
none in the next run, and the engine would delete them. One that reads a setting would keep the
first stack's. So such a module, and each module that imports it, belongs to the run that imported
it. Every other module is imported once, as usual.
"""

from __future__ import annotations

import builtins
import contextlib
import importlib
import importlib.util
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from types import FrameType, ModuleType
from typing import Any

from pulumi_like._rules.transform.audit import OBSERVERS
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import LIBRARY, caller, owner_of
from pulumi_like._sdk.model import output_steps
from pulumi_like._sdk.model.hooks import ResourceHook
from pulumi_like._sdk.model.run import Run, find_run
from pulumi_like._sdk.running.context import ON_USE, current_runtime

#: Whatever declares, exports or reads a setting calls one of these. Printing and logging do not.
_USES = {id(f.__code__) for f in (current_runtime, output_steps.start, ResourceHook.__init__)}

_lock = threading.RLock()
_running: set[Run] = set()
#: Those among them for which only registering a rule counts as a use.
_only_rules: set[Run] = set()
_wrappers = contextlib.ExitStack()
#: By name, each module that belongs to a run.
_owned: dict[str, tuple[ModuleType, Run]] = {}
_forgotten = 0


def begin(run: Run) -> None:
    """Watch a run's imports until `end`."""
    with _lock:
        if not _running:
            bootstrap = importlib._bootstrap
            for owner, name, wrap in (
                (builtins, "__import__", _import_statement),
                (bootstrap, "_gcd_import", _import_module),
            ):
                _wrappers.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, wrap(getattr(owner, name)))
        _running.add(run)
        _forget_finished()


def end(run: Run) -> None:
    """The run's modules stay until the next run, since the caller may still import them."""
    with _lock:
        _running.discard(run)
        _only_rules.discard(run)
        if not _running:
            _wrappers.close()


@contextlib.contextmanager
def for_rules() -> Iterator[None]:
    """Around a test's run, which imports the user's own modules afresh anyway.

    An installed one is imported again only if it registers rules, which would otherwise lapse.
    """

    def claim(run: Run) -> None:
        frame: FrameType | None = sys._getframe()
        while frame is not None and not _is_installed_top_level(frame):
            frame = frame.f_back
        if frame is not None and run not in _running:
            _only_rules.add(run)
            begin(run)
            at_the_end.callback(end, run)
        _claim_importers(run, frame)

    with contextlib.ExitStack() as at_the_end:
        _forget_finished()
        OBSERVERS.append(claim)
        at_the_end.callback(OBSERVERS.remove, claim)
        yield


def _is_installed_top_level(frame: FrameType) -> bool:
    return frame.f_code.co_name == "<module>" and owner_of(frame.f_code.co_filename) == LIBRARY


def _forget_finished() -> None:
    global _forgotten
    with _lock:
        for name, (module, owner) in list(_owned.items()):
            if owner not in _running:
                del _owned[name]
                _forgotten += 1
                if sys.modules.get(name) is module:
                    for each in [each for each in sys.modules.copy() if _is_within(each, name)]:
                        del sys.modules[each]
                    parent, _, child = name.rpartition(".")
                    if parent in sys.modules and vars(sys.modules[parent]).get(child) is module:
                        delattr(sys.modules[parent], child)


def _is_within(module: str, package: str) -> bool:
    return f"{module}.".startswith(f"{package}.")


def _import_statement(plain: Callable[..., Any]) -> Callable[..., Any]:
    def __import__(
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        package = (globals or {}).get("__package__") if level else None
        return _watched(
            lambda: plain(name, globals, locals, fromlist, level), name, package, level, fromlist
        )

    return __import__


def _import_module(plain: Callable[..., Any]) -> Callable[..., Any]:
    return lambda name, package=None, level=0: _watched(
        lambda: plain(name, package, level), name, package, level, ()
    )


def _watched(
    load: Callable[[], Any], name: str, package: Any, level: int, members: Sequence[str] | None
) -> Any:
    run = find_run()
    if run is None or run not in _running:
        return load()
    with contextlib.suppress(ImportError):  # `load` will say so
        name = importlib.util.resolve_name("." * level + name, package)
    wanted = [name, *(f"{name}.{member}" for member in members or ())]

    def owners() -> dict[str, Run]:
        return {
            owned: owner
            for owned, (module, owner) in _owned.copy().items()
            if sys.modules.get(owned) is module and any(_is_within(each, owned) for each in wanted)
        }

    while True:
        forgotten = _forgotten
        fresh = [each for each in wanted if each not in sys.modules]
        loaded = getattr(sys.modules.get(name), "__dict__", None)
        is_cached = loaded is not None and all(each in loaded for each in members or ())
        is_unwatched = is_cached or run in _only_rules
        with contextlib.nullcontext() if is_unwatched else _noticing_use(run, fresh):
            result = load()
        with _lock:
            found = owners()
            _forget_finished()
            # Otherwise the module may be that of a run which has ended meanwhile.
            if forgotten == _forgotten:
                break
    for owned, owner in found.items():
        if owner is not run:
            error = ProgramError(
                f"importing {owned} declares resources or reads settings, and another operation in "
                "this process is using it. Run them one after the other, or move that code into a "
                "function."
            )
            run.report.fail(error, site=caller())
            raise error
        _claim_importers(run, sys._getframe())
    return result


@contextlib.contextmanager
def _noticing_use(run: Run, names: list[str]) -> Iterator[None]:
    """Claim these modules if a task or a thread that they start uses the run, however late."""
    outer = ON_USE.get()

    def claim() -> None:
        for module in filter(None, map(sys.modules.get, names)):
            _owned.setdefault(module.__name__, (module, run))
        if outer is not None:
            outer()

    token = ON_USE.set(claim)
    try:
        with _noticing_calls():
            yield
    finally:
        ON_USE.reset(token)


@contextlib.contextmanager
def _noticing_calls() -> Iterator[None]:
    """Claim the modules that are being imported when this thread calls the SDK."""
    other: Any = sys.getprofile()
    if other is _notice:
        yield
        return
    sys.setprofile(_notice)
    try:
        yield
    finally:
        sys.setprofile(other if callable(other) else None)
        if hasattr(other, "enable"):  # a `cProfile.Profile`, before Python 3.12
            other.enable()


def _notice(frame: FrameType, event: str, _: object) -> None:
    if event == "call" and id(frame.f_code) in _USES and (run := find_run()) and run in _running:
        _claim_importers(run, frame)


def _claim_importers(run: Run, frame: FrameType | None) -> None:
    while frame is not None:
        if frame.f_code.co_name == "<module>":
            name = frame.f_globals.get("__name__", "")
            module = sys.modules.get(name)
            if module and name != "__main__" and vars(module) is frame.f_globals:
                _owned[name] = module, run
        frame = frame.f_back
