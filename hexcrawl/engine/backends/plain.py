"""The march in plain Python, for a batch that is too small to be worth the compiler's time."""

import numpy as np

from hexcrawl.engine.backends.runs import ROW, ROW_TO_WRITE, Job, Rows, Trail, new_trail, roll_run


def roll_runs(job: Job, first: int, count: int, trail: Trail | None = None) -> Rows:
    """Return the rows of some consecutive runs."""
    rows, trail = np.empty(count, ROW), new_trail() if trail is None else trail
    for index, row in enumerate(rows.view(ROW_TO_WRITE)):
        environment, state = job.environment.copy(), job.start.copy()
        roll_run(job.tables, job.course, environment, state, job.seed, first, index, row, trail)
    return rows
