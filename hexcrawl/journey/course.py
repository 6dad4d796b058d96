"""A planned way, in the form that the march follows."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hexcrawl.expedition.costs import Costs
from hexcrawl.march.start import departure, resumed, roll_for
from hexcrawl.march.state import CHANGE_MODE, Course, State, Stop
from hexcrawl.routing.field import Field
from hexcrawl.routing.search import Legs, Planner
from hexcrawl.routing.steps import step_weight

_CELLS_AT_A_TIME = 100_000


@dataclass(frozen=True, eq=False)
class Plan:
    """The legs that a search found, with the fields that lead a strayed party back.

    Attributes:
        origin: The state of a journey already under way, or None for a fresh start.
        ordered_pace: The pace that the party of that journey was told to keep.
    """

    planner: Planner
    stops: Sequence[Stop]
    fields: Sequence[Field]
    legs: Legs
    origin: State | None
    ordered_pace: str | None = None

    @property
    def costs(self) -> Costs:
        """The tables that the plan was made with."""
        return self.planner.costs

    @cached_property
    def nodes(self) -> list[tuple[int, int]]:
        """Each (mode, cell) from start to goal. A change of mode repeats its cell."""
        joined = [self.legs[0][0], *(node for leg in self.legs for node in leg[1:])]
        return [divmod(node, self.planner.grid.size) for node in joined]

    def start(self, lucks: Collection[str] = ()) -> State:
        """Return the state in which a journey by this plan begins."""
        if self.origin:
            s = resumed(self.costs, self.origin, lucks, same_pace=self.costs.setup.pace == self.ordered_pace)
        else:
            mode, cell = self.nodes[0]
            s = departure(self.costs, cell, mode)
            roll_for(self.costs, s, lucks)
        s.leg, s.target = 0, self.stops[0].cell
        return s

    def course(self, lucks: Collection[str] = ()) -> Course:
        """Return the moves to make; from every hex, if that luck can put the party off its way."""
        return self._from_anywhere if {"lost", "fords"} & set(lucks) else self._along_the_way

    @cached_property
    def _along_the_way(self) -> Course:
        return self._with_legs(np.zeros((len(self.legs), len(self.planner.choice)), dtype=np.int8))

    @cached_property
    def _from_anywhere(self) -> Course:
        return self._with_legs(np.array([_best_moves(self.planner, field) for field in self.fields]))

    def _with_legs(self, onward: NDArray[np.int8]) -> Course:
        grid = self.planner.grid
        for moves, leg in zip(onward, self.legs, strict=True):
            for node, following in pairwise(leg):
                side = grid.side_between(node % grid.size, following % grid.size)
                moves[node] = 1 + (CHANGE_MODE + following // grid.size if side is None else side)
        return Course(list(self.stops), onward)


def _best_moves(planner: Planner, field: Field) -> NDArray[np.int8]:
    """Return 1 + the move that goes downhill on a field from each node, or 0 where there is none."""
    w, grid, modes = planner.choice.arrays, planner.grid, planner.choice.modes
    by_mode, best = field.reshape(modes, -1), np.zeros((modes, grid.size), dtype=np.int8)
    for first in range(0, grid.size, _CELLS_AT_A_TIME):
        cells = np.arange(first, min(first + _CELLS_AT_A_TIME, grid.size))
        others = grid.neighbours(cells)
        for mode in range(modes):
            steps = step_weight(w, mode, cells[:, None], np.arange(6), others) + by_mode[mode, others]
            can_change = w.marks[cells, None] & w.change_marks[mode] == w.change_marks[mode]
            changes = np.where(can_change, w.change[mode] + by_mode[:, cells].T, math.inf)
            totals = np.hstack([np.where(others < 0, math.inf, steps), changes])
            best[mode, cells] = np.where(np.isfinite(totals.min(axis=1)), 1 + totals.argmin(axis=1), 0)
    return best.ravel()
