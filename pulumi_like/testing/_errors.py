"""The exception with which a failed run fails its test."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterator
from types import TracebackType

from pulumi_like._monitor.results.stack import Stack
from pulumi_like._runtime.errors import RunError
from pulumi_like._runtime.site import OURS, STANDARD, owner_of

_SWITCH_ADVICE = (
    "The program uses an object that was made by the official `pulumi` package before this run. "
    "Set `pulumi_like = true` among pytest's options."
)


def first_error(stack: Stack) -> BaseException:
    """The program's own exception, with what the CLI would have said about it as notes."""
    error = stack.errors[0].exception
    if isinstance(error, SystemExit):  # which would end the test runner itself
        return RunError(stack.errors[0].message).with_traceback(_without_our_frames(error))
    error.args = tuple(stack._secrets.mask(a) if type(a) is str else a for a in error.args)
    if hasattr(error, "add_note"):
        for note in filter(None, _notes(stack, error)):
            error.add_note(note)
    return error.with_traceback(_without_our_frames(error))


def _notes(stack: Stack, error: BaseException) -> Iterator[str]:
    first, *others = (each.message.partition("\nTraceback")[0] for each in stack.errors)
    # The exception's class and text are shown just above its notes.
    place = first.removesuffix(f": {error}")
    yield re.sub(rf"(^|: )[\w.]*{re.escape(type(error).__name__)}$", "", place)
    yield from (f"Also: {other}" for other in others)
    if _met_an_official_object(error):
        yield _SWITCH_ADVICE
    made_up = sorted({call.token for call in stack.invokes if not call.mocked})
    if isinstance(error, ValueError | LookupError) and not isinstance(error, RunError):
        if tokens := ", ".join(made_up):
            yield f"Not mocked in `invokes`, and so answered with placeholders: {tokens}"
        yield from map(stack._secrets.mask, _placeholders_at(error, stack))


def _placeholders_at(error: BaseException, stack: Stack) -> Iterator[str]:
    """The mock to write for each made-up output that the failing code had in its hands."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    held = [value for frame in frames[-2:] for value in frame.f_locals.values()]
    texts = [text for each in held for text in (each if type(each) is list else [each])]
    for resource in stack.resources:
        for name, value in (*resource.outputs.items(), ("id", resource.id)):
            is_made_up = type(value) is str and value.startswith(f"{resource.name}-")
            if (
                is_made_up
                and name not in list(resource.inputs)
                and any(type(t) is str and t == value for t in texts)
            ):
                mock = f'outputs={{"{resource.name}": {{"{name}": ...}}}}'
                yield f"{value!r} is a placeholder. To give the real value, pass {mock}"


def _met_an_official_object(error: BaseException) -> bool:
    return any(
        type(value).__module__.partition(".")[0] == "pulumi"
        for frame, _ in traceback.walk_tb(error.__traceback__)
        if owner_of(frame.f_code.co_filename) == OURS
        for value in frame.f_locals.values()
    )


def _without_our_frames(error: BaseException) -> TracebackType | None:
    """pytest prints the source of every frame, which would bury the program's."""
    entries, entry = [], error.__traceback__
    while entry is not None:
        entries.append((entry, owner_of(entry.tb_frame.f_code.co_filename)))
        entry = entry.tb_next
    if not isinstance(error, RunError) and all(owner in (OURS, STANDARD) for _, owner in entries):
        return error.__traceback__  # the fault may be ours
    kept = None
    for each, owner in reversed(entries):
        if owner != OURS:
            kept = TracebackType(kept, each.tb_frame, each.tb_lasti, each.tb_lineno)
    return kept
