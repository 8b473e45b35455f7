"""Says who waits on what, by following the `waiting_on` links between cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.site import NOWHERE, Site, describe

_MOST_LINES = 12
_MOST_CHAINS = 200


def report(waiting: list[Cell], advice: str = "") -> tuple[str, Site]:
    """The message for a stall among these cells, and the line to start it with."""
    if cycle := named(find_cycle(waiting)):
        entries = [*cycle, (cycle[0][0], NOWHERE)]
        headline = "these wait for each other in a cycle, so none can finish"
        advice = "Remove one of these dependencies."
    else:
        chains = (named(chain_from(cell)) for cell in waiting[:_MOST_CHAINS])
        entries = max(chains, key=len, default=[]) or [("the program", NOWHERE)]
        headline = "nothing can make progress"
        advice = advice or "Nothing that is still running can complete the last of these."
    site = next((site for _, site in entries if site[0]), NOWHERE)
    return f"{headline}:\n{render(entries)}\n{advice}", site


def find_cycle(waiting: Iterable[Cell]) -> list[Cell]:
    """Cells that each wait on the next, the last on the first. Empty if there are none."""
    finished: set[Cell] = set()
    for start in waiting:
        path: dict[Cell, int] = {}
        cell: Cell | None = start
        while cell is not None and not cell.done and cell not in finished:
            if cell in path:
                return list(path)[path[cell] :]
            path[cell] = len(path)
            cell = cell.waiting_on
        finished.update(path)
    return []


def ends_of(waiting: Iterable[Cell]) -> list[Cell]:
    """The cells at the ends of the chains that start at `waiting`. A cycle has none."""
    cells = reached_from(waiting, lambda _: [])
    return [cell for cell in cells if cell.waiting_on is None or cell.waiting_on.done]


def last_named(waiting: Iterable[Cell]) -> list[tuple[str, Site]]:
    """The last description in each chain: what is really being waited for."""
    last = []
    for cell in waiting:
        ahead = cell.waiting_on
        if ahead is None or (ahead.waiting_on is None and not ahead.describe()[0]):
            last.append(cell)
        elif ahead.waiting_on is None:
            last.append(ahead)
    return named(dict.fromkeys(last))


def chain_from(start: Cell, link: Callable[[Cell], None] | None = None) -> list[Cell]:
    """`start` and all that it waits on in turn. `link` brings a cell's `waiting_on` up to date."""
    chain: dict[Cell, None] = {}
    cell: Cell | None = start
    while cell is not None and not cell.done and cell not in chain:
        chain[cell] = None
        if link is not None:
            link(cell)
        cell = cell.waiting_on
    return list(chain)


def reached_from(starts: Iterable[Cell], others_of: Callable[[Cell], list[Cell]]) -> set[Cell]:
    """These cells and all that they wait on, by `waiting_on` and by `others_of`."""
    reached, waiting = set(), list(starts)
    while waiting:
        cell = waiting.pop()
        if not cell.done and cell not in reached:
            reached.add(cell)
            waiting += others_of(cell) + ([cell.waiting_on] if cell.waiting_on else [])
    return reached


def named(cells: Iterable[Cell]) -> list[tuple[str, Site]]:
    """The descriptions of the cells that mean something to the user."""
    return [entry for entry in (cell.describe() for cell in cells) if entry[0]]


def entry(label: str, site: Site) -> str:
    return f"{label} ({describe(site)})" if site[0] else label


def render(entries: list[tuple[str, Site]]) -> str:
    lines = [entry(*each) for each in entries]
    if len(lines) > _MOST_LINES:
        half = _MOST_LINES // 2
        lines[half:-half] = [f"... {len(lines) - 2 * half} more ..."]
    return "  " + "\n  waits for ".join(lines)
