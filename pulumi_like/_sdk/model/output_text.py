"""An Output that was turned into text: the text can be shown, and never deployed.

The text is a marker that cannot be encoded, so a hash, base64 or a file of it fails the run at
that line. A run that has made one also searches all that it sends for what is left of it. Other
runs pay nothing.
"""

from __future__ import annotations

import codecs
import contextlib
import functools
import io
import json.encoder
import logging
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from pulumi_like import _system
from pulumi_like._protocol.marker import PIECE, marker, readable
from pulumi_like._protocol.values import Archive, Asset, AssetArchive, OutputValue, Secret
from pulumi_like._runtime.connection import users
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import STANDARD, USERS, Site, caller, describe, owner_of, site_from
from pulumi_like._sdk.model.decorators import is_input_type, stored_fields
from pulumi_like._sdk.running.context import RUN, find_runtime
from pulumi_like._sdk.running.runtime import Runtime

#: How the text begins where it is readable: in a log, and outside a run.
STRINGIFIED = "<Output, not its value"
ADVICE = "use Output.format(), +, lift() or .apply() to build text from an Output"

_SHOWN = "pulumi_like.readable"
_MOST_SITES = 3
_LONG = 128

Keys = tuple[object, ...]


def users_line(frame: FrameType) -> Site:
    """`site_from`, past code in no module: a compiled template's lines are not its source's."""
    while "__name__" not in frame.f_globals and frame.f_back is not None:
        frame = frame.f_back
    return site_from(frame)


def text_for(frame: FrameType, warn: bool) -> str:
    """What `str` and `repr` give for an Output to the code in `frame`."""
    site = users_line(frame)
    if warn and os.environ.get("PULUMI_ERROR_OUTPUT_STRING", "").lower() in ("1", "true"):
        raise TypeError(f"an Output cannot be turned into text; {ADVICE}")
    run, label = find_runtime(), f"{STRINGIFIED[1:]}, at {describe(site)}"
    if run is not None and warn:
        run.report.warn(f"an Output was turned into text without its value; {ADVICE}", site)
    if run is not None and run.settings.lenient:  # no input is refused for this one
        return "<Output[T] as text>"
    if run is None or _is_logging():
        return f"<{label}>"
    _watch_encoding()
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):  # a program may have put in its own
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            with contextlib.suppress(ValueError):  # closed
                # Not a file that the program redirects them to, which it might then deploy.
                if isinstance(stream.buffer, io.BytesIO) or stream.fileno() in (1, 2):
                    stream.reconfigure(errors=_SHOWN)
    run.output_texts[site] = None
    return marker(label)


def complaint(text: str = "") -> str:
    """The end of a sentence about something that holds `text`, with the line that made it."""
    origin, closed, _ = readable(text).partition(f"{STRINGIFIED}, at ")[2].partition(">")
    if not closed:
        run = find_runtime()
        sites = list(run.output_texts)[-_MOST_SITES:] if run else []
        origin = " or ".join(map(describe, sites))
    return f"holds an Output turned into text{f', at {origin}' if origin else ''}; {ADVICE}"


def find(value: object, run: Runtime | None) -> tuple[Keys, str] | None:
    """The way to a part of a value that holds what is left of an Output's text, and a complaint."""
    if run is None or not run.output_texts:
        return ((), complaint(value)) if isinstance(value, str) and STRINGIFIED in value else None
    from pulumi_like._protocol import traces  # slow to import, and seldom needed

    texts = list(_texts_in(value))
    # One search clears all the short texts. A long one may be an archive, which must stand alone.
    among_short = traces.in_text("\n".join(text for _, text, _ in texts if len(text) < _LONG))
    for keys, text, is_path in texts:
        if STRINGIFIED in text or ((among_short or len(text) >= _LONG) and traces.in_text(text)):
            return keys, complaint(text)
        if is_path and traces.in_files(text):
            return keys, f"has a file that {complaint()}"
    return None


def _texts_in(value: object) -> Iterator[tuple[Keys, str, bool]]:
    waiting: list[tuple[Keys, object]] = [((), value)]
    seen: dict[int, object] = {}
    while waiting:
        keys, value = waiting.pop()
        if id(value) in seen:
            continue
        seen[id(value)] = value
        if isinstance(value, str):
            yield keys, value, False
        elif isinstance(value, dict) or is_input_type(type(value)):
            for key, item in stored_fields(value).items():
                waiting += [((*keys, key), item), (keys, key)]
        elif isinstance(value, list | tuple):
            waiting += [((*keys, index), item) for index, item in enumerate(value)]
        elif isinstance(value, Secret | OutputValue):
            waiting.append((keys, value.value))
        elif isinstance(value, AssetArchive):
            waiting.append((keys, dict(value.assets)))
        elif isinstance(value, Asset | Archive):
            path, uri = getattr(value, "path", ""), getattr(value, "uri", "")
            path = _system.path_of(uri) if uri.startswith("file://") else path
            yield keys, path or uri or getattr(value, "text", ""), bool(path)


def _is_logging() -> bool:
    frames = traceback.walk_stack(sys._getframe())
    return any(frame.f_globals is vars(logging) for frame, _ in frames)


@functools.cache
def _watch_encoding() -> None:
    """From the first marker on. Text without a marker is treated as before."""
    escape, make_record = json.encoder.encode_basestring_ascii, logging.getLogRecordFactory()

    def escape_for_json(text: str) -> str:
        """Escaped, a marker could be hashed. Libraries, such as a debugger, still get it so."""
        if not PIECE.search(text):
            return escape(text)
        frames = traceback.walk_stack(sys._getframe(1))
        owners = (owner_of(frame.f_code.co_filename) for frame, _ in frames)
        if next((owner for owner in owners if owner != STANDARD), None) == USERS:
            parts = (each if PIECE.match(each) else escape(each)[1:-1] for each in text)
            return f'"{"".join(parts)}"'
        return escape(text)

    def make_readable_record(*arguments: Any, **keywords: Any) -> logging.LogRecord:
        record = make_record(*arguments, **keywords)
        if type(record.msg) is str:
            record.msg = readable(record.msg)
        if type(record.args) is tuple:
            record.args = tuple(readable(a) if type(a) is str else a for a in record.args)
        return record

    vars(json.encoder)["encode_basestring_ascii"] = escape_for_json
    logging.setLogRecordFactory(make_readable_record)
    codecs.register_error(_SHOWN, functools.partial(_show, codecs.lookup_error("surrogateescape")))
    codecs.register_error("strict", _refuse)


def _show(otherwise: Callable[[Any], Any], error: UnicodeError) -> Any:
    if isinstance(error, UnicodeEncodeError) and (piece := PIECE.match(error.object, error.start)):
        return readable(piece[0]), piece.end()
    return otherwise(error)


def _refuse(error: UnicodeError) -> Any:
    """Fail the run first, since the program may catch the error and deploy something else."""
    if isinstance(error, UnicodeEncodeError) and PIECE.match(error.object, error.start):
        run, site = users(RUN), caller()
        if run is None and owner_of(site[0]) == USERS and site[0]:
            run = find_runtime()
        if run is not None and not (run.report.closed or run.settings.lenient or _is_logging()):
            refusal = ProgramError(f"this encodes or writes text that {complaint(error.object)}")
            run.report.fail(refusal, site=site)
            raise refusal
    return _show(codecs.strict_errors, error)
