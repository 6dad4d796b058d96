"""The few plans that a search finds best, with their odds on fresh dice."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from hexcrawl.common.values import choose_seed
from hexcrawl.results.batch import DEFAULT_RUNS, Batch, simulate
from hexcrawl.results.comparison import Comparison
from hexcrawl.results.marches import Choices, March
from hexcrawl.results.marching_orders import orders_aloud, plan_name
from hexcrawl.results.marching_plans import marching_plans
from hexcrawl.results.plan_search import SAFEST, PlanSearch
from hexcrawl.results.route import Route
from hexcrawl.results.runner import Runner, check_runs
from hexcrawl.world.players import builds_view, players_view

LIKELY = 0.5
_TRIAL_SEED = 7_919_357  # always the same, so that asking again gives the same advice
_MOST_TRIAL_RUNS, _FEWEST_TRIAL_RUNS = 1000, 10
_CHEAP_HOURS, _MOST_HOURS = 4_000, 120_000  # of journeys, in one trial


class Plan(NamedTuple):
    """How to follow one plan.

    Attributes:
        best_for: Any of "safest", "soonest" and "least tiring".
        changes: The `Orders` that differ from those given. None restores a default.
        alternative: Which alternative to follow under those orders; 0 is their best route.
    """

    best_for: tuple[str, ...]
    changes: Mapping[str, Any]
    alternative: int


@dataclass(frozen=True, eq=False, repr=False)
class BestPlans(Comparison):
    """The results of `best_plans`. The first of `batches` is the trip as it was ordered.

    Attributes:
        plans: By the same names.
        winner: The name of the best plan.
        tried: How many plans the search tried.
    """

    plans: Mapping[str, Plan]
    winner: str
    tried: int

    @cached_property
    def recommended(self) -> str:
        """The plan likeliest to succeed, or else the soonest; of near equals, the least tiring."""
        return self.winner

    @property
    def is_unlikely(self) -> bool:
        """Whether every plan is likelier to fail than to succeed."""
        return all(it.success is not None and it.success < LIKELY for it in self.batches.values())

    @property
    def earliest_likely(self) -> tuple[int, str] | None:
        """The first day by whose end some plan has likely arrived, and the plan likeliest to; or None."""
        days = [
            (day, -chance, number, name)
            for number, (name, batch) in enumerate(self.batches.items())
            for day, chance in batch.by_day.items()
            if chance >= LIKELY
        ]
        return (min(days)[0], min(days)[-1]) if days else None

    def orders(self, name: str) -> str:
        """Return a plan as orders to read out."""
        return orders_aloud(self.batches[name].route)

    def to_dict(self) -> dict[str, Any]:
        """Return what `compare --json` prints."""
        result, earliest = super().to_dict(), self.earliest_likely
        for it in result["plans"]:
            plan = self.plans[it["name"]]
            it |= plan._asdict() | {"best_for": list(plan.best_for), "orders": self.orders(it["name"])}
        return result | {"plans_tried": self.tried, "earliest_likely_day": earliest and earliest[0]}


@builds_view(BestPlans)
def _best_plans_view(best: BestPlans) -> BestPlans:
    # These names tell only of the march, and the orders are worded afresh from the players' routes.
    batches = {name: players_view(it) for name, it in best.batches.items()}
    return BestPlans(batches, best.plans, best.winner, best.tried)


def best_plans(
    route: Route,
    *,
    deadline: str | None = None,
    runs: int = DEFAULT_RUNS,
    seed: int | None = None,
    runner: Runner | None = None,
) -> BestPlans:
    """Search routes, paces, hours of leaving, night marches and each day's hours for the best plans.

    Args:
        route: The trip as ordered, from `plan_route` or from a game.
        deadline: As in `simulate`, and so are `runs`, `seed` and `runner`. Fewer runs make a rougher search.
    """
    check_runs(runs)
    seed, runner = choose_seed(seed), runner or Runner()
    departure = route.journey.departure
    due = departure + route.hours_until(deadline) if deadline else None

    def roll(plan: Route, runs: int, seed: int, runner: Runner) -> Batch:
        batch = simulate(plan, runs=runs, seed=seed, runner=runner)
        return dataclasses.replace(
            batch, deadline_hours=None if due is None else due - plan.journey.departure
        )

    # This comes first so that, if it is worth compiling the march for, the trials gain by that too.
    as_ordered = roll(route, runs, seed, runner)
    quietly = dataclasses.replace(runner, on_odds_so_far=None)
    trial_runs, trial_seed = _trial_runs(route, runs), _TRIAL_SEED + (seed == _TRIAL_SEED)
    trial_runner = Runner(
        workers=1, on_progress=lambda _: runner.on_progress(0) if runner.on_progress else None
    )
    pressed = as_ordered.success is not None
    choices = Choices(route, pressed=pressed, may_leave_sooner=_may_leave_sooner(route, deadline))
    search = PlanSearch(route, choices, lambda it: roll(it, trial_runs, trial_seed, trial_runner))
    chosen = search.run(March.of(it.expedition) for it in marching_plans(route, deadline=deadline).values())

    batches, plans, names = {"as ordered": as_ordered}, {"as ordered": Plan((), {}, 0)}, {}
    names[search.as_ordered] = "as ordered"
    for trial, alternative in chosen.values():
        if trial not in names:
            own = search.route_of(trial, alternative)
            name = plan_name(own, March.of(route.expedition), alternative)
            names[trial], batches[name] = name, roll(own, runs, seed, quietly)
            plans[name] = Plan((), choices.changes(trial.march), alternative)
    best_for = {aim: names[trial] for aim, (trial, _) in chosen.items()}
    # The verdict must agree with the figures beside it, which come from more runs than the search had.
    if SAFEST in best_for and (table := Comparison(batches)).can_be_on_time:
        best_for[SAFEST] = best_for[SAFEST] if best_for[SAFEST] in table.equally_good else table.recommended
    plans = {
        name: it._replace(best_for=tuple(aim for aim in best_for if best_for[aim] == name))
        for name, it in plans.items()
        if name == "as ordered" or name in best_for.values()
    }
    return BestPlans({it: batches[it] for it in plans}, plans, next(iter(best_for.values())), search.tried)


def _trial_runs(route: Route, runs: int) -> int:
    hours = max(route.elapsed_hours, 1)
    wanted = max(runs // 10, min(runs, _CHEAP_HOURS / hours))
    return int(max(min(wanted, _MOST_HOURS / hours, _MOST_TRIAL_RUNS), _FEWEST_TRIAL_RUNS))


def _may_leave_sooner(route: Route, deadline: str | None) -> bool:
    """Tell whether the hour of leaving is free: it was not given, and no deadline may count from it."""
    if route.origin or route.expedition.orders.depart or route.has_timed_stops:
        return False
    later = route.journey.departure + 1 / 60
    return not deadline or abs(route.hours_until(deadline, since=later) - route.hours_until(deadline)) < 1e-6
