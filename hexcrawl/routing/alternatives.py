"""Other routes that a person would call different."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from hexcrawl.routing.graph import TravelGraph
from hexcrawl.routing.search import Legs, Planner, follow_fields, leg_fields, total_weight
from hexcrawl.world.grid import OFF_MAP

MOST_SHARED = 0.8
_LONGEST = 2.0  # times the best route's weight
_DISLIKE = 1.15  # for each search that has already come that way
_SEARCHES_EACH = 5


def other_ways(
    planner: Planner, starts: Sequence[int], stops: Sequence[int], best: Legs, count: int
) -> list[Legs]:
    """Return up to `count` ways, none sharing 80% of its hexes with another or with `best`.

    Asking for more only adds to the end of the list, so that a way's number always means the same way.
    """
    steps = planner.choice
    longest = _LONGEST * total_weight(steps, best)
    searches = detours(planner, starts, stops, best, _SEARCHES_EACH * (count + 1))
    found, chosen = list(islice(searches, _SEARCHES_EACH)), [best]
    for number in range(1, count + 1):
        found += islice(searches, _SEARCHES_EACH)
        found = sorted(
            (it for it in found if total_weight(steps, it) <= longest), key=lambda it: total_weight(steps, it)
        )
        # First take ways through other country, and only then ways that run beside one already chosen.
        new = (it for margin in (True, False) for it in found if _differs(planner, it, chosen, margin))
        chosen += islice(new, 1)
        if len(chosen) <= number:
            break
    return chosen[1:]


def _differs(planner: Planner, legs: Legs, chosen: Sequence[Legs], margin: bool) -> bool:
    cells, others = _cells(planner.choice, legs), [_cells(planner.choice, it) for it in chosen]
    near = [np.union1d(it, planner.grid.neighbours(it)) if margin else it for it in others]
    shared = [np.isin(cells, it).mean() for it in near] + [np.isin(it, cells).mean() for it in others]
    return bool(max(shared) < MOST_SHARED)


def _cells(steps: TravelGraph, legs: Legs) -> np.ndarray[tuple[int, ...], np.dtype[np.int64]]:
    return np.unique(np.concatenate(legs) % steps.cells)


def detours(
    planner: Planner, starts: Sequence[int], stops: Sequence[int], legs: Legs, searches: int
) -> Iterator[Legs]:
    """Search again and again, each time disliking the last way and the hexes beside it a little more."""
    weights, grid = planner.choice.arrays, planner.grid
    # A disliked cell takes a dearer copy of its ground, so the searches need no notion of dislike.
    grounds = weights.half.shape[1]
    half = np.concatenate([weights.half * _DISLIKE**level for level in range(2 * searches + 1)], axis=1)
    ground = weights.ground.copy()
    for _ in range(searches):
        cells = _cells(planner.choice, legs)
        beside = np.setdiff1d(grid.neighbours(cells), [OFF_MAP])
        ground[cells] += grounds
        ground[beside] += grounds
        steps = TravelGraph(weights._replace(half=half, ground=ground))
        legs = follow_fields(planner, steps, starts, stops, leg_fields(steps, stops)) or legs
        yield legs
