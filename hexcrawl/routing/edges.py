"""The graph's edges, as scalar functions of a few arrays.

A *node* is mode × cells + cell.
"""

import math
from typing import Any, NamedTuple

from hexcrawl.engine.ground import neighbour


class EdgeWeights(NamedTuple):
    """The price of every edge. The tables are numpy arrays, or memory views of them for speed in Python."""

    columns: int
    rows: int
    offsets: Any  # as `Grid.offsets`
    ground: Any  # [cell]
    sides: Any  # [cell, side]
    marks: Any  # [cell]
    half: Any  # [mode, ground, kind of side]
    crossing: Any  # [mode, kind of side]
    change: Any  # [mode, other mode]
    change_marks: Any  # [mode, other mode]: what a cell needs for that change
    leaving: float = 1.0  # how many times a step pays for the half hex that it leaves


def step_weight(w: EdgeWeights, mode: int, cell: Any, side: Any, other: Any) -> Any:
    """Return the weight of a step, or of arrays of them: half a hex, any ford, and half the next hex."""
    kind = w.sides[cell, side]
    left, entered = w.half[mode, w.ground[cell], kind], w.half[mode, w.ground[other], kind]
    return left * w.leaving + w.crossing[mode, kind] + entered * (2 - w.leaving)


def weight_between(w: EdgeWeights, mode: Any, cell: Any, side: Any, other: Any, backward: bool) -> Any:
    """Return the weight of the step across a cell's side or, backward, of the step in by that side."""
    if backward:
        return step_weight(w, mode, other, (side + 3) % 6, cell)
    return step_weight(w, mode, cell, side, other)


def change_weight(w: EdgeWeights, mode: int, cell: int, other_mode: int, backward: bool) -> float:
    """Return the weight of changing to another mode or, backward, from it; infinite if not in this cell."""
    needed = w.change_marks[other_mode, mode] if backward else w.change_marks[mode, other_mode]
    return w.change[mode, other_mode] if w.marks[cell] & needed == needed else math.inf


def edge(w: EdgeWeights, mode: int, cell: int, move: int, backward: bool) -> tuple[int, float]:
    """Return the node at the far end of a node's edge, and its weight.

    Moves 0 to 5 cross a side, and move 6 + m changes to mode m. Backward, the edge leads in.
    """
    cells = w.columns * w.rows
    if move >= 6:
        return (move - 6) * cells + cell, change_weight(w, mode, cell, move - 6, backward)
    other = neighbour(w.columns, w.rows, w.offsets, cell, move)
    if other < 0:
        return other, math.inf
    return mode * cells + other, weight_between(w, mode, cell, move, other, backward)
