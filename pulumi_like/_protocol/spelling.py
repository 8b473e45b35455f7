"""Names: how they are written, and what a misspelt name was meant to be."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable


@functools.lru_cache(maxsize=4096)
def camel(name: str) -> str:
    """`content_type` as `contentType`. Where a provider SDK gives a wire name, use that instead."""
    first, *rest = name.split("_")
    return first + "".join(word[:1].upper() + word[1:] for word in rest)


def camel_between_words(name: str) -> str:
    """`camel`, for a key that may be no Python name: `__meta`, `from_` and `AWS_REGION` stay."""
    return re.sub(r"(?<=[A-Za-z0-9])_([a-z0-9])", lambda found: found[1].upper(), name)


def snake(name: str) -> str:
    """`HTTPListener` as `http_listener`. Anything but letters and digits separates words too."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name)
    return re.sub(r"\W+", "_", spaced).strip("_").lower()


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name that is most like `name`, if any is like it."""
    import difflib  # only needed on the way to an error

    return next(iter(difflib.get_close_matches(name, known, 1, likeness)), None)


def suggestion(name: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """The end of a sentence that offers the nearest known name, or nothing."""
    found = nearest(name, known, likeness)
    return f"; did you mean {found!r}?" if found else ""
