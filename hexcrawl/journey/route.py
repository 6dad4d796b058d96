"""The best route between two places, and the journey that it makes when no dice are rolled."""

import dataclasses
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from hexcrawl.errors import InputError, located
from hexcrawl.expedition import Expedition
from hexcrawl.expedition.calendar import Moment
from hexcrawl.expedition.costs import Costs
from hexcrawl.expedition.orders import listed
from hexcrawl.expedition.setup import split_suffix
from hexcrawl.journey.choosing import Chooser, starting_nodes
from hexcrawl.journey.course import Plan
from hexcrawl.journey.explain import Step, explain
from hexcrawl.journey.itinerary import Day
from hexcrawl.journey.journey import Journey, march
from hexcrawl.limits import MAX_ALTERNATIVES, MAX_PLANNED_HOURS, MAX_STOPS
from hexcrawl.march.happenings import ENDURANCE
from hexcrawl.march.state import GAVE_UP, State, Stop
from hexcrawl.routing.alternatives import other_ways
from hexcrawl.routing.blocked import no_route
from hexcrawl.routing.contrast import what_sets_apart
from hexcrawl.routing.search import Planner, leg_fields, total_weight
from hexcrawl.rules.values import Dice
from hexcrawl.units import parse_duration

_MOST_YEARS = MAX_PLANNED_HOURS // (365 * 24)
_TOO_LONG = f"this journey would take more than {_MOST_YEARS} years; check the speed and the hex size"


@dataclass(frozen=True, eq=False)
class Route:
    """A way across a map. Its times are those of the journey with no dice.

    Attributes:
        alternatives: Other ways, if any were asked for and there are any.
        description: For an alternative, what sets it apart from the best route.
    """

    expedition: Expedition
    plan: Plan
    alternatives: tuple["Route", ...] = ()
    description: str = ""

    def __repr__(self) -> str:
        return f"<Route {self.hexes[0]} to {self.hexes[-1]}, {len(self.cells)} hexes>"

    @cached_property
    def cells(self) -> tuple[int, ...]:
        """The cells of the map's grid from start to goal."""
        under_way = [self.plan.origin.here] if self.plan.origin else []
        return tuple(cell for cell, _ in groupby([*under_way, *(cell for _, cell in self.plan.nodes)]))

    @property
    def hexes(self) -> tuple[str, ...]:
        """The hexes' numbers, both ends included."""
        return tuple(map(self.expedition.world.grid.label, self.cells))

    @property
    def stops(self) -> tuple[str, ...]:
        """The hexes called at on the way, in the order of the visits."""
        return tuple(self.expedition.world.grid.label(stop.cell) for stop in self.plan.stops[:-1])

    @property
    def miles(self) -> float:
        """The distance from start to goal."""
        return (
            self.journey.miles
            if self.plan.origin
            else (len(self.cells) - 1) * self.expedition.world.hex_miles
        )

    @cached_property
    def journey(self) -> Journey:
        """The journey with no dice: every test passes, and the weather is the expected one."""
        journey = march(self.expedition, self.plan, self.plan.start(), (), seed=None, run=0)
        if journey.state.outcome == GAVE_UP:
            raise InputError(_TOO_LONG)
        return journey

    @property
    def march_hours(self) -> float:
        """Hours on the move."""
        return self.journey.march_hours

    @property
    def elapsed_hours(self) -> float:
        """Hours from departure to arrival."""
        return self.journey.elapsed_hours

    @property
    def arrival(self) -> Moment | None:
        """The day and time of arrival; None if hunger or fatigue would end the journey first."""
        return self.journey.arrival

    @property
    def days(self) -> tuple[Day, ...]:
        """The itinerary."""
        return self.journey.days

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Each step's sum, by daylight and at the chosen pace."""
        return explain(self.plan)

    @property
    def tests_assumed(self) -> int:
        """How many endurance rolls the times take as passed."""
        return len(self._chances)

    @property
    def chance_of_passing(self) -> float:
        """The chance of passing all of those."""
        return math.prod(self._chances, start=1.0)

    @cached_property
    def _chances(self) -> list[float]:
        t, chances = self.plan.costs.tables, []
        for it in self.journey.happenings:
            if it.kind == ENDURANCE:
                roll, needed = t.endurance[int(it.values[0])], int(it.values[1])
                chances.append(Dice(roll.dice, roll.sides).chance_of(needed - roll.bonus))
        return chances

    def hours_until(self, deadline: str, *, since: float | None = None) -> float:
        """Return the hours from departure to a deadline. A length of time may count from another moment."""
        departure = self.journey.departure
        start = departure if since is None else since
        with located("--deadline"):
            return self.expedition.setup.daylight.deadline(str(deadline), start) - (departure - start)

    def alternative(self, number: int) -> "Route":
        """Return one of `alternatives`, counted from 1, or for 0 this route."""
        if number > len(self.alternatives):
            raise InputError(f"there is no alternative {number}")
        return (self, *self.alternatives)[number]

    def with_orders(self, **changes: Any) -> "Route":
        """Return the same way, marched to other orders for the pace and the day."""
        return self._for(self.expedition.with_orders(**changes))

    def with_rations(self, rations: int) -> "Route":
        """Return the same way, travelled by a party that packs more or less food."""
        party = dataclasses.replace(self.expedition.party, rations=rations)
        return self._for(dataclasses.replace(self.expedition, party=party))

    def _for(self, expedition: Expedition) -> "Route":
        costs = expedition.costs([self.plan.nodes[0][1], *(stop.cell for stop in self.plan.stops)])
        planner = Planner(costs, self.plan.planner.modes)
        fields = leg_fields(planner.choice, [stop.cell for stop in self.plan.stops])
        return Route(expedition, dataclasses.replace(self.plan, planner=planner, fields=fields))

    def totals(self) -> dict[str, Any]:
        """Return the part of `to_dict` that needs no map."""
        return {
            "miles": self.miles,
            "march_hours": self.march_hours,
            "elapsed_hours": self.elapsed_hours,
            "arrival": self.arrival._asdict() if self.arrival else None,
            "tests_assumed": self.tests_assumed,
            "chance_of_passing": self.chance_of_passing,
        }

    def to_dict(self, *, explain: bool = False, players: bool = False) -> dict[str, Any]:
        """Return what `route --json` prints."""
        days = self.journey.itinerary(players=players)
        return {
            "hexes": list(self.hexes),
            "stops": list(self.stops),
            **self.totals(),
            "days": [dataclasses.asdict(day) for day in days],
            "description": self.description,
            "alternatives": [other.to_dict(explain=explain, players=players) for other in self.alternatives],
        } | ({"steps": [dataclasses.asdict(step) for step in self.steps]} if explain else {})


def plan_route(
    expedition: Expedition,
    start: str,
    goal: str,
    *,
    via: Sequence[str] = (),
    any_order: bool = False,
    alternatives: int = 0,
) -> Route:
    """Return the route with the fewest marching hours or, across modes, the soonest arrival.

    Args:
        expedition: Who travels, where and how.
        start: A hex's number or a place's name.
        goal: Likewise.
        via: Stops on the way. "Ruin:2d" stays there for two days.
        any_order: Whether to visit the stops in the best order, and not as given.
        alternatives: How many clearly different routes to look for as well.

    Raises:
        NoRouteError: Saying what is in the way, and how near the party can get.
        InputError: For an unknown place or a hex off the map.
    """
    cell = expedition.world.locate(start)
    return plan_from(expedition, cell, goal, via=via, any_order=any_order, alternatives=alternatives)


def plan_from(
    expedition: Expedition,
    start: int,
    goal: str,
    *,
    origin: Callable[[Costs], State] | None = None,
    via: Sequence[str] = (),
    any_order: bool = False,
    alternatives: int = 0,
) -> Route:
    """Return `plan_route`'s answer from a cell. For a journey under way, `origin` gives its state."""
    if not 0 <= alternatives <= MAX_ALTERNATIVES:
        raise InputError(f"ask for 0 to {MAX_ALTERNATIVES} alternatives, not {alternatives}")
    stops = [*_stops(expedition, listed(via)), Stop(expedition.world.locate(goal), 0.0)]
    costs = expedition.costs([start, *(stop.cell for stop in stops)])
    state, chooser = origin(costs) if origin else None, Chooser(expedition, costs, stops, any_order=any_order)
    plan = chooser.best(start, state)
    if plan is None:
        raise no_route(
            chooser.planner, starting_nodes(chooser.planner, start, state), [it.cell for it in stops]
        )
    if 3 * total_weight(plan.planner.days, plan.legs) > MAX_PLANNED_HOURS:
        raise InputError(_TOO_LONG)
    return Route(expedition, plan, _alternatives(expedition, chooser.planner, plan, alternatives))


def _alternatives(expedition: Expedition, planner: Planner, best: Plan, count: int) -> tuple[Route, ...]:
    if not count:
        return ()
    cells = [stop.cell for stop in best.stops]
    if best.planner is not planner:  # it does without some mode, which the others may use
        best = dataclasses.replace(best, planner=planner, fields=leg_fields(planner.choice, cells))
    starts = starting_nodes(planner, best.nodes[0][1], best.origin)
    others = [
        Route(
            expedition,
            dataclasses.replace(best, legs=legs),
            description=what_sets_apart(planner.costs, legs, best.legs),
        )
        for legs in other_ways(planner, starts, cells, best.legs, count)
    ]
    if len(planner.modes) > 1:
        others.sort(key=lambda route: (route.arrival is None, route.elapsed_hours))
    return tuple(others)


def _stops(expedition: Expedition, via: Sequence[str]) -> list[Stop]:
    if len(via) > MAX_STOPS:
        raise InputError(f"a route has at most {MAX_STOPS} stops, not {len(via)}")
    stops = []
    with located("--via"):
        for text in via:
            where, stay = split_suffix(expedition.world, text)
            stops.append(Stop(expedition.world.locate(where), 0.0 if stay is None else parse_duration(stay)))
    if sum(stop.stay for stop in stops) > MAX_PLANNED_HOURS:
        raise InputError(_TOO_LONG)
    return stops
