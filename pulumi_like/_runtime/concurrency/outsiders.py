"""What might wake a run although the run cannot see it at work: signals, and unknown threads."""

from __future__ import annotations

import signal
import sys
import threading
from traceback import walk_stack

from pulumi_like._runtime.site import OURS, owner_of

_SIGNALS = tuple(signal.valid_signals() - {signal.SIGINT})


def _handlers() -> list[object]:
    return list(map(signal._signal.getsignal, _SIGNALS))  # type: ignore[attr-defined]


class Outsiders:
    """Create it on the scheduler's thread, before the program starts."""

    def __init__(self) -> None:
        self._handlers = _handlers()
        self._earlier_threads = set(threading.enumerate()) - {threading.current_thread()}

    def handle_a_signal(self) -> bool:
        """Whether the program has set a signal handler."""
        pairs = zip(_handlers(), self._handlers, strict=True)
        return any(callable(now) and now is not before for now, before in pairs)

    def have_a_thread(self) -> bool:
        """Whether a thread is alive that began before the run, or behind `threading`'s back."""
        if any(thread.is_alive() for thread in self._earlier_threads):
            return True
        known = {t.ident for t in threading.enumerate() if type(t) is not threading._DummyThread}
        known.add(threading.get_ident())
        frames = sys._current_frames()
        # The outermost frame tells where a thread began. The watchdog's began in this package.
        starts = (list(walk_stack(frames[ident]))[-1][0] for ident in frames.keys() - known)
        return any(owner_of(frame.f_code.co_filename) != OURS for frame in starts)
