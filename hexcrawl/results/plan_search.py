"""Search the routes and the ways to march them, on dice that serve only for choosing.

Every plan is tried on the same runs. The search takes the best so far, tries other values for one
order at a time, and stops when none helps or its trials are spent. It counts trials and never
seconds, so every machine finds the same plans.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hexcrawl.common.errors import InputError, NoRouteError
from hexcrawl.results.batch import Batch
from hexcrawl.results.comparison import SAME_CHANCE, SAME_FATIGUE, SAME_HOURS
from hexcrawl.results.marches import Choices, March
from hexcrawl.results.route import Route
from hexcrawl.results.route_finder import replan
from hexcrawl.world.calendar import moment

SAFEST, SOONEST, LEAST_TIRING = "safest", "soonest", "least tiring"

_OTHER_WAYS = 2
_TRIALS_AN_AIM = 40


@dataclass(frozen=True, eq=False)
class Trial:
    """One plan, and how it fared.

    Attributes:
        way: Which of the search's ways it takes.
        chance: Of success; 0 if there is nothing to succeed at.
        bother: As `Choices.bother`.
    """

    march: March
    way: int
    batch: Batch
    chance: float
    bother: tuple[int, ...]

    @cached_property
    def median(self) -> float:
        """The clock by which half of all runs have arrived."""
        return self.batch.route.journey.departure + float(np.median(self.batch.hours_by_run()))

    @cached_property
    def mean(self) -> float:
        """The mean clock of those that arrive."""
        hours = self.batch.elapsed_hours
        return self.batch.route.journey.departure + hours.mean if hours else math.inf

    @property
    def fatigue(self) -> float:
        """The mean of each run's worst level."""
        return self.batch.mean_fatigue


Trials = Collection[Trial]


def _near_least(trials: Trials, figure: Callable[[Trial], float], margin: float) -> list[Trial]:
    least = min(map(figure, trials))
    return [it for it in trials if figure(it) <= least + margin]


def _survivable(trials: Trials) -> list[Trial]:
    return _near_least(trials, lambda it: -it.batch.arrived, SAME_CHANCE)


def _simplest(trials: Trials) -> Trial:
    fresh = _near_least(trials, lambda it: it.fatigue, SAME_FATIGUE)
    return min(fresh, key=lambda it: (it.bother, it.mean))


def safest(trials: Trials) -> Trial:
    """Return the plan likeliest to succeed; of near equals, the least tiring and then the simplest."""
    return _simplest(_near_least(trials, lambda it: -it.chance, SAME_CHANCE))


def soonest(trials: Trials) -> Trial:
    """Return the plan with the soonest median, of those that are as likely as any to arrive at all."""
    quick = _near_least(_survivable(trials), lambda it: it.median, SAME_HOURS)
    first_day = _near_least(quick, lambda it: it.median // 24 if it.median < math.inf else math.inf, 0)
    return _simplest(first_day)


def least_tiring(trials: Trials) -> Trial:
    """Return the best of the plans that leave the party freshest."""
    fresh = _near_least(_survivable(trials), lambda it: it.fatigue, SAME_FATIGUE)
    return safest(fresh) if _hopeful(fresh) else soonest(fresh)


def _for_each_aim(trials: Trials) -> dict[str, Trial]:
    """Return a plan for each aim. One that serves a later aim nearly as well serves it too."""
    chosen = {SAFEST: safest(trials)} if _hopeful(trials) else {}
    quick, fresh = soonest(trials), least_tiring(trials)
    chosen[SOONEST] = next((it for it in chosen.values() if it.median <= quick.median + SAME_HOURS), quick)
    as_fresh = (it for it in chosen.values() if it.fatigue <= fresh.fatigue + SAME_FATIGUE)
    return chosen | {LEAST_TIRING: next(as_fresh, fresh)}


def _hopeful(trials: Trials) -> bool:
    return any(it.chance > SAME_CHANCE for it in trials)


def _likeliest(trials: Trials) -> Trial:
    """Like `safest`, but it heeds the smallest gain, since several may add up."""
    return max(trials, key=lambda it: (it.chance, -it.fatigue if it.chance else 0, -it.mean))


def _quickest(trials: Trials) -> Trial:
    return min(_survivable(trials), key=lambda it: it.median + it.mean)


class PlanSearch:
    """The plans tried so far for one trip, which may be under way."""

    def __init__(
        self,
        route: Route,
        choices: Choices,
        roll: Callable[[Route], Batch],
    ) -> None:
        """Take the route as ordered, what may change, and the dice."""
        self._route, self._choices, self._roll = route, choices, roll
        self._ways: list[Route] = []
        self._alternatives = range(1 if route.origin else _OTHER_WAYS + 1)  # a game's `go` takes the best way
        self._trials: dict[tuple[March, int], Trial | None] = {}
        self._way_at: dict[str, int] = {}  # by pace, the best
        self._planned: dict[tuple[March, int], Route | None] = {}
        self.tried = 0
        self.as_ordered = self._try(choices.ordered, self._number(route))

    def run(self, hunches: Iterable[March]) -> dict[str, tuple[Trial, int]]:
        """Return the best plan for each aim, with its number among the alternatives of its own orders.

        The `hunches` are tried first, since changing one order at a time would not reach some of them.
        """
        ordered = self._choices.ordered
        for alternative in self._alternatives:
            if way := self._own_route(ordered, alternative):
                self._try(ordered, self._number(way))
        for pace in self._choices.paces:
            way = self._own_route(ordered._replace(pace=pace), 0)
            self._way_at[pace] = self._number(way) if way else 0
        for march in hunches:
            self._try(march, self._way_at.get(march.pace, 0))
        pressed = any(it.batch.success is not None for it in self._known)
        for leader in [*[_likeliest] * pressed, _quickest, least_tiring]:
            self._climb(leader)
        if _hopeful(self._known):
            self._climb(safest)
        # A plan must be one that its orders really give, which is known only by planning them.
        while True:
            chosen = _for_each_aim(self._known)
            numbers = [self._alternative_number(it) for it in chosen.values()]
            if None not in numbers:
                return {
                    aim: (it, number or 0) for (aim, it), number in zip(chosen.items(), numbers, strict=True)
                }

    def route_of(self, trial: Trial, alternative: int) -> Route:
        """Return a chosen plan's route, as planning its orders gives it."""
        return self._own_route(trial.march, alternative) or trial.batch.route

    @property
    def _known(self) -> list[Trial]:
        return [it for it in self._trials.values() if it]

    def _climb(self, leader: Callable[[Trials], Trial]) -> None:
        until, settled = self.tried + _TRIALS_AN_AIM, None
        while settled is not leader(self._known):
            settled = leader(self._known)
            for vary in (self._gaits, self._starts, self._days, self._other_ways, self._single_days):
                if self.tried >= until:
                    return
                for march, way in vary(leader(self._known)):
                    self._try(march, way)

    def _gaits(self, trial: Trial) -> Iterable[tuple[March, int]]:
        return (
            (it, trial.way if it.pace == trial.march.pace else self._way_at[it.pace])
            for it in self._choices.gaits(trial.march)
        )

    def _starts(self, trial: Trial) -> Iterable[tuple[March, int]]:
        return ((it, trial.way) for it in self._choices.starts(trial.march))

    def _days(self, trial: Trial) -> Iterable[tuple[March, int]]:
        return ((it, trial.way) for it in self._choices.days(trial.march, _last_march(trial)))

    def _single_days(self, trial: Trial) -> Iterable[tuple[March, int]]:
        return ((it, trial.way) for it in self._choices.single_days(trial.march, _last_march(trial)))

    def _other_ways(self, trial: Trial) -> Iterable[tuple[March, int]]:
        return ((trial.march, way) for way in range(len(self._ways)))

    def _try(self, march: March, way: int) -> Trial | None:
        if (march, way) not in self._trials:
            self._trials[march, way] = None
            self.tried += 1
            with suppress(InputError):  # such orders may make a journey too long to plan
                batch = self._roll(self._ways[way].with_orders(**self._orders(march)))
                bother = (*self._choices.bother(march), way not in (0, *self._way_at.values()))
                self._trials[march, way] = Trial(march, way, batch, batch.success or 0.0, bother)
        return self._trials[march, way]

    def _orders(self, march: March) -> dict[str, object]:
        given = self._route.expedition.orders
        unchanged = {name: getattr(given, name) for name in ("pace", "hours_per_day", "at_limit")}
        times = {name: getattr(given, name) for name in ("depart", "day_start", "night_march")}
        return unchanged | times | self._choices.changes(march)

    def _number(self, route: Route) -> int:
        """Return a route's place among the ways, adding it if it is new."""
        ways = [(it.legs, it.planner.modes) for it in self._ways]
        if (way := (route.legs, route.planner.modes)) in ways:
            return ways.index(way)
        self._ways.append(route)
        return len(ways)

    def _own_route(self, march: March, alternative: int) -> Route | None:
        """Return what planning some orders gives, with `--follow` for an alternative."""
        if (march, alternative) not in self._planned:
            self._planned[march, alternative] = None
            with suppress(InputError, NoRouteError):
                expedition = self._route.expedition.with_orders(**self._orders(march))
                best = self._own_route(march, 0) if alternative else None
                self._planned[march, alternative] = replan(
                    self._route, expedition, alternatives=alternative, best=best
                ).alternative(alternative)
        return self._planned[march, alternative]

    def _alternative_number(self, trial: Trial) -> int | None:
        """Return which of its own orders' routes a plan takes. If none, try those in its place."""
        for number, way in self._own_ways(trial.march):
            if way == trial.way:
                return number
            self._try(trial.march, way)
        if trial is self.as_ordered:
            return 0
        for (march, way), other in self._trials.items():  # its kin would each cost as much to rule out
            if (march.pace, way) == (trial.march.pace, trial.way) and other is not self.as_ordered:
                own = (self._planned.get((march, number)) for number in self._alternatives)
                if not any(it and self._number(it) == way for it in own):
                    self._trials[march, way] = None
        return None

    def _own_ways(self, march: March) -> Iterator[tuple[int, int]]:
        for number in self._alternatives:
            if route := self._own_route(march, number):
                yield number, self._number(route)


def _last_march(trial: Trial) -> int:
    """Return the day's march, from 1, on which a plan's runs usually arrive or else meet their deadline."""
    route, hours = trial.batch.route, trial.batch.deadline_hours
    due = route.journey.departure + hours if hours is not None and trial.chance < 1 else math.inf
    end = min(due, trial.median, trial.mean + 24)
    if end == math.inf or not route.days:
        return 1
    day, planned = moment(end - 1 / 60).day, route.days
    return max(sum(it.day <= day for it in planned) + max(day - planned[-1].day, 0), 1)
