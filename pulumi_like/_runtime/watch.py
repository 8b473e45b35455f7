"""Decides, each time the loop is about to sleep, whether a run is busy, finished or stalled."""

from __future__ import annotations

import asyncio
import time
from typing import TYPE_CHECKING

from pulumi_like._runtime import stall
from pulumi_like._runtime.cell import Cell
from pulumi_like._runtime.errors import ProgramError, StallError
from pulumi_like._runtime.site import NOWHERE, Site
from pulumi_like._runtime.threads import POLL_SECONDS

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

#: How long a background task may go on once nothing else is left and it declares nothing.
GRACE_SECONDS = 30.0
#: The first note of what is awaited comes after this much silence; the wait doubles each time.
NOTE_SECONDS = 30.0
# While something else is going on, a cycle is looked for only after this much silence.
_CYCLE_SECONDS = 1.0
_NO_HURRY = 1.0


class Watch:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._waiters: list[asyncio.Future[None]] = []
        self._progress = -1
        self._quiet_since = 0.0
        self._next_note = NOTE_SECONDS
        self._next_cycle_search = _CYCLE_SECONDS
        self._declared = -1
        self._lingering_since = 0.0

    async def settled(self) -> None:
        """Return when the run has nothing left to do, or has failed."""
        if not self._run.halted:
            self._waiters.append(self._run.scheduler.loop.create_future())
            await self._waiters[-1]

    def release(self) -> float:
        waiters, self._waiters = self._waiters, []
        for waiter in waiters:
            if not waiter.done():
                waiter.set_result(None)
        return 0

    def on_idle(self) -> float:
        """Returns how long the loop may sleep before asking again."""
        run = self._run
        if run.halted:
            return self.release() if self._waiters else _NO_HURRY
        if run.threads.give_turn():
            return 0
        if not (self._waiters or run.pending or run.threads.blocked):
            return _NO_HURRY
        if run.unclaimed and not run.may_recover():
            run.report_unclaimed()
            return 0
        # Threads are looked at before the loop's sockets: one that has ended has by then written
        # whatever wake-up it had to give.
        threads = run.threads.running() if run.threads.live else []
        if run.calls.engine_is_working() or run.callbacks.starting():
            return self._keep_waiting()
        if run.scheduler.loop.has_events():
            return 0
        if run.problems:
            run.halt()
            return 0
        if run.pending or run.threads.blocked:
            if threads or run.background.may_wake():
                return self._keep_waiting()
            return self._report_stall()
        if any(not work.daemon for work in threads):
            return self._keep_waiting()
        lingering = run.background.unfinished()
        lingering += [(work.label, work.site) for work in threads if work.declares]
        if lingering:
            if threads or run.background.may_wake():
                return self._linger(lingering)
            return self._report_stall()
        run.report_unclaimed()
        return self.release()

    def _keep_waiting(self) -> float:
        run, now = self._run, time.monotonic()
        self._declared = -1
        if run.progress != self._progress:
            self._progress, self._quiet_since = run.progress, now
            self._next_note, self._next_cycle_search = NOTE_SECONDS, _CYCLE_SECONDS
        silence = now - self._quiet_since
        if silence >= self._next_cycle_search:
            self._next_cycle_search = float("inf")
            run.calls.link_holders()
            if stall.find_cycle(self._waiting()):
                return self._report_stall()
        if silence >= self._next_note:
            self._next_note *= 2
            note = f"Still waiting, after {silence:.0f} s, for {self._awaited()}"
            run.log("INFO", note, ephemeral=True)
        return POLL_SECONDS if run.threads.live else min(_NO_HURRY, NOTE_SECONDS)

    def _linger(self, lingering: list[tuple[str, Site]]) -> float:
        run, now = self._run, time.monotonic()
        if len(run.nodes) != self._declared:
            self._declared, self._lingering_since = len(run.nodes), now
        if now - self._lingering_since < GRACE_SECONDS:
            return POLL_SECONDS if run.threads.live else min(_NO_HURRY, GRACE_SECONDS)
        label, site = lingering[0]
        message = (
            f"{label} is still running {GRACE_SECONDS:g} s after everything else finished, and "
            "could yet declare resources. Await it or stop it before the program ends."
        )
        run.fail(ProgramError(message), site=site)
        run.halt()
        return 0

    def _waiting(self) -> list[Cell]:
        run = self._run
        blocked = [cell for cell, _ in tuple(run.threads.blocked.values())]
        return [*tuple(run.pending), *run.background.tasks.values(), *blocked]

    def _awaited(self) -> str:
        """What is at the end of each chain of waits."""
        entries = [(work.label, work.site) for work in self._run.threads.running()]
        for cell in self._waiting():
            ahead = cell.waiting_on
            if ahead is None or (ahead.waiting_on is None and not ahead.describe()[0]):
                entries += stall.named([cell])
        names = list(dict.fromkeys(stall.entry(*entry) for entry in entries)) or ["the engine"]
        return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")

    def _report_stall(self) -> float:
        run = self._run
        # An exception that nobody saw is the likelier cause, and the more useful one to hear of.
        run.report_unclaimed()
        if not run.problems:
            waiting = self._waiting()
            if cycle := stall.named(stall.find_cycle(waiting)):
                entries = [*cycle, (cycle[0][0], NOWHERE)]
                headline = "these wait for each other in a cycle, so none can finish"
                advice = "Remove one of these dependencies."
            else:
                chains = (stall.named(stall.chain_from(cell)) for cell in waiting[:200])
                entries = max(chains, key=len, default=[]) or [("the program", NOWHERE)]
                headline = "nothing can make progress"
                advice = "Nothing that is still running can complete the last of these."
            message = f"{headline}:\n{stall.render(entries)}\n{advice}"
            run.fail(StallError(message), site=entries[0][1])
        run.halt()
        return 0
