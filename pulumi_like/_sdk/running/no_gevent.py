"""Refuses gevent's stand-ins for threads, with which a run would hang.

gevent imports this module as a plugin, in any process, so it imports next to nothing.
"""

from __future__ import annotations

import sys
from typing import Any

from pulumi_like._runtime.errors import ProgramError

_ADVICE = (
    "gevent must not replace Python's threads, which the connection to the engine needs. "
    "Write gevent.monkey.patch_all(thread=False), or leave the call out."
)


def before_a_run() -> None:
    monkey = sys.modules.get("gevent.monkey")
    if monkey is not None and monkey.is_module_patched("threading"):
        raise ProgramError(_ADVICE)


def before_patching(event: Any) -> None:
    context = sys.modules.get(f"{__package__}.context")
    if event.module_name == "_thread" and context and context.RUN.get():
        raise ProgramError(_ADVICE)
