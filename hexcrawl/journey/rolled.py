"""A journey with dice."""

from collections.abc import Collection

from hexcrawl.errors import InputError
from hexcrawl.journey.journey import Journey, march
from hexcrawl.journey.route import Route
from hexcrawl.limits import MAX_SEED
from hexcrawl.march.dice import run_key
from hexcrawl.march.start import give_up_hour, lucks_in_play
from hexcrawl.march.state import State
from hexcrawl.seeds import choose_seed


def rolled_start(route: Route, lucks: Collection[str]) -> State:
    """Return the first state of a rolled journey, which gives up if it takes far longer than planned."""
    s = route.plan.start(lucks)
    s.give_up = give_up_hour(s, route.elapsed_hours)
    return s


def travel(route: Route, *, seed: int | None = None, run: int = 0) -> Journey:
    """Roll one journey along a route. It is row `run` of any batch with the same seed."""
    if not 0 <= run <= MAX_SEED:
        raise InputError(f"a run must be from 0 to {MAX_SEED}")
    seed, lucks = choose_seed(seed), lucks_in_play(route.plan.costs)
    s = rolled_start(route, lucks)
    s.key = run_key(seed, int(run))
    return march(route.expedition, route.plan, s, lucks, seed, int(run))
