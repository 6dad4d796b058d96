"""Take roads and rivers apart into their steps, and put what is left together again."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import TypeVar

from hexcrawl.world.features import River, Road

Line = TypeVar("Line", bound=Road | River)
Step = tuple[int, int]
"""Two neighbouring cells, in a line's own order. A cell twice stands for all that is in that hex."""


def steps_of(cells: Sequence[int]) -> list[Step]:
    """Return the steps along some cells.

    >>> steps_of([1, 2, 3]), steps_of([7])
    ([(1, 2), (2, 3)], [(7, 7)])
    """
    return list(pairwise(cells)) or [(cell, cell) for cell in cells]


def pieces(line: Line, wanted: Callable[[Step], bool]) -> list[Line]:
    """Return the unbroken stretches of a line whose steps are wanted."""
    runs = (list(steps) for is_wanted, steps in groupby(steps_of(line.cells), wanted) if is_wanted)
    return [replace(line, cells=(run[0][0], *(to for at, to in run if to != at))) for run in runs]


def cut(lines: Iterable[Line], steps: Collection[Step]) -> tuple[Line, ...]:
    """Return lines without some steps, whichever way those run.

    >>> [road.cells for road in cut([Road((1, 2, 3, 4, 5))], [(3, 2)])]
    [(1, 2), (3, 4, 5)]
    """
    gone = {*steps, *((to, at) for at, to in steps)}
    touched = {cell for step in gone for cell in step}

    def stays(step: Step) -> bool:
        return gone.isdisjoint([step, (step[0], step[0]), (step[1], step[1])])

    return tuple(
        piece
        for line in lines
        for piece in ([line] if touched.isdisjoint(line.cells) else pieces(line, stays))
    )
