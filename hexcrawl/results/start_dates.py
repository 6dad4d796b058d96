"""The best date to set out: the odds of one trip on each of some dates, each by its own best route."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from hexcrawl.common.errors import InputError, Keyword, Message, NoRouteError, located
from hexcrawl.common.limits import MAX_RUNS, MAX_START_DATES
from hexcrawl.common.notebook import Pictured, Tabular, by_column
from hexcrawl.common.units import HOURS_PER_DAY
from hexcrawl.common.values import choose_seed
from hexcrawl.common.wording import with_flags
from hexcrawl.results.batch import SAFE_SHARE, Batch, simulate
from hexcrawl.results.date_ways import DateWays, Way, WayChange
from hexcrawl.results.route_finder import plan_route
from hexcrawl.results.runner import Runner, check_runs
from hexcrawl.results.statistics import spread_dict
from hexcrawl.trip import Expedition
from hexcrawl.world.calendar import Date, Moment
from hexcrawl.world.players import builds_view, only, players_view

RUNS_A_DATE = 1000

_USUAL_DATES = 30
_ROUND_STEPS = (1, 2, 3, 5, 7, 10, 14)
_SAME_CHANCE = 0.01


@dataclass(frozen=True, eq=False)
class StartDate:
    """The odds of setting out on one date.

    Attributes:
        day: Its place in the range, from 1.
        season: The ruleset's season on that date.
        way: The index of its route among the `ways`; None, as is `batch`, if there is no route.
        on_time: The share of runs that meet the deadline, if there is one.
    """

    day: int
    date: Date
    season: str | None
    way: int | None
    batch: Batch | None
    on_time: float | None

    @cached_property
    def median_hours(self) -> float:
        """The hours within which half of all runs arrive; infinite if fewer ever do."""
        return float(np.median(self.batch.hours_by_run())) if self.batch else math.inf

    @property
    def arrival(self) -> Moment | None:
        """The median arrival."""
        if not self.batch or math.isinf(self.median_hours):
            return None
        route = self.batch.route
        return route.expedition.almanac.moment(route.journey.departure + self.median_hours)

    def to_dict(self) -> dict[str, Any]:
        """Return the date and its odds as JSON-ready data."""
        return {
            "date": self.date.to_dict(),
            "season": self.season,
            "way": self.way,
            "arrived": self.batch.arrived if self.batch else 0.0,
            "arrival": self.arrival.to_dict() if self.arrival else None,
            "elapsed_hours": spread_dict(self.batch.elapsed_hours if self.batch else None),
            "on_time": self.on_time,
        }


@dataclass(frozen=True, eq=False)
class StartDates(Tabular, Pictured):
    """The results of `best_start`.

    Attributes:
        expedition: That of the first date.
        ways: The different routes that the dates take.
        changes: Each date on which the route is another than the day before.
        deadline: The deadline's date, if it is one and the same for every start.
        notes: The orders that were left out.
    """

    expedition: Expedition
    dates: tuple[StartDate, ...]
    ways: tuple[Way, ...]
    changes: tuple[WayChange, ...]
    runs: int
    seed: int
    deadline: str | None = None
    notes: tuple[str, ...] = ()

    page = "odds_page"

    def __repr__(self) -> str:
        return f"<StartDates: {len(self.dates)} dates; the best is {self.best.date}>"

    @property
    def columns(self) -> dict[str, list[Any]]:
        """A row for each date."""
        keys = ("day", "season", "way", "median_hours", "on_time")
        return by_column(
            {"date": it.date.text} | {key: getattr(it, key) for key in keys} for it in self.dates
        )

    @cached_property
    def best(self) -> StartDate:
        """The date with the shortest median journey, of those that are about the likeliest to be on time."""
        open_ = [it for it in self.dates if it.batch]
        likeliest = max(it.on_time or 0 for it in open_)
        good = (it for it in open_ if (it.on_time or 0) >= likeliest - _SAME_CHANCE)
        return min(good, key=lambda it: it.median_hours)

    @property
    def last_safe(self) -> StartDate | None:
        """The last date that meets a dated deadline 19 times in 20."""
        safe = [it for it in self.dates if self.deadline and (it.on_time or 0) >= SAFE_SHARE]
        return safe[-1] if safe else None

    def to_dict(self) -> dict[str, Any]:
        """Return what `when --json` prints."""
        return {
            "best": self.best.date.to_dict(),
            "last_safe": self.last_safe.date.to_dict() if self.last_safe else None,
            "runs": self.runs,
            "seed": self.seed,
            "dates": [it.to_dict() for it in self.dates],
            "ways": [{"hexes": list(it.route.hexes), "description": it.description} for it in self.ways],
            "changes": [
                vars(it) | {"date": it.date.to_dict(), "obstacle": it.obstacle and with_flags(it.obstacle)}
                for it in self.changes
            ],
        }


@builds_view(StartDates)
def _start_dates_view(found: StartDates) -> StartDates:
    return only(
        found,
        "runs seed deadline",
        expedition=players_view(found.expedition),
        dates=tuple(
            only(it, "day date season way on_time", batch=it.batch and players_view(it.batch))
            for it in found.dates
        ),
        ways=tuple(Way(players_view(it.route), it.description) for it in found.ways),
        changes=tuple(only(it, "day date before after closed_at opens") for it in found.changes),
    )


def best_start(
    expedition: Expedition,
    start: str,
    goal: str,
    *,
    until: str | None = None,
    every: int | None = None,
    via: Sequence[str] = (),
    any_order: bool = False,
    runs: int = RUNS_A_DATE,
    seed: int | None = None,
    deadline: str | None = None,
    runner: Runner | None = None,
) -> StartDates:
    """Roll a trip for each of some dates, on the same dice. The days around a change of route are added.

    Args:
        expedition: Its day 1 is the first date.
        start: A hex or a place; this, `goal`, `via` and `any_order` are as for `plan_route`.
        until: The last date. By default, the range is a year.
        every: The days from one date to the next. By default, as many as give up to 30 dates.
        runs: For each date; this, `seed` and `runner` are as for `simulate`.
        deadline: A date holds for every start. "9d" or "day 9" counts from each.

    Raises:
        InputError: If the expedition has no date.
        NoRouteError: If there is a route on none of the dates.
    """
    check_runs(runs)
    expedition, notes = _by_the_calendar(expedition)
    days = _days(expedition, until, every)
    if len(days) * runs > MAX_RUNS:
        raise InputError(f"{len(days)} dates of {runs:,} runs each are more than {MAX_RUNS:,} runs in all")
    daylight, seed = expedition.outlook.daylight, choose_seed(seed)
    with located(Keyword("deadline")):
        allowed = daylight.deadline(deadline, expedition.depart) if deadline else None
    is_dated = bool(deadline and daylight.is_date(deadline))
    ways = DateWays(expedition, lambda it: plan_route(it, start, goal, via=via, any_order=any_order))
    changes = [change for pair in pairwise(days) for change in ways.changes_between(*pair)]
    if all(ways.way_on(day) is None for day in days):
        raise NoRouteError(ways.obstacle_on(1))

    def odds_on(day: int) -> StartDate:
        route, own = ways.route_on(day), None if is_dated else deadline
        batch = simulate(route, runs=runs, seed=seed, deadline=own, runner=runner) if route else None
        on_time = None if allowed is None else (batch and batch.on_time) or 0.0
        if batch and is_dated and allowed is not None:
            on_time = batch.chance_within(allowed - (day - 1) * HOURS_PER_DAY)
        season = expedition.outlook.season_on(day)
        return StartDate(day, ways.date(day), season, ways.way_on(day), batch, on_time)

    edges = {day for it in changes for day in (it.day - 1, it.day)}
    dates = tuple(map(odds_on, sorted({*days, *edges})))
    found = StartDates(expedition, dates, ways.described(), tuple(changes), runs, seed, notes=notes)
    if not is_dated or allowed is None:
        return found
    due = expedition.almanac.moment(expedition.depart + allowed)
    return replace(
        found, deadline=str(ways.date(due.day_ended)) if due.day_ended else f"{due.date} at {due.time}"
    )


def _by_the_calendar(expedition: Expedition) -> tuple[Expedition, tuple[str, ...]]:
    """Return an expedition without the orders that belong to one date, and remarks on those."""
    if not (date := expedition.almanac.date(1)):
        raise InputError("give the first date on which the party could set out, with ", Keyword("start"))
    notes = tuple(_left_out(expedition))
    free = replace(expedition, season_changes={}).with_orders(start=date.text, season=None, weather_on=())
    if not free.outlook.later_seasons:
        notes += ("The calendar has no change of season, so the date changes nothing on the way.",)
    return free, notes


def _left_out(expedition: Expedition) -> Iterator[str]:
    for name in ("season", "weather_on"):
        if getattr(expedition.orders, name):
            yield Message("The weather goes by the date here, so ", Keyword(name), " is left out.")


def _days(expedition: Expedition, until: str | None, every: int | None) -> list[int]:
    almanac = expedition.almanac
    assert almanac.calendar
    with located(Keyword("until")):
        year = almanac.calendar.year_of(almanac.start)
        last = almanac.day_of(until) if until else len(almanac.calendar.layout(year))
    if every is None:
        least = math.ceil(last / _USUAL_DATES)
        every = next((it for it in _ROUND_STEPS if it >= least), least)
    if every < 1:
        raise InputError(Keyword("every"), f" must be at least 1 day, not {every}")
    days = sorted({*range(1, last, every), last})
    if len(days) > MAX_START_DATES:
        raise InputError(
            f"that is {len(days):,} dates, and the most is {MAX_START_DATES}; raise ", Keyword("every")
        )
    return days
