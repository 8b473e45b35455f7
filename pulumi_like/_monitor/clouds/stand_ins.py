"""Which stand-ins a run gets, and the record of those that it got."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pulumi_like._protocol.values import ENCRYPTED, unwrap
from pulumi_like._sdk.model.config import ConfigMissingError
from pulumi_like._sdk.running.settings import Settings

_MOST_ADVISED = 4
_OTHER_SETTINGS = {"1234567": "765432", "false": "true", "[]": '["x"]', "{}": '{"x":"x"}'}
#: For an encrypted setting whose type shows only when the program reads it.
OTHER_BY_TYPE = {"bool": "true", "int": "765432", "float": "765432", "JSON object": '{"x":"x"}'}


def encrypted_keys(settings: Settings, given: Collection[str]) -> list[str]:
    """The settings for which a placeholder stands in. `given` are the full keys of overrides."""
    return [
        key
        for key, text in settings.config.items()
        if key not in given and (key in settings.secret_keys or ENCRYPTED in text)
    ]


def other_setting(stand_in: str) -> str:
    return _OTHER_SETTINGS.get(stand_in) or stand_in.replace(ENCRYPTED, f"x-{ENCRYPTED}-x")


@dataclass(frozen=True)
class Variant:
    #: Whether resources get IDs and outputs although the run is a preview.
    assigns: bool = False
    #: Whether those differ from the usual ones.
    other_outputs: bool = False
    #: Whether the answers to lookups, reads and methods do.
    other_answers: bool = False


class StandIn(NamedTuple):
    """What was made up for one resource, function, stack or setting."""

    #: The table of mocks that has the real values, or "config".
    table: str
    key: str
    #: By field.
    values: Mapping[str, Any]
    #: The parts of the answer that are mocks, or that repeat the question.
    given: Mapping[str, Any] = {}

    def fields_in(self, value: object) -> list[str]:
        """Those whose text shows in a value."""
        texts = list(texts_in(value))
        plainest_last = sorted(self.values.items(), key=lambda each: type(each[1]) is str)
        fields = {part: name for name, each in plainest_last for part in texts_in(each)}
        found = [part for part in fields if any(part in text for text in texts)]
        return sorted({fields[part] for part in found if sum(part in each for each in found) == 1})

    def mock(self, fields: Sequence[str] = ()) -> str:
        """What to write, to have the real values of some fields."""
        if self.table == "config":
            return f"--config {self.key}=..."
        entries = "{" + ", ".join(f"{name}: ..." for name in fields) + "}" if fields else "..."
        return f"{self.table}: {{{json.dumps(self.key)}: {entries}}}"


def texts_in(value: Any) -> Iterator[str]:
    waiting = [unwrap(value)]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value
        elif isinstance(value, str) and value:
            yield value


@dataclass
class StandIns:
    #: For what somebody else decides: lookups, reads, methods and other stacks.
    foreign: list[StandIn] = field(default_factory=list)
    #: Hears of a call that has no mock at all, in the context of the code that made it.
    on_lookup: Callable[[StandIn], None] = lambda stand_in: None
    #: For the stack's own resources, by URN: the outputs that are inputs or mocks.
    given: dict[str, dict[str, object]] = field(default_factory=dict)
    #: In a test's run that had any of `foreign`, gives what is equal for runs of the same code.
    code: Callable[[], object] = lambda: None

    def mocks_for(self, text: str, exception: BaseException, or_all: bool) -> list[str]:
        """Those that may mend an error, the latest first. Searching `text` only shortens this."""
        found = [each.mock(fields) for each in self.foreign if (fields := each.fields_in(text))]
        if not found and isinstance(exception, KeyError):
            maps = ((s, [k for k, v in s.values.items() if type(v) is dict]) for s in self.foreign)
            found = [each.mock(fields) for each, fields in maps if fields]
        rest = [each.mock() for each in self.foreign if or_all or each.table == "stack_references"]
        return list(dict.fromkeys(reversed(found or rest)))[:_MOST_ADVISED]

    def advice(self, error: str, exception: BaseException) -> str:
        """What to add to an error that a stand-in may have caused."""
        if isinstance(exception, ConfigMissingError):
            return f"\nIf ESC supplies it, give it here with --config {exception.key}=..."
        mocks = self.mocks_for(error, exception, or_all=True)
        lead = "\nIf a made-up value caused this, write the real one in a file for --mocks:"
        return "\n  ".join([lead, *mocks]) if mocks else ""
