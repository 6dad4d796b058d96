"""Every edge of the graph as arrays, some thousands of nodes at a time so that memory stays flat."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexcrawl.routing.edges import EdgeWeights, weight_between
from hexcrawl.world.grid import OFF_MAP

CELLS_IN_A_BLOCK = 8_192
_OPPOSITE = (np.arange(6) + 3) % 6


class EdgeBlock(NamedTuple):
    """What `edges.edge` gives for a run of nodes. The arrays are indexed [node, move]."""

    nodes: slice
    ends: NDArray[np.int64]
    weights: NDArray[np.float64]


def edge_blocks(w: EdgeWeights, *, backward: bool) -> Iterator[EdgeBlock]:
    """Yield the edges out of every node in order or, backward, those into it."""
    size, modes, rows_in_a_block = len(w.ground), len(w.half), max(1, CELLS_IN_A_BLOCK // w.columns)
    strides = _strides(w)
    for mode in range(modes):
        plain_half = np.append(w.half[mode, :, 0].take(w.ground), math.inf)  # the last is OFF_MAP's
        for row in range(0, w.rows, rows_in_a_block):
            rows = np.arange(row, min(row + rows_in_a_block, w.rows))
            cells = np.arange(row * w.columns, (rows[-1] + 1) * w.columns)
            ends = cells[:, None] + strides[rows % 2].reshape(-1, 6)
            ends[(ends < 0) | (ends >= size)] = OFF_MAP
            weights = _step_weights(w, mode, plain_half, cells, ends, backward)
            if modes > 1:
                ends = np.hstack([ends + mode * size, cells[:, None] + np.arange(modes) * size])
                weights = np.hstack([weights, _change_weights(w, mode, cells, backward)])
            yield EdgeBlock(slice(mode * size + cells[0], mode * size + cells[-1] + 1), ends, weights)


def _strides(w: EdgeWeights) -> NDArray[np.int64]:
    """Return the change of cell by [row % 2, column, side]. Past the left or right edge, it ends below 0."""
    columns = np.arange(w.columns)
    right, down = np.moveaxis(w.offsets[:, columns % 2], -1, 0)
    to_column = columns[:, None] + right
    return np.where((to_column >= 0) & (to_column < w.columns), down * w.columns + right, -len(w.ground))


def _step_weights(
    w: EdgeWeights,
    mode: int,
    plain_half: NDArray[np.float64],
    cells: NDArray[np.int64],
    others: NDArray[np.int64],
    backward: bool,
) -> NDArray[np.float64]:
    """Price every step as if its side had nothing on it, and then the few that have something."""
    near, far = plain_half[cells, None], plain_half.take(others)
    leaving, entering = (far, near) if backward else (near, far)
    if w.leaving != 1:
        leaving, entering = leaving * w.leaving, entering * (2 - w.leaving)
    weights: NDArray[np.float64] = leaving + w.crossing[mode, 0] + entering
    kinds = w.sides.take(others * 6 + _OPPOSITE) if backward else w.sides[cells]
    index, side = np.divmod(np.flatnonzero((kinds != 0) & (others != OFF_MAP)), 6)
    weights[index, side] = weight_between(w, mode, cells[index], side, others[index, side], backward)
    return weights


def _change_weights(
    w: EdgeWeights, mode: int, cells: NDArray[np.int64], backward: bool
) -> NDArray[np.float64]:
    needed = w.change_marks[:, mode] if backward else w.change_marks[mode]
    return np.where(w.marks[cells, None] & needed == needed, w.change[mode], math.inf)
