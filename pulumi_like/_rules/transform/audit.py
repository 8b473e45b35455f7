"""Noticing the rules that cannot work, so that none lapses in silence."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import Site
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.values import selectors
from pulumi_like._sdk.values.sdk_lookup import why_impossible

Function = TypeVar("Function")
Result = TypeVar("Result")

#: Each is told of the run whenever a rule is registered, perhaps by a module's top level.
OBSERVERS: list[Callable[[Run], None]] = []


class Listener(Protocol):
    """Offline, hears the verdicts of `@transform` rules, which may rest on made-up values."""

    def offered(self, rule: Any, node: Node) -> object:
        """A resource is in the scope of a rule."""

    def conclude(self) -> None:
        """The program has finished."""

    def shown(self, node: Node, inputs: Any) -> Any:
        """The plain inputs that a rule is to read, if it only judges."""

    def takes_rejection(self, rule: Any, node: Node, text: str) -> bool:
        """Whether the listener reports it, in the place of the rule."""

    def takes_doubt(self, rule: Any, node: Node, path: str, why: str = ...) -> bool:
        """The same, for a rule that needed an unknown input."""


class Audit:
    """What one run's rules select, and which of them have yet to be applied."""

    listener: Listener | None = None

    def __init__(self, run: Run) -> None:
        self._run = run
        #: The selections that are still to be examined, and whether a rule depends on each.
        self._selections: dict[tuple[tuple[type | str, ...], Site], bool] = {}
        #: By the line of a rule's function, which a loop may register for several types.
        self._selectors: dict[Site, set[type | str]] = {}
        #: The decorators that have been given no function so far.
        self.unapplied: dict[weakref.ref[object], tuple[str, Site]] = {}

    def note(self, selection: Sequence[type | str], site: Site, is_rule: bool = True) -> None:
        """A rule, or else an exemption, has been registered."""
        if is_rule:
            self._selectors.setdefault(site, set()).update(selection or "*")
        if any(isinstance(each, str) for each in selection):
            self._selections[tuple(selection), site] = is_rule
        if self._run.settings.lenient:  # under the official mocks a run has no end
            self.examine_selectors()

    def note_registration(self) -> None:
        for observer in OBSERVERS:
            observer(self._run)

    def is_of_one_type(self, site: Site) -> bool:
        """Whether all that the rule at a line sees have the same inputs."""
        selection = self._selectors.get(site, ())
        return len(selection) == 1 and all(map(selectors.names_one_type, selection))

    def refuse(self, message: str, site: Site) -> None:
        """Fail the run, in a way that the program cannot catch."""
        self._run.report.fail(ProgramError(message), site=site, go_on=self._run.settings.dry_run)

    def expecting_use(
        self, decorator: Callable[[Function], Result], name: str, site: Site
    ) -> Callable[[Function], Result]:
        """The decorator that `name(...)` returns. It is an error never to call it."""

        def decorate(function: Function) -> Result:
            self.unapplied.pop(key, None)
            return decorator(function)

        key: weakref.ref[object] = weakref.ref(decorate)
        self.unapplied[key] = name, site
        return decorate

    def examine_decorators(self, is_final: bool) -> None:
        """Before the end, only one that nothing refers to any more is certain to stay unused."""
        for key, (name, site) in tuple(self.unapplied.items()):
            if is_final or key() is None:
                del self.unapplied[key]
                self.refuse(f"{name}(...) is never given a function; write @ before it", site)

    def examine_selectors(self) -> None:
        """Call it as late as possible: a component's type may begin with any package's name."""
        selections, self._selections = self._selections, {}
        types = {node.type for node in tuple(self._run.nodes.values())} if selections else ()
        for (selection, site), is_rule in selections.items():
            absent = (s for s in selection if not any(selectors.selects(s, t, None) for t in types))
            faults = list(filter(None, map(why_impossible, absent)))
            if is_rule and len(faults) == len(selection):
                self.refuse(faults[0], site)
            else:
                for fault in faults:
                    self._run.report.warn(fault, site)
