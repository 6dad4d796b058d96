"""Turn the options that compare was given into the plans that it compares."""

import dataclasses
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hexcrawl.cli.route_options import Ends
from hexcrawl.cli.terminal import note
from hexcrawl.cli.trip_options import Trip
from hexcrawl.common.errors import NoRouteError
from hexcrawl.common.names import name_key, plain
from hexcrawl.common.wording import option_words
from hexcrawl.results.comparison import check_plan_count
from hexcrawl.results.marching_plans import marching_plans
from hexcrawl.results.route import Route

# What compare can vary, and how each value reads in a plan's name.
VARIED = {
    **dict.fromkeys(["party", "speed", "mode", "pace", "weather", "climate", "season"], "{}"),
    "rules": "{} rules",
    "at_limit": "{} at the limit",
    "hours_per_day": "{} h a day",
    "depart": "leave at {}",
    "day_start": "start at {}",
}


class Choice(NamedTuple):
    """One plan, and the options that it came from."""

    route: Route
    ends: Ends
    trip: Trip
    alternative: int = 0

    def arguments(self) -> list[str]:
        """Return the words that give simulate, travel or route this very plan."""
        follow = option_words({"follow": self.alternative or None})
        return [*self.ends.arguments(), *self.trip.arguments(), *follow]


def choices(
    ends: Ends, trip: Trip, varied: Mapping[str, Sequence[str]], alternatives: int, deadline: str | None
) -> dict[str, Choice]:
    """Return a plan for every mix of the repeated options or, if there is only one, the ways to march it."""
    plans: dict[str, Choice] = {}
    for name, choice in _mixes(ends, trip, varied, alternatives):
        plans[f"{name} ({len(plans) + 1})" if name in plans else name] = choice
    for remark in dict.fromkeys(remark for it in plans.values() for remark in it.route.expedition.notes):
        note(remark)
    if len(plans) > 1 or alternatives:
        return plans
    (only,) = plans.values()
    return {name: _marched(only, it) for name, it in marching_plans(only.route, deadline=deadline).items()}


def _marched(choice: Choice, route: Route) -> Choice:
    before, after = vars(choice.route.expedition.orders), vars(route.expedition.orders)
    changes = {name: value for name, value in after.items() if value != before[name]}
    orders = dataclasses.replace(choice.trip.orders, **changes)
    return choice._replace(route=route, trip=dataclasses.replace(choice.trip, orders=orders))


def _mixes(
    ends: Ends, trip: Trip, varied: Mapping[str, Sequence[str]], alternatives: int
) -> Iterator[tuple[str, Choice]]:
    """Yield each mix that has a route, named by what sets it apart."""
    axes = {
        name: list(dict.fromkeys(values)) for name, values in {"via": ends.via, **varied}.items() if values
    }
    count = math.prod(map(len, axes.values()))
    check_plan_count(count * (1 + alternatives))
    worlds = {rules: ends.world(rules) for rules in axes.get("rules", [None])}
    blocked = []
    for values in itertools.product(*axes.values()):
        mix = dict(zip(axes, values, strict=True))
        label = ", ".join(_reads(name, value) for name, value in mix.items() if len(axes[name]) > 1)
        way = dataclasses.replace(ends, via=_stops(mix.pop("via", "")))
        files = {name: mix.pop(name, None) for name in ("party", "rules")}
        one = dataclasses.replace(trip, orders=dataclasses.replace(trip.orders, **mix), **files)  # type: ignore[arg-type]
        try:
            best = way.plan(one, alternatives=alternatives, world=worlds[one.rules])
        except NoRouteError as error:
            blocked.append((label, error))
            continue
        for number, route in enumerate((best, *best.alternatives)):
            name = ", ".join(filter(None, [label, route.description or "best route" * bool(alternatives)]))
            yield name, Choice(route, way, one, number)
    if len(blocked) == count:
        raise blocked[0][1]
    for label, reason in blocked:
        note(f"Left out, {label}. {reason}")


def _stops(text: str) -> tuple[str, ...]:
    return () if name_key(text) in ("", "direct") else tuple(stop.strip() for stop in text.split(" > "))


def _reads(option: str, value: str) -> str:
    if option == "via":
        return f"via {plain(value)}" if _stops(value) else "direct"
    return VARIED[option].format(plain(Path(value).stem if value.endswith(".toml") else value))
