"""What the host and a worker say to each other, as lines of JSON on its standard input.

The host sends one job. The worker answers with any number of counts of resources, then one verdict.
Secrets thus appear in no file, argument or variable, and only a verdict makes a run a success.
The two sides may be different releases, so fields may be added but not removed or redefined. For
the same reason, the modules that the host starts by name, such as `_host.worker`, must not move.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import IO, Any, NamedTuple

from pulumi_like._sdk.running.settings import Settings

_TOO_OLD = "<the project's own pulumi-like is too old to run rules; upgrade it>"


def send(line: IO[bytes], data: bytes) -> None:
    """Write to an unbuffered file, which may take only a part at a time."""
    rest = memoryview(data)
    while rest:
        rest = rest[line.write(rest) :]


@dataclass(frozen=True, repr=False, eq=False)
class Assignment:
    settings: Settings
    #: The file to run as `__main__`, or `-m` and a module, which an older release fails to open.
    entry: str
    cwd: str
    #: Environment variables to set.
    variables: Mapping[str, str]
    #: What to run against. Each kind of worker has its own keys.
    target: Mapping[str, Any]
    args: Sequence[str] = ()
    extra_paths: Sequence[str] = ()
    #: Whether to wait for a debugger before the program starts.
    attach_debugger: bool = False
    #: The terminal device from which pdb may read, if there is one.
    terminal: str = ""
    #: The functions to run before the program, as `module:function` or `/path/file.py:function`.
    rules: Sequence[str] = ()

    def to_line(self) -> bytes:
        settings = {**vars(self.settings), "secret_keys": list(self.settings.secret_keys)}
        job = {**vars(self), "settings": settings}
        if self.rules:  # A release without rules would ignore them and run the program.
            job |= {"entry": _TOO_OLD, "entry_under_rules": self.entry}
        return json.dumps(job).encode() + b"\n"

    @classmethod
    def from_line(cls, line: bytes) -> Assignment:
        given = json.loads(line)
        job = _known(cls, given | {"entry": given.get("entry_under_rules", given["entry"])})
        settings = _known(Settings, job["settings"])
        settings["secret_keys"] = frozenset(settings["secret_keys"])
        return cls(**{**job, "settings": Settings(**settings)})


def _known(kind: type[Assignment | Settings], values: dict[str, Any]) -> dict[str, Any]:
    return {each.name: values[each.name] for each in fields(kind) if each.name in values}


class Verdict(NamedTuple):
    ok: bool
    #: Why the run failed, unless the program has already logged that.
    error: str = ""
    #: Whatever else this kind of worker has to say.
    report: Any = None
