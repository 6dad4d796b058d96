"""Freehand lines, held both as cells and as the points that were drawn. Lengths are in hex widths."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hexcrawl.formats.draft import Draft
from hexcrawl.grid import OFF_MAP, Grid

Points = NDArray[np.float64]

ENDS = (0, -1)
REACH = 0.3  # how far a hand may stop short of what it aims for, or run past it
_CROSS = 0.03  # lines that cross have points this near


@dataclass(eq=False)
class Stroke:
    """One unbroken piece of a line.

    Attributes:
        line: The index of its line in the draft.
        ink: Its drawn points, by the cell that they lie in.
        tips: The drawn points that lead to each end, outermost last. An end past the map's edge has none.
    """

    line: int
    cells: list[int]
    ink: dict[int, Points]
    tips: dict[int, Points]

    def towards(self, end: int) -> list[int]:
        """Return the cells in the order that leads to one of the ENDS."""
        return self.cells[:: 1 if end else -1]

    def set_towards(self, end: int, cells: list[int]) -> None:
        """Replace the cells with some that lead to one of the ENDS."""
        self.cells = cells[:: 1 if end else -1]


class Drawing:
    """Some strokes, to be looked up by where they lie."""

    def __init__(self, grid: Grid, strokes: Iterable[Stroke]) -> None:
        self.grid = grid
        self._by_cell: dict[int, list[Stroke]] = defaultdict(list)
        self.add(strokes)

    def add(self, strokes: Iterable[Stroke]) -> None:
        """Take in more strokes."""
        for stroke in strokes:
            for cell in stroke.ink:
                self._by_cell[cell].append(stroke)

    def near(self, cell: int) -> dict[Stroke, Points]:
        """Return the strokes drawn in or beside a cell, with their points there."""
        found = defaultdict(list)
        for other in around(self.grid, [cell]):
            for stroke in self._by_cell.get(other, ()):
                found[stroke].append(stroke.ink[other])
        return {stroke: np.concatenate(points) for stroke, points in found.items()}

    def gap(self, points: Points, cell: int) -> float:
        """Return how near any stroke comes to some points in or beside a cell."""
        return min((nearest_point(points, ink)[0] for ink in self.near(cell).values()), default=np.inf)

    def parts(self, start: Points, end: Points, cell: int) -> bool:
        """Tell whether a stroke passes between two points in or beside a cell."""
        return self.gap(np.linspace(start, end, 40), cell) < _CROSS

    def meetings(self, stroke: Stroke, end: int) -> Iterator[tuple[Stroke, Points]]:
        """Yield the other strokes that an end is drawn to, nearest first, each with its nearest point."""
        near = self.near(self._under_tip(stroke, end)) if end in stroke.tips else {}
        gaps = {it: nearest_point(stroke.tips[end][-1:], ink) for it, ink in near.items() if it is not stroke}
        for other, (gap, point) in sorted(gaps.items(), key=lambda item: item[1][0]):
            if gap <= REACH:
                yield other, point

    def extend(self, stroke: Stroke, end: int, point: Points) -> None:
        """Ink in the gap from a stroke's end to a point near it, so that no line slips through."""
        cell = self._under_tip(stroke, end)
        if cell in stroke.ink:
            gap = np.linspace(stroke.tips[end][-1], point, 10)
            stroke.ink[cell] = np.concatenate([stroke.ink[cell], gap])

    def _under_tip(self, stroke: Stroke, end: int) -> int:
        return int(self.grid.cells_at(*stroke.tips[end][-1]))


def strokes_of(draft: Draft, wanted: Callable[[str], bool]) -> list[Stroke]:
    """Return the pieces of a draft's freehand lines of some kinds."""
    grid, strokes = draft.grid, []
    for index, line in enumerate(draft.lines):
        if line.drawn is None or not wanted(line.kind):
            continue
        under = grid.cells_at(*line.drawn.T)
        order = np.argsort(under, kind="stable")
        inked, starts = np.unique(under[order], return_index=True)
        ink = dict(zip(inked.tolist(), map(_thinned, np.split(line.drawn[order], starts[1:])), strict=True))
        for number, run in enumerate(line.runs):
            cells = [grid.cell(hex_) for hex_ in run]
            tips = {}
            if number == 0 and under[0] != OFF_MAP:
                tips[0] = line.drawn[:8][::-1]
            if number == len(line.runs) - 1 and under[-1] != OFF_MAP:
                tips[-1] = line.drawn[-8:]
            own = {cell: ink[cell] for cell in around(grid, cells) if cell in ink}
            strokes.append(Stroke(index, cells, own, tips))
    return strokes


def _thinned(points: Points) -> Points:
    """Bound the points in one hex, however long a scribble it holds."""
    return points[:: 1 + len(points) // 200]


def around(grid: Grid, cells: Sequence[int]) -> list[int]:
    """Return some cells and their neighbours."""
    return sorted({*cells, *grid.neighbours(cells).ravel().tolist()} - {OFF_MAP})


def nearest_point(points: Points, others: Points) -> tuple[float, Points]:
    """Return the least distance from some points to others, and that one of the others."""
    gaps = np.linalg.norm(points[:, None] - others, axis=-1).min(axis=0)
    return float(gaps.min()), others[gaps.argmin()]


def by_distance(grid: Grid, cells: Iterable[int], point: Points) -> list[tuple[float, int]]:
    """Return each cell after its distance from a point, nearest first."""
    listing = list(cells)
    return sorted(zip(np.linalg.norm(grid.centres(listing) - point, axis=-1).tolist(), listing, strict=True))
