"""Whole-map arithmetic for the generator. Every array here is flat, with one value a cell."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hexcrawl.world.grid import OFF_MAP, Grid

Field = NDArray[np.float32]
Mask = NDArray[np.bool_]
Cells = NDArray[np.int32]

UNREACHED = -1
_CELLS_AT_ONCE = 100_000


def neighbour_table(grid: Grid) -> Cells:
    """Return every cell's six neighbours. Past the edge of the map a cell is its own neighbour."""
    table = np.empty((grid.size, 6), dtype=np.int32)
    for start in range(0, grid.size, _CELLS_AT_ONCE):
        cells = np.arange(start, min(start + _CELLS_AT_ONCE, grid.size))
        beside = grid.neighbours(cells)
        table[cells] = np.where(beside == OFF_MAP, cells[:, None], beside)
    return table


def noise(grid: Grid, rng: np.random.Generator, wavelength: float, *, roughness: float = 0.5) -> Field:
    """Return smooth noise with mean 0 and deviation 1.

    Args:
        grid: The map's size.
        rng: The source of chance.
        wavelength: The width of the largest features, in hexes.
        roughness: The height of each finer, half as wide, layer against the one before.
    """
    total = np.zeros(grid.shape, dtype=np.float32)
    for octave in range(max(1, int(math.log2(wavelength)))):
        total += roughness**octave * _octave(grid, rng, wavelength / 2**octave)
    total -= total.mean()
    return total.ravel() / (total.std() or np.float32(1))


def _octave(grid: Grid, rng: np.random.Generator, wavelength: float) -> Field:
    """Return random values on a coarse lattice, blended along one axis and then the other."""
    values: Field = rng.random([int(length / wavelength) + 5 for length in grid.shape], dtype=np.float32)
    for length in grid.shape:
        position = np.arange(length) / wavelength + rng.random()
        knot = position.astype(np.intp)
        t = (position - knot).astype(np.float32)[:, None]
        # A cubic B-spline, since anything less smooth leaves the lattice showing in coasts.
        weights = ((1 - t) ** 3, 3 * t**3 - 6 * t**2 + 4, -3 * t**3 + 3 * t**2 + 3 * t + 1, t**3)
        blended = sum(weight / 6 * values[knot + index] for index, weight in enumerate(weights))
        values = np.ascontiguousarray(np.transpose(blended))
    return values


def rank(values: Field, among: Mask) -> Field:
    """Return roughly what share of the `among` cells has a lower value than each cell."""
    sample = np.sort(values[among][:: max(1, int(among.sum()) // 500)])
    return (np.searchsorted(sample, values) / len(sample)).astype(np.float32)


@dataclass(frozen=True)
class CheapestWays:
    """The cheapest way from every cell to the nearest of some sources.

    Attributes:
        cost: The way's total, or UNREACHED.
        towards: The next cell on the way. A source points to itself.
        source: Which source the way ends at, as an index, or UNREACHED.
        waves: The reached cells, grouped by cost, cheapest first.
    """

    cost: Cells
    towards: Cells
    source: Cells
    waves: list[Cells]

    def way_from(self, cell: int) -> list[int]:
        """Return the cells from one to its source, both included."""
        cells = [cell]
        while (onward := int(self.towards[cells[-1]])) != cells[-1]:
            cells.append(onward)
        return cells


def spread(around: Cells, sources: Cells, entry_cost: Cells) -> CheapestWays:
    """Run Dijkstra's search from many sources, a whole wave of equal cost at a time.

    Args:
        around: The `neighbour_table`.
        sources: Where the search starts.
        entry_cost: A small whole number for entering each cell; 0 closes it.
    """
    cost, towards, source = (np.full(len(around), UNREACHED, dtype=np.int32) for _ in range(3))
    cost[sources], towards[sources], source[sources] = 0, sources, np.arange(len(sources))
    free = (entry_cost > 0) & (cost == UNREACHED)
    waves, pending = [], sources
    while len(pending):
        pending_cost = cost[pending]
        lowest = pending_cost.min()
        wave = pending[pending_cost == lowest]
        beside = around[wave]
        origin, side = np.nonzero(free[beside])
        # A cell costs the same from every side, so the first wave to touch it is the cheapest.
        found, first = np.unique(beside[origin, side], return_index=True)
        free[found] = False
        cost[found] = lowest + entry_cost[found]
        towards[found] = wave[origin[first]]
        source[found] = source[towards[found]]
        waves.append(wave)
        pending = np.concatenate([pending[pending_cost != lowest], found])
    return CheapestWays(cost, towards, source, waves)


def cells_where(mask: Mask) -> Cells:
    """Return the cells at which a mask is true."""
    return np.flatnonzero(mask).astype(np.int32)
