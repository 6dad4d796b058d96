"""Follow a batch's first runs along the way: when they reach each stop, and where they camp."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexcrawl.common.units import HOURS_PER_DAY
from hexcrawl.engine.backends.choosing import backend_for
from hexcrawl.engine.backends.runs import Rows, Trail, new_trail
from hexcrawl.engine.state import EPSILON, NOWHERE
from hexcrawl.results.runner import Runner, make_job
from hexcrawl.results.statistics import Spread, spread, spread_dict

if TYPE_CHECKING:
    from hexcrawl.results.route import Route

Points = NDArray[np.float64]

_RUNS_AT_A_TIME = 100  # so that Ctrl-C is heard
_MOST_NIGHTS = 400


class LikelyCamp(NamedTuple):
    """Where the middle party ends a day's march, and the share of all runs that camp in that very hex."""

    day: int
    hex: str
    chance: float


@dataclass(frozen=True)
class Checkpoint:
    """The odds at a stop on the way.

    Attributes:
        reached: The share of runs that get there.
        elapsed_hours: From departure, for those that do.
        deadline_hours: From departure to the stop's own deadline, if it has one.
        on_time: The share of all runs that meet it.
    """

    hex: str
    reached: float
    elapsed_hours: Spread | None
    deadline_hours: float | None
    on_time: float | None

    def to_dict(self) -> dict[str, Any]:
        """Return the figures as JSON has them."""
        return vars(self) | {"elapsed_hours": spread_dict(self.elapsed_hours)}


def roll_trail(route: "Route", seed: int, runs: int, runner: Runner, *, cells: int = 0) -> tuple[Rows, Trail]:
    """Return the rows and the trail of a batch's first runs, with a tally if there are `cells`."""
    job = make_job(route, route.expedition.lucks, seed)
    job.start.merges_hours &= not cells  # or a span would carry the party past hexes uncounted
    days = 0 if cells else min(int(job.start.give_up_hour - job.start.clock) // HOURS_PER_DAY, _MOST_NIGHTS)
    trail = new_trail(cells=cells, runs=runs, legs=len(route.calls) - 1, days=days)
    backend = backend_for(job, runs, route.elapsed_hours, on_compile=runner.on_compile)
    firsts = range(0, runs, _RUNS_AT_A_TIME)
    rows = [backend.roll_runs(first, min(_RUNS_AT_A_TIME, runs - first), trail) for first in firsts]
    return np.concatenate(rows), trail


def checkpoints(route: "Route", trail: Trail) -> tuple[Checkpoint, ...]:
    """Return the odds at each stop before the goal."""
    departure, found = route.journey.departure, []
    for label, stop, clocks in zip(route.stops, route.calls, trail.reached.T, strict=False):
        hours, is_timed = clocks[np.isfinite(clocks)] - departure, stop.due < np.inf
        due = stop.due - departure if is_timed else None
        on_time = float(np.mean(clocks <= stop.due + EPSILON)) if is_timed else None
        found.append(Checkpoint(label, len(hours) / len(clocks), spread(hours), due, on_time))
    return tuple(found)


def likely_camps(route: "Route", trail: Trail) -> tuple[LikelyCamp, ...]:
    """Return each day's camp of the party that is then in the middle of the field, if most runs make one."""
    grid, first_day = route.expedition.world.grid, int(route.journey.departure) // HOURS_PER_DAY + 1
    camps, ways = [], [grid.centres(np.asarray(leg) % grid.size) for leg in route.legs]
    for day in np.flatnonzero((trail.camps[:, :, 0] != NOWHERE).mean(axis=0) > 0.5).tolist():
        made = trail.camps[trail.camps[:, day, 0] != NOWHERE, day]
        spots, counts = np.unique(made, axis=0, return_counts=True)
        progress = list(map(partial(_progress, ways), spots[:, 0].tolist(), grid.centres(spots[:, 1])))
        order = sorted(range(len(spots)), key=progress.__getitem__)
        # Those that make no camp have mostly arrived, and so are ahead of all the rest.
        middle = order[int(np.searchsorted(np.cumsum(counts[order]), len(trail.camps) / 2))]
        share = float(np.count_nonzero(made[:, 1] == spots[middle, 1])) / len(trail.camps)
        camps.append(LikelyCamp(first_day + day, grid.label(int(spots[middle, 1])), share))
    return tuple(camps)


def _progress(ways: Sequence[Points], leg: int, centre: Points) -> tuple[int, int, float]:
    """Return how far on a hex is: its leg, the nearest step of that, and how far off the way it lies."""
    gaps = np.hypot(*(ways[leg] - centre).T)
    return leg, int(gaps.argmin()), -float(gaps.min())
