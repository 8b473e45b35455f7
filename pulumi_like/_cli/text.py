"""What all commands share: the ways to end early, and text that is safe for a terminal."""

from __future__ import annotations


class CommandError(Exception):
    """Ends a command with its text and exit code 1."""


class Interrupted(Exception):
    """Ends a command as Ctrl-C does. A `KeyboardInterrupt` would upset the event loop."""


def printable(text: str, *, lines: bool = False) -> str:
    """`text` with escapes for what a terminal would act on. With `lines`, line breaks stay."""
    if text.isprintable():
        return text
    kept = "\n\t" if lines else ""
    return "".join(c if c.isprintable() or c in kept else ascii(c)[1:-1] for c in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: list[str], most: int = 8) -> str:
    return ", ".join(items[:most]) + f" and {len(items) - most} more" * (len(items) > most)
