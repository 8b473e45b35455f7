"""Keeping coverage.py's count right while user code runs in greenlets.

Its C tracer, the default before Python 3.14, mirrors the call stack to know which file a line is
in. A switch of greenlets puts that mirror out of step, unless the tracer keeps one for each
greenlet, as it does with the setting `concurrency = greenlet`. That cannot simply be turned on
halfway, because the mirror of the frames that are already running would be lost. So it is on
exactly while a greenlet other than the thread's main one runs.
"""

from __future__ import annotations

import sys
from typing import Any

import greenlet


def keep_coverage_in_step() -> None:
    """From now on, tell a coverage.py that traces this thread about each switch of greenlets."""
    if hasattr(sys.gettrace(), "concur_id_func") and greenlet.gettrace() is None:
        greenlet.settrace(_on_switch)


def _on_switch(_event: str, greenlets: tuple[greenlet.greenlet, greenlet.greenlet]) -> None:
    tracer: Any = sys.gettrace()
    _, target = greenlets
    if getattr(tracer, "concur_id_func", False) in (None, _current):  # not the user's own setting
        tracer.concur_id_func = None if target.parent is None else _current


def _current() -> greenlet.greenlet:
    return greenlet.getcurrent()
