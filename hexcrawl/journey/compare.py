"""Several plans on the same dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexcrawl.errors import InputError
from hexcrawl.expedition.calendar import moment
from hexcrawl.journey.batch import DEFAULT_RUNS, Batch, simulate
from hexcrawl.journey.rolled import choose_seed
from hexcrawl.journey.route import Route
from hexcrawl.journey.running import Runner, check_runs
from hexcrawl.limits import MAX_PLANS_COMPARED, MAX_RUNS
from hexcrawl.march.state import EPSILON

# Plans this close to the best are as good as it, and then the one that tires the party least is better.
_SAME_CHANCE, _SAME_HOURS, _SAME_FATIGUE = 0.01, 1.0, 0.02
_LONGER_DAYS, _LAST_PUSH = (2, 4), 6  # hours past the ordinary day


@dataclass(frozen=True, eq=False)
class Comparison:
    """The results of `compare`.

    Attributes:
        batches: By the name of each plan, in the order given.
    """

    batches: Mapping[str, Batch]

    @cached_property
    def beats(self) -> dict[str, dict[str, float]]:
        """For each plan, the share of runs in which it arrives before each other plan does."""
        clocks = {name: _arrival_clocks(batch) for name, batch in self.batches.items()}
        return {
            name: {
                other: float(np.mean(own < theirs - EPSILON))
                for other, theirs in clocks.items()
                if other != name
            }
            for name, own in clocks.items()
        }

    @cached_property
    def first(self) -> dict[str, float]:
        """For each plan, the share of runs in which no other arrives before it."""
        clocks = {name: _arrival_clocks(batch) for name, batch in self.batches.items()}
        soonest = np.minimum.reduce(list(clocks.values()))
        return {
            name: float(np.mean(np.isfinite(own) & (own <= soonest + EPSILON)))
            for name, own in clocks.items()
        }

    @cached_property
    def recommended(self) -> str:
        """The plan likeliest to be on time, or else the soonest; of near equals, the least tiring."""
        plans = dict(self.batches)
        best_chance = max(batch.on_time or 0.0 for batch in plans.values())
        if best_chance > _SAME_CHANCE:
            plans = {
                name: it for name, it in plans.items() if (it.on_time or 0.0) >= best_chance - _SAME_CHANCE
            }
        else:
            surest = max(batch.arrived for batch in plans.values())
            medians = {
                name: _median_clock(it) for name, it in plans.items() if it.arrived >= surest - _SAME_CHANCE
            }
            plans = {
                name: plans[name] for name in medians if medians[name] <= min(medians.values()) + _SAME_HOURS
            }
        gentlest = min(batch.mishaps["fatigued"] for batch in plans.values())
        return next(
            name for name, batch in plans.items() if batch.mishaps["fatigued"] <= gentlest + _SAME_FATIGUE
        )

    def to_dict(self) -> dict[str, Any]:
        """Return what `compare --json` prints."""
        plans = [
            {"name": name, "hexes": list(batch.route.hexes), "miles": batch.route.miles}
            | {"first": self.first[name], "beats": self.beats[name]}
            | batch.summary()
            for name, batch in self.batches.items()
        ]
        return {
            "runs": plans[0]["runs"],
            "seed": plans[0]["seed"],
            "recommended": self.recommended,
            "plans": plans,
        }


def _arrival_clocks(batch: Batch) -> NDArray[np.float64]:
    """Return each run's arrival by the clock, since plans may leave at different hours; infinite if never."""
    return batch.route.journey.departure + batch.hours_by_run()


def _median_clock(batch: Batch) -> float:
    return batch.route.journey.departure + batch.elapsed_hours.p50 if batch.elapsed_hours else np.inf


def compare(
    plans: Mapping[str, Route],
    *,
    runs: int = DEFAULT_RUNS,
    seed: int | None = None,
    deadline: str | None = None,
    runner: Runner | None = None,
) -> Comparison:
    """Simulate several named routes on the same dice. The options are those of `simulate`."""
    check_runs(runs)
    check_plan_count(len(plans))
    if runs * len(plans) > MAX_RUNS:
        raise InputError(
            f"{len(plans)} plans of {runs:,} runs each is past the limit of {MAX_RUNS:,} runs in all"
        )
    seed = choose_seed(seed)
    return Comparison(
        {
            name: simulate(route, runs=runs, seed=seed, deadline=deadline, runner=runner)
            for name, route in plans.items()
        }
    )


def check_plan_count(count: int) -> None:
    """Refuse a comparison of too many plans, or of none."""
    if not 1 <= count <= MAX_PLANS_COMPARED:
        raise InputError(f"a comparison takes from 1 to {MAX_PLANS_COMPARED} plans, not {count}")


def marching_plans(route: Route, *, deadline: str | None = None) -> dict[str, Route]:
    """Return a sensible set of ways to march one route, from the party's own orders to the hardest.

    Plans that cannot differ from an earlier one under these rules are left out.
    """
    setup = route.expedition.setup
    mode, day = setup.modes[0], setup.modes[0].day
    changes: dict[str, dict[str, Any]] = {f"{setup.pace}, as ordered": {}}
    changes[f"{setup.pace}, no rests"] = {"at_limit": "push"}
    usable = [name for name in setup.paces if mode.rules.gallops or not setup.rules.paces[name].mounted]
    for faster in [name for name in usable if setup.paces.index(name) > setup.paces.index(setup.pace)][:2]:
        changes[f"{faster}, resting when due"] = {"pace": faster, "at_limit": "rest"}
        changes[f"{faster}, then slowing"] = {"pace": faster, "at_limit": "slow"}
    for last in _days_worth_a_push(route, deadline):
        ordinary = [*setup.day_limits, *[(setup.day_limits or [day])[-1]] * last][: last - 1]
        name = f"{day + _LAST_PUSH} hours on day {route.days[last - 1].day} only"
        changes[name] = {"hours_per_day": [*ordinary, day + _LAST_PUSH, (setup.day_limits or [day])[-1]]}
    for extra in _LONGER_DAYS:
        changes[f"{day + extra} hours every day"] = {"hours_per_day": day + extra}

    plans: dict[str, Route] = {}
    known = set()
    for name, change in changes.items():
        variant = route.with_orders(**change) if change else route
        times = (round(variant.elapsed_hours, 6), round(variant.march_hours, 6), variant.tests_assumed)
        if times not in known:
            known.add(times)
            plans[name] = variant
    return plans


def _days_worth_a_push(route: Route, deadline: str | None) -> list[int]:
    """Return which days' marches, from 1, might be made the last: the final two, and the deadline's."""
    count = len(route.days)
    wanted = {count - 1, count}
    if deadline:
        departure = route.journey.departure
        due = moment(departure + route.expedition.setup.daylight.deadline(deadline, departure) - 0.02).day
        wanted.add(sum(day.day <= due for day in route.days))
    return sorted(last for last in wanted if 1 <= last <= count and route.expedition.setup.modes[0].day < 24)
