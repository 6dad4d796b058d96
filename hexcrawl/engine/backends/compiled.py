"""The march under numba, for a batch. Importing this module imports the compiler."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from hexcrawl.engine import dice, events
from hexcrawl.engine.backends import jit
from hexcrawl.engine.backends.runs import ROW, ROW_TO_WRITE, Job, Rows, Tally, new_tally, roll_run
from hexcrawl.engine.state import Course, State
from hexcrawl.engine.tables import Tables


def packed(job: Job) -> Job:
    """Return a job with its parts as numpy arrays and records, which is how the functions here take it."""
    states = map(jit.pack_state, (job.environment, job.start))
    return Job._make([jit.pack(job.tables), jit.pack(job.course), *states, job.seed])


def prepare(job: Job, on_compile: Callable[[], None] | None = None) -> None:
    """Load the compiled march, or compile it after calling `on_compile`."""
    _kernel.prepare(*_arguments(job, 0, np.empty(0, ROW), new_tally(0)), on_compile=on_compile)


def roll_runs(job: Job, first: int, count: int, tally: Tally | None = None) -> Rows:
    """Return the rows of some consecutive runs."""
    rows = np.empty(count, ROW)
    _kernel(*_arguments(job, first, rows, new_tally(0) if tally is None else tally))
    return rows


def _arguments(job: Any, first: int, rows: Rows, tally: Tally) -> tuple[Any, ...]:
    # Arrays can come back from a pickle read-only, so they are packed again here.
    states = np.repeat(job.environment, 2), np.repeat(job.start, 2)
    return (
        jit.pack(job.tables),
        jit.pack(job.course),
        *states,
        job.seed,
        first,
        rows.view(ROW_TO_WRITE),
        tally,
    )


def _roll_runs(
    tables: Tables,
    course: Course,
    environments: Any,
    states: Any,
    seed: int,
    first: int,
    rows: Any,
    tally: Tally,
) -> None:
    """Fill in rows. `environments` and `states` each hold the start, and room for the journey in hand."""
    for index in range(len(rows)):
        environments[1], states[1] = environments[0], states[0]
        roll_run(tables, course, environments[1], states[1], seed, first + index, rows[index], tally)


def _cast(number: int) -> Any:
    return np.uint64(number)


def _record_nothing(state: State, what: Any) -> None:
    """A batch keeps no log."""


def _own_dice(state: State, purpose: int, which: int, dc: float, own_total: float) -> float:
    return own_total


_ENGINE = [module for name, module in sorted(sys.modules.items()) if name.startswith("hexcrawl.engine.")]
jit.register(_ENGINE, stand_ins={dice.u64: _cast, dice.as_called: _own_dice, events.record: _record_nothing})
_kernel = jit.Kernel(_roll_runs, _nrt=False)
