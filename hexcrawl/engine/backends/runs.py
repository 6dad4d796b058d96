"""A batch's job and its rows, and one run from start to end, as every back end has them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexcrawl.engine.dice import run_key
from hexcrawl.engine.environment import Environment
from hexcrawl.engine.hazards import HAZARDS
from hexcrawl.engine.march import advance
from hexcrawl.engine.state import CAMPED, UNDERWAY, Course, State
from hexcrawl.engine.tables import Tables

Rows = NDArray[np.void]
Tally = NDArray[np.int32]


def _row_type(*mishaps: tuple[Any, ...]) -> np.dtype[np.void]:
    # Narrow types keep ten million rows under half a gigabyte.
    exact = [(name, np.float64) for name in ("elapsed_hours", "march_hours")]
    rough = [(name, np.float32) for name in ("rest_hours", "camp_hours", "delay_hours")]
    counts = [("rations_needed", np.uint32), ("failed_tests", np.uint16), *mishaps]
    return np.dtype([*exact, *rough, *counts, ("worst_fatigue", np.uint8), ("outcome", np.uint8)])


ROW = _row_type(*((it.column, np.uint16) for it in HAZARDS))
ROW_TO_WRITE = _row_type(("mishaps", np.uint16, len(HAZARDS)))  # the same bytes, for a loop to fill
_COUNTED_PURPOSES = tuple(it.purposes[0] for it in HAZARDS)
# The rows of a tally: by cell, how many runs passed and camped there, and the last run to do each.
PASSED, CAMPED_IN, _LAST_PASSED, _LAST_CAMPED = range(4)
_MOST_COUNTED = 2**16 - 1


class Job(NamedTuple):
    """All that a worker needs to roll any run of a batch. It can be pickled."""

    tables: Tables
    course: Course
    environment: Environment
    start: State
    seed: int


def new_tally(cells: int) -> Tally:
    """Return an empty tally of where runs go."""
    return np.zeros((4, cells), dtype=np.int32)


def roll_run(
    tables: Tables,
    course: Course,
    environment: Environment,
    state: State,
    seed: int,
    run: int,
    row: Any,
    tally: Tally,
) -> None:
    """March from a fresh copy of the start to the journey's end, and fill in a row."""
    departure = state.clock + state.hour_fraction
    state.key = environment.key = run_key(seed, run)
    while state.outcome == UNDERWAY:
        advance(tables, environment, course, state)
        if tally.shape[1]:
            _count_position(tally, state, run + 1)
    row["outcome"], row["elapsed_hours"] = state.outcome, state.clock + state.hour_fraction - departure
    row["march_hours"], row["delay_hours"] = state.march_hours, state.delay_hours
    row["rest_hours"], row["camp_hours"] = state.rest_hours, state.camp_hours
    row["rations_needed"], row["worst_fatigue"] = state.rations_needed, state.worst_fatigue
    row["failed_tests"] = min(state.failed_tests, _MOST_COUNTED)
    for index in range(len(_COUNTED_PURPOSES)):
        row["mishaps"][index] = min(state.mishaps[_COUNTED_PURPOSES[index]], _MOST_COUNTED)


def _count_position(tally: Tally, state: State, run: int) -> None:
    if tally[_LAST_PASSED, state.here] != run:
        tally[_LAST_PASSED, state.here] = run
        tally[PASSED, state.here] += 1
    if state.halt == CAMPED and tally[_LAST_CAMPED, state.here] != run:
        tally[_LAST_CAMPED, state.here] = run
        tally[CAMPED_IN, state.here] += 1
