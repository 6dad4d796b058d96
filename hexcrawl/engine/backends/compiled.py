"""The march under numba, for a batch. Importing this module imports the compiler."""

import sys
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexcrawl.engine import (
    day,
    dice,
    environment,
    events,
    fatigue,
    halts,
    march,
    pace,
    pricing,
    state,
    tables,
)
from hexcrawl.engine import steps as walking
from hexcrawl.engine.backends import jit
from hexcrawl.engine.departure import may_skim
from hexcrawl.engine.hazards import encounters, lost, supplies
from hexcrawl.engine.state import CAMPED, UNDERWAY, Course, State
from hexcrawl.engine.tables import Tables
from hexcrawl.results.journey import rolled_start
from hexcrawl.results.route import Route
from hexcrawl.routing import steps

Rows = NDArray[np.void]
Tally = NDArray[np.int32]

# Narrow types keep ten million rows under half a gigabyte.
ROW = np.dtype(
    [
        ("elapsed_hours", np.float64),
        ("march_hours", np.float64),
        ("rest_hours", np.float32),
        ("camp_hours", np.float32),
        ("delay_hours", np.float32),
        ("rations_needed", np.uint32),
        ("failed_tests", np.uint16),
        ("times_lost", np.uint16),
        ("times_swept", np.uint16),
        ("encounters", np.uint16),
        ("days_hungry", np.uint16),
        ("worst_fatigue", np.uint8),
        ("outcome", np.uint8),
    ]
)
# The rows of a tally: by cell, how many runs passed and camped there, and the last run to do each.
PASSED, CAMPED_IN, _LAST_PASSED, _LAST_CAMPED = range(4)
_MOST_COUNTED = 2**16 - 1


class Job(NamedTuple):
    """All that a worker needs to roll any run of a batch. It can be pickled."""

    tables: Tables
    course: Course
    start: Rows
    seed: int


def make_job(route: Route, lucks: Collection[str], seed: int) -> Job:
    """Return the job of rolling some kinds of luck along a route."""
    start = rolled_start(route, lucks)
    start.skims_wilds = True
    start.skims = may_skim(route.costs.tables, route.course(lucks), start)
    return Job(jit.pack(route.costs.tables), jit.pack(route.course(lucks)), jit.pack_state(start), seed)


def prepare(job: Job, on_compile: Callable[[], None] | None = None) -> None:
    """Load the compiled march, or compile it after calling `on_compile`."""
    _kernel.prepare(*_arguments(job, 0, np.empty(0, ROW), new_tally(0)), on_compile=on_compile)


def new_tally(cells: int) -> Tally:
    """Return an empty tally of where runs go."""
    return np.zeros((4, cells), dtype=np.int32)


def roll_runs(job: Job, first: int, count: int, tally: Tally | None = None) -> Rows:
    """Return the rows of some consecutive runs."""
    rows = np.empty(count, ROW)
    _kernel(*_arguments(job, first, rows, new_tally(0) if tally is None else tally))
    return rows


def _arguments(job: Job, first: int, rows: Rows, tally: Tally) -> tuple[Any, ...]:
    # Arrays can come back from a pickle read-only, so they are packed again here.
    return jit.pack(job.tables), jit.pack(job.course), np.repeat(job.start, 2), job.seed, first, rows, tally


def _roll_runs(
    t: Tables, course: Course, states: Any, seed: int, first: int, rows: Any, tally: Tally
) -> None:
    """Fill in rows. `states` holds the start, and room for the journey in hand."""
    departure = states[0].clock + states[0].hour_fraction
    for index in range(len(rows)):
        states[1] = states[0]
        s = states[1]
        s.key = dice.run_key(seed, first + index)
        while s.outcome == UNDERWAY:
            march.advance(t, course, s)
            if tally.shape[1]:
                _count_position(tally, s, first + index + 1)
        _write_row(rows[index], s, departure)


def _count_position(tally: Tally, s: State, run: int) -> None:
    if tally[_LAST_PASSED, s.here] != run:
        tally[_LAST_PASSED, s.here] = run
        tally[PASSED, s.here] += 1
    if s.halt == CAMPED and tally[_LAST_CAMPED, s.here] != run:
        tally[_LAST_CAMPED, s.here] = run
        tally[CAMPED_IN, s.here] += 1


def _write_row(row: Any, s: State, departure: float) -> None:
    row.outcome, row.elapsed_hours, row.march_hours = (
        s.outcome,
        s.clock + s.hour_fraction - departure,
        s.march_hours,
    )
    row.rest_hours, row.camp_hours, row.delay_hours = s.rest_hours, s.camp_hours, s.delay_hours
    row.rations_needed, row.worst_fatigue = s.rations_needed, s.worst_fatigue
    row.failed_tests = min(s.failed_tests, _MOST_COUNTED)
    row.times_lost = min(s.times_lost, _MOST_COUNTED)
    row.times_swept = min(s.times_swept, _MOST_COUNTED)
    row.encounters = min(s.encounters, _MOST_COUNTED)
    row.days_hungry = min(s.days_hungry, _MOST_COUNTED)


def _cast(number: int) -> Any:
    return np.uint64(number)


def _record_nothing(s: State, kind: int, *values: float) -> None:
    """A batch keeps no log."""


def _own_dice(s: State, purpose: int, which: int, dc: float, own_total: float) -> float:
    return own_total


_RULES = [
    day,
    dice,
    encounters,
    fatigue,
    halts,
    events,
    pace,
    pricing,
    steps,
    lost,
    supplies,
    march,
    walking,
    environment,
]
jit.register(
    [*_RULES, _count_position, _write_row],
    stand_ins={dice.u64: _cast, dice.as_called: _own_dice, events.record: _record_nothing},
)
_kernel = jit.Kernel(_roll_runs, [*_RULES, state, tables, sys.modules[__name__]], _nrt=False)
