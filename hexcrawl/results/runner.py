"""Share a batch's runs among threads, or among the workers of any executor."""

import math
import os
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from hexcrawl.common.errors import InputError
from hexcrawl.common.limits import MAX_RUNS, MAX_WORKERS
from hexcrawl.engine.backends.runs import ROW, Job, Rows
from hexcrawl.engine.departure import give_up_hour, may_skim
from hexcrawl.results.route import Route

# A chunk cannot be interrupted, so it is kept to about a twentieth of a second.
_QUIET_HOURS_IN_A_CHUNK = 10_000_000
_WILD_HOURS_IN_A_CHUNK = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Runner:
    """How a batch is run. None of this changes any row.

    Attributes:
        workers: How many threads, or chunks at a time on an executor; by default, one for each core.
        executor: Any `concurrent.futures.Executor` to use in place of our threads. It is left running.
        chunk_size: Runs in each piece of work.
        on_progress: Called with the number of runs just finished.
        on_compile: Called if the march must be compiled first, which takes some seconds.
    """

    workers: int | None = None
    executor: Executor | None = None
    chunk_size: int | None = None
    on_progress: Callable[[int], None] | None = None
    on_compile: Callable[[], None] | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and not 1 <= self.workers <= MAX_WORKERS:
            raise InputError(f"workers must be from 1 to {MAX_WORKERS}")
        if self.chunk_size is not None and self.chunk_size < 1:
            raise InputError("a chunk must hold at least 1 run")


def check_runs(runs: int) -> None:
    """Refuse a batch past the limit."""
    if not 1 <= runs <= MAX_RUNS:
        raise InputError(f"a batch has from 1 to {MAX_RUNS:,} runs, not {runs:,}")


def make_job(route: Route, lucks: Collection[str], seed: int) -> Job:
    """Return the job of rolling some kinds of luck along a route."""
    tables, course, (environment, state) = route.costs.tables, route.course(lucks), route.start(lucks)
    state.give_up_hour = give_up_hour(state, route.elapsed_hours)
    state.skims_wilds, state.skims = True, may_skim(tables, course, state)
    return Job(tables, course, environment, state, seed)


def run_batch(route: Route, lucks: Collection[str], seed: int, runs: int, runner: Runner) -> NDArray[np.void]:
    """Return a row for each run."""
    from hexcrawl.engine.backends import compiled

    plain = make_job(route, lucks, seed)
    job = compiled.packed(plain)
    if runner.executor is None:
        compiled.prepare(job, runner.on_compile)
    workers = runner.workers or cores()
    hours = _WILD_HOURS_IN_A_CHUNK if plain.start.has_hazards else _QUIET_HOURS_IN_A_CHUNK
    most = math.ceil(hours / max(route.elapsed_hours, 100))
    rows, chunks = np.empty(runs, ROW), _chunks(runs, workers, most, runner.chunk_size)
    whole_row = np.dtype((np.void, rows.itemsize))  # numpy would copy records a field at a time
    pending: dict[Future[Rows], int] = {}
    with nullcontext(runner.executor) if runner.executor else ThreadPoolExecutor(workers) as pool:
        try:
            while True:
                # Only a few chunks wait their turn, so that memory stays flat and Ctrl-C is prompt.
                for first, count in islice(chunks, 2 * workers - len(pending)):
                    pending[pool.submit(compiled.roll_runs, job, first, count)] = first
                if not pending:
                    return rows
                for future in wait(pending, return_when=FIRST_COMPLETED).done:
                    first, chunk = pending.pop(future), future.result()
                    rows.view(whole_row)[first : first + len(chunk)] = chunk.view(whole_row)
                    if runner.on_progress:
                        runner.on_progress(len(chunk))
        finally:
            for future in pending:
                future.cancel()


def _chunks(runs: int, workers: int, most: int, size: int | None) -> Iterator[tuple[int, int]]:
    """Yield each chunk's first run and its count. By default they shrink, so workers end together."""
    first = 0
    while left := runs - first:
        count = min(left, size or min(most, max(left // (2 * workers), most // 20, 1)))
        yield first, count
        first += count


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
