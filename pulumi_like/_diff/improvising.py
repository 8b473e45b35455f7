"""Answers a run's questions with stand-ins, and keeps the record of them. See `origins`."""

from __future__ import annotations

import json
import os
import re
import traceback
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from greenlet import getcurrent

from pulumi_like._diff.made_up import Anything, Lookup, OpenMap, Traced
from pulumi_like._diff.origins import APPLY, SETTING, Question, Questions, digest, text_of
from pulumi_like._monitor.clouds.lifelike import number_for
from pulumi_like._monitor.clouds.placeholders import function_name
from pulumi_like._monitor.clouds.stand_ins import StandIn, StandIns
from pulumi_like._project.sealed import Sealed
from pulumi_like._protocol.urn import STACK_REFERENCE
from pulumi_like._protocol.values import ENCRYPTED
from pulumi_like._runtime.errors import RunError
from pulumi_like._runtime.problems import raised_at
from pulumi_like._runtime.site import NOWHERE, USERS, Site, caller, owner_of
from pulumi_like._sdk.model.decorators import is_output_type
from pulumi_like._sdk.running.settings import Settings

_DEEPEST = 12
_CIPHERTEXT = re.compile(rf"{ENCRYPTED}-(\w+)")


@dataclass(frozen=True, repr=False)
class Plan:
    """Which stand-ins a run is to get."""

    sealed: Sealed = field(default_factory=Sealed)
    #: Whether BASE runs too. A file does not say where its values came from.
    is_paired: bool = True
    is_probe: bool = False
    is_long: bool = False
    #: On the new side, the old side's. In a probe, other questions get shorter lists and False.
    asked: Questions | None = None
    #: The mocked answers that a probe varies.
    contested: Collection[str] = ()
    #: Folders of the copy, each with what it is in the working tree.
    moves: Collection[tuple[str, str]] = ()

    def as_here(self, text: Any) -> Any:
        for old, new in self.moves if type(text) is str else ():
            text = text.replace(old, new)
        return text


class Improviser:
    """A run's `Improviser`, as the SDK knows it."""

    def __init__(self, plan: Plan, settings: Settings) -> None:
        self.plan, self._settings = plan, settings
        self.stand_ins = StandIns()
        self.questions: dict[str, Question] = {}
        #: The errors that stand-ins may have caused, by line, each with the apply's argument.
        self.failures: dict[str, tuple[Exception, str]] = {}
        self._ranks: Counter[str] = Counter()
        self.maps: dict[str, Lookup] = {}

    def source(self, site: Site) -> str:
        root = self._settings.root_directory + os.sep
        path = site[0].removeprefix(root).replace(os.sep, "/")
        return f"{path}:{site[1]}" if site[0] else ""

    def ask(
        self,
        kind: str,
        name: str,
        what: object,
        source: str,
        mock: Mapping[str, object] | None = None,
        is_blank: bool = False,
    ) -> Traced:
        """Record a question, and return what makes the stand-ins for its answer."""
        plan, origin = self.plan, digest(kind, self.plan.as_here(text_of(what)))
        answer = kind if mock is None else digest(kind, mock)
        known = self.questions.get(origin) or (plan.asked or {}).get(origin)
        rank = known.rank if known else self._ranks[answer]
        self._ranks[answer] += known is None
        question = Question(kind, name, source, answer, mock is not None, is_blank, rank)
        self.questions.setdefault(origin, question)
        is_known = plan.asked is None or origin in plan.asked
        return Traced(
            lambda *_: None,
            fills_optional=mock is None,
            stem=f"{function_name(kind)}-{origin}",
            is_other=plan.is_probe,
            is_long=plan.is_long,
            rank=rank if is_known else None,
            varied=mock or () if is_known and answer in plan.contested else (),
            maps=self.maps,
        )

    # Settings

    def setting(self, key: str, kind: str, text: str | None, is_required: bool) -> Any:
        sealed, source = self.plan.sealed, self.source(caller())
        if text is None:
            return self._from_esc(key, kind, is_required, source) if sealed.environment else None
        for each in sealed.origins.get(key, ()):
            self.ask(SETTING, key, each, source, is_blank=each not in text)
        if key not in sealed.origins:
            return None

        def made_up(found: re.Match[str], kind: str = "string") -> Any:
            return _typed(self.ask(SETTING, key, found[1], source), key, kind, least=10**6)

        if whole := _CIPHERTEXT.fullmatch(text):
            return made_up(whole, kind)
        text = _CIPHERTEXT.sub(made_up, text)
        return json.loads(text) if kind == "JSON object" else text if kind == "string" else None

    def _from_esc(self, key: str, kind: str, is_required: bool, source: str) -> Any:
        """A setting that may be absent is so in the usual run. Provider SDKs read many such."""
        if not is_required and not key.startswith(f"{self._settings.project}:"):
            return None
        maker = self.ask(SETTING, key, [key], source)
        if not is_required and not maker.is_other:
            return None
        self.stand_ins.foreign.append(StandIn("config", key, {}))
        return _typed(maker, key, kind, least=0)

    # Maps

    def outputs_of(self, stack: str, source: str) -> dict[str, object]:
        """What stands for the outputs of a stack that has no mock."""

        def output(key: str) -> Anything:
            maker = self.ask(STACK_REFERENCE, f"{stack}: {key}", [stack, key], source)
            return Anything.of(maker, f"{stack.replace('/', '-')}-output", key)

        self.maps[only := f"outputs-of-{stack}"] = output
        return {only: only}

    def opened(self, entries: dict[str, Any]) -> dict[str, Any]:
        lookup = self.maps.get(next(iter(entries))) if len(entries) == 1 else None
        return OpenMap(entries, lookup) if lookup else entries

    # Failures

    @property
    def has_made_up(self) -> bool:
        """Whether anything was, apart from the outputs of the stack's own resources."""
        return not all(each.is_mocked for each in self.questions.values())

    def instead(self, error: Exception, function: object, value: object, is_output: bool) -> Any:
        """The origin of its result is the code that failed, with all the data that it had."""
        kind = f"{APPLY} {getattr(function, '__qualname__', '')} {type(error).__name__}"
        job = getattr(getcurrent(), "work", None)
        plan, site = self.plan, raised_at(error) or getattr(job, "site", NOWHERE)
        is_new = plan.asked is not None and all(each.kind != kind for each in plan.asked.values())
        if isinstance(error, RunError | NameError | ImportError) or (is_new and not plan.is_probe):
            return None
        if not plan.is_paired or not (is_output or self.has_made_up):
            return None
        frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
        states = [_state(each) for each in frames if owner_of(each.f_code.co_filename) == USERS]
        cells: Any = getattr(function, "__closure__", None) or ()  # which hold the key of an index
        with suppress(ValueError):  # of an empty cell
            states.append([_data(each.cell_contents) for each in cells])
        source = self.source(site)
        self.failures[source] = error, text_of(_data(value))
        maker = self.ask(kind, source, [_data(value), states], source, is_blank=True)
        return Anything.of(maker, f"{APPLY}-{maker.stem.rpartition('-')[2]}", "result")


def _typed(maker: Traced, key: str, kind: str, least: int) -> Any:
    """`least` keeps a secret number from being masked wherever two digits occur."""
    name = key.rpartition(":")[2]
    if kind == "bool":
        return maker.truth
    if kind in ("int", "float"):
        return maker.number(maker.stem) + least + (least and number_for(maker.stem) % least)
    text = maker.text(maker.stem, ENCRYPTED if least else name)
    return text if kind == "string" else Anything.of(maker, maker.stem, "value")


def _state(frame: FrameType) -> list[object]:
    code = frame.f_code
    named = {name: frame.f_globals.get(name) for name in code.co_names}
    return [_data(code), *map(_data, (named | dict(frame.f_locals)).values())]


def _data(value: Any, depth: int = 0) -> Any:
    """A value, with typed results and code taken apart."""
    if isinstance(value, CodeType):
        value = [value.co_code, value.co_names, value.co_consts]
    elif is_output_type(type(value)):
        value = vars(value) | (value if isinstance(value, dict) else {})
    if isinstance(value, dict):
        value = list(value.items())
    is_open = isinstance(value, list | tuple) and depth < _DEEPEST
    return [_data(item, depth + 1) for item in value] if is_open else value
