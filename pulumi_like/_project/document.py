"""Reading a YAML or JSON file into plain data that remembers its lines, within limits."""

from __future__ import annotations

import base64
import codecs
import contextlib
import io
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

from pulumi_like._project import scalars
from pulumi_like._project.errors import ProjectError

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_DEPTH = 100
#: Both count an aliased value again wherever it is used.
MAX_VALUES = 250_000
MAX_CHARACTERS = 2 * MAX_FILE_BYTES

_TAG = "tag:yaml.org,2002:"
_RESOLVED_TAGS = {_TAG + name for name in ("int", "float", "bool", "null", "timestamp")}
_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[][{}]|[\w.+-]+')


class Table(dict[str, Any]):
    """A mapping from a file, which can say where each of its keys is."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.lines: dict[str, int] = {}
        #: On the top table only: values that do not mean what they seem to.
        self.notes: list[str] = []

    def error(self, key: str, cause: str) -> ProjectError:
        return ProjectError(self.path, cause, self.lines.get(key))

    def text(self, key: str) -> str:
        """The string under `key`, or an empty one."""
        value = self.get(key)
        if not isinstance(value, str | None):
            raise self.error(key, f"'{key}' must be a string; quote it if it looks like a number")
        return value or ""

    def table(self, key: str) -> Table:
        """The mapping under `key`, or an empty one."""
        value = self.get(key)
        if not isinstance(value, Table | None):
            raise self.error(key, f"'{key}' must be a mapping of names to values")
        return Table(self.path) if value is None else value


def read_document(path: Path, spell_moment: Callable[[scalars.Moment], str] | None = None) -> Table:
    """The first document of a file, which must be a mapping or empty.

    Unquoted dates stay as they are written, unless `spell_moment` says how to spell them.
    """
    text = _read_text(path)
    builder = _Builder(path, _events(text), spell_moment)
    try:
        top = builder.document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(path, text, error) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise ProjectError(path, f"not valid YAML: {error.reason}", line) from None
    top = Table(path) if top is None else top
    if not isinstance(top, Table):
        raise ProjectError(path, f"expected a mapping, as in `name: value`{_false_space(text)}", 1)
    top.notes = builder.notes
    return top


def _events(text: str) -> Iterator[Any]:
    """Not all JSON is YAML: the parser refuses an escaped emoji, a long key and some characters."""
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        # Only the C parser takes tabs where the CLI does.
        yield from yaml.parse(io.StringIO(text), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        return
    for number, line in enumerate(re.split(r"\r\n?|\n", text)):
        mark = yaml.Mark("", 0, number, 0, None, 0)
        for token in _JSON_TOKEN.findall(line):
            if token in "{[":
                start = yaml.MappingStartEvent if token == "{" else yaml.SequenceStartEvent
                yield start(None, None, True, mark)
            elif token in "}]":
                yield yaml.CollectionEndEvent(mark)
            elif token.startswith('"'):
                yield yaml.ScalarEvent(None, None, (True, True), json.loads(token), mark, style='"')
            else:
                plain = token.replace("NaN", ".nan").replace("Infinity", ".inf")
                yield yaml.ScalarEvent(None, None, (True, True), plain, mark)


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ProjectError(path, f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise ProjectError(path, f"is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise ProjectError(path, "is not UTF-8 text; save it as UTF-8", line) from None


def _syntax_error(path: Path, text: str, error: yaml.MarkedYAMLError) -> ProjectError:
    """PyYAML's own text would quote the line, which may hold a secret."""
    if path.suffix == ".json":
        with contextlib.suppress(RecursionError):
            try:
                json.loads(text)
            except json.JSONDecodeError as fault:
                cause = f"not valid JSON: {fault.msg}{_false_space(text)}"
                return ProjectError(path, cause, fault.lineno)
    mark, start = error.problem_mark, error.context_mark
    cause = f"not valid YAML: {error.problem}"
    if mark and start and start.line != mark.line:
        cause += f" ({error.context} that starts on line {start.line + 1})"
    if mark and text[mark.index : mark.index + 1] == "\t":
        cause += "; indent with spaces, not tabs"
    return ProjectError(path, cause + _false_space(text), mark.line + 1 if mark else None)


def _false_space(text: str) -> str:
    """Hint at an invisible non-ASCII space, the usual fault in text copied from a web page."""
    match = re.search(r"(:|^ *)\N{NO-BREAK SPACE}", text, re.MULTILINE)
    if match is None:
        return ""
    line = text.count("\n", 0, match.end()) + 1
    return f"; line {line} has a no-break space where a plain one belongs"


class _Builder:
    """Turns a parser's events into values, keeping count of how much they expand to."""

    def __init__(
        self,
        path: Path,
        events: Iterator[Any],
        spell_moment: Callable[[scalars.Moment], str] | None,
    ) -> None:
        self.notes: list[str] = []
        self._path = path
        self._events = events
        self._spell_moment = spell_moment
        #: Each anchor's value, with the values, characters and levels in it.
        self._anchors: dict[str, tuple[object, int, int, int]] = {}
        self._values = self._characters = self._deepest = 0

    def document(self) -> object:
        nodes = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        first = next(nodes, None)
        return None if first is None else self._node(first, 0)

    def _error(self, event: Any, cause: str) -> ProjectError:
        return ProjectError(self._path, cause, event.start_mark.line + 1)

    def _spend(self, event: object, values: int, characters: int, depth: int) -> None:
        self._values += values
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise self._error(event, f"values are nested more than {MAX_DEPTH} deep")
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            raise self._error(
                event,
                f"with its aliases expanded, the file passes the limit of {MAX_VALUES:,} values "
                f"or {MAX_CHARACTERS >> 20} MiB",
            )

    def _node(self, event: Any, depth: int) -> object:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(
                    event, "an alias names no finished anchor; quote text that starts with `*`"
                )
            value, values, characters, levels = self._anchors[event.anchor]
            self._spend(event, values, characters, depth + levels)
            return value
        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest = depth
        self._spend(event, 1, len(getattr(event, "value", "")), depth)
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._node(item, depth + 1) for item in self._members()]
        else:
            value = self._table(depth + 1)
        if event.anchor:
            size = self._values - values, self._characters - characters, self._deepest - depth
            self._anchors[event.anchor] = (value, *size)
        self._deepest = max(deepest, self._deepest)
        return value

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _table(self, depth: int) -> Table:
        table = Table(self._path)
        merged: list[Any] = []
        for event in self._members():
            key = self._node(event, depth)
            value = self._node(next(self._events), depth)
            if isinstance(key, dict | list):
                raise self._error(event, "a key must be a string; quote text that has `{` or `[`")
            key = scalars.to_text(key)
            if key == "<<" and not getattr(event, "style", ""):
                merged += value if isinstance(value, list) else [value]
                if not all(isinstance(source, Table) for source in merged):
                    raise self._error(event, "`<<` merges only mappings")
            elif key in table:
                raise self._error(event, f"{key!r} is already defined on line {table.lines[key]}")
            else:
                table[key], table.lines[key] = value, event.start_mark.line + 1
        for source in merged:
            for key in [key for key in source if key not in table]:
                table[key], table.lines[key] = source[key], source.lines[key]
        return table

    def _scalar(self, event: Any) -> str | int | float | None:
        text: str = event.value
        try:
            if event.tag == _TAG + "binary":
                return base64.b64decode(text).decode()
            if event.tag not in _RESOLVED_TAGS and (event.tag or event.style):
                return text
            value = scalars.resolve(text, self._spell_moment)
        except ValueError as error:
            raise self._error(event, str(error)) from None
        if not isinstance(value, bool | None) and (read := scalars.to_text(value)) != text:
            self.notes.append(
                f"{self._path.name}:{event.start_mark.line + 1}: the unquoted {text} is read as "
                f"{read}; quote it to keep it as it is"
            )
        return value
