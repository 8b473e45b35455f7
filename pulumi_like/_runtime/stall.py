"""Says who waits on what, by following the `waiting_on` links between cells."""

from __future__ import annotations

from collections.abc import Iterable

from pulumi_like._runtime.cell import Cell
from pulumi_like._runtime.site import Site, describe

_MOST_LINES = 12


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


def chain_from(start: Cell) -> list[Cell]:
    """`start` and all that it waits on in turn."""
    chain: dict[Cell, None] = {}
    cell: Cell | None = start
    while cell is not None and not cell.done and cell not in chain:
        chain[cell] = None
        cell = cell.waiting_on
    return list(chain)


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
