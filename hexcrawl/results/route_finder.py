"""Find the best route: by the search alone in one mode, and by arrival among several."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise

from hexcrawl.common.errors import InputError, Keyword, located
from hexcrawl.common.limits import MAX_ALTERNATIVES, MAX_PLANNED_HOURS
from hexcrawl.engine.ground import over_water
from hexcrawl.engine.state import ARRIVED, COLLAPSED, State, Stop
from hexcrawl.results.journey import march
from hexcrawl.results.route import TOO_LONG, Route
from hexcrawl.results.seasonal_routes import best_over_seasons, costs_at
from hexcrawl.routing.alternatives import other_ways
from hexcrawl.routing.contrast import what_sets_apart
from hexcrawl.routing.obstacles import no_route
from hexcrawl.routing.search import Planner, follow_fields, total_weight
from hexcrawl.routing.stop_order import best_order
from hexcrawl.trip import Expedition
from hexcrawl.trip.costs import Costs, costs_of
from hexcrawl.trip.orders import listed
from hexcrawl.trip.stops import read_stops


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
        via: Stops on the way. "Ruin:2d" stays there for two days, and "Ruin by day 4" has a deadline.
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
    clock: int | None = None,
    via: Sequence[str] = (),
    any_order: bool = False,
    alternatives: int = 0,
) -> Route:
    """Return `plan_route`'s answer from a cell.

    For a journey under way, `origin` gives its state. For a party that has waited before setting out,
    `clock` gives the hour, and so the season.
    """
    if not 0 <= alternatives <= MAX_ALTERNATIVES:
        raise InputError(f"ask for 0 to {MAX_ALTERNATIVES} alternatives, not {alternatives}")
    with located(Keyword("via")):
        asked = read_stops(expedition.world, listed(via))
    if sum(it.stay for it in asked) > MAX_PLANNED_HOURS:
        raise InputError(TOO_LONG)
    end = expedition.world.locate(goal)
    costs = costs_of(expedition, [start, *(it.cell for it in asked), end])
    state = origin(costs) if origin else None
    clock = state.clock if state else expedition.depart if clock is None else clock
    with located(Keyword("via")):
        departure = clock + state.hour_fraction if state else clock
        stops = [*(it.as_stop(expedition, departure) for it in asked), Stop(end, 0.0)]
    finder = RouteFinder(costs_at(costs, clock), stops, any_order=any_order)
    best = finder.best(start, state)
    if expedition.outlook.turns:
        best = best_over_seasons(
            costs, best, lambda it: RouteFinder(it, stops, any_order=any_order).best(start, state), clock
        )
    if best is None:
        raise no_route(
            finder.planner, _starting_nodes(finder.planner, start, state), [it.cell for it in stops]
        )
    if 3 * total_weight(best.planner.days, best.legs) > MAX_PLANNED_HOURS:
        raise InputError(TOO_LONG)
    planner = finder.planner if best.costs is finder.planner.costs else Planner(best.costs)
    return dataclasses.replace(best, alternatives=_alternatives(planner, best, alternatives))


def _alternatives(planner: Planner, best: Route, count: int) -> tuple[Route, ...]:
    if not count:
        return ()
    cells = [stop.cell for stop in best.calls]
    if best.planner is not planner:  # it does without some mode, which the others may use
        best = dataclasses.replace(best, planner=planner)
    starts = _starting_nodes(planner, best.nodes[0][1], best.origin)
    others = [
        dataclasses.replace(best, legs=legs, description=what_sets_apart(planner.costs, legs, best.legs))
        for legs in other_ways(planner, starts, cells, best.legs, count)
    ]
    if len(planner.modes) > 1:
        others.sort(key=lambda route: (route.arrival is None, route.elapsed_hours))
    return tuple(others)


class RouteFinder:
    """Finds the best route to the same stops from any start, searching each graph only once."""

    def __init__(self, costs: Costs, stops: Sequence[Stop], *, any_order: bool = False) -> None:
        self._stops, self._any_order = stops, any_order
        self.planner = Planner(costs)
        self._planners = {tuple(self.planner.modes): self.planner}

    def best(self, cell: int, origin: State | None = None) -> Route | None:
        """Return the best route from a cell, where a journey may be under way; None if there is no way."""
        routes = list(self._routes(cell, origin))
        if len(routes) == 1 and not routes[0].planner.flights:
            return routes[0]
        ends = [(route, march(route).state) for route in routes]
        arrivals = [
            ((s.outcome != ARRIVED, round(s.clock + s.hour_fraction, 6)), route)
            for route, s in ends
            if not (s.outcome == COLLAPSED and over_water(route.costs.tables, s))
        ]
        return min(arrivals, key=lambda it: it[0])[1] if arrivals else None

    def _routes(self, cell: int, origin: State | None) -> Iterator[Route]:
        """Yield the search's choice for each set of the modes, so that one more mode never costs time."""
        every, size = self.planner.modes, self.planner.grid.size
        searched: list[tuple[set[int], set[int]]] = []  # the modes allowed, and those then used
        ways = []
        for modes in (it for count in range(len(every), 0, -1) for it in combinations(every, count)):
            # Taking away modes that went unused changes nothing, but for how ties fall.
            if any(used <= set(modes) <= allowed and used != set(modes) for allowed, used in searched):
                continue
            route = self._route(modes, cell, origin)
            steps = (pair for leg in route.legs for pair in pairwise(leg))
            searched.append((set(modes), {a // size for a, b in steps if a // size == b // size}))
            if route.legs and route.legs not in ways:
                ways.append(route.legs)
                yield route

    def _route(self, modes: tuple[int, ...], cell: int, origin: State | None) -> Route:
        if modes not in self._planners:
            self._planners[modes] = Planner(self.planner.costs, modes)
        planner, stops = self._planners[modes], self._stops
        starts = _starting_nodes(planner, cell, origin)
        if self._any_order:
            order = best_order(planner.choice, starts, [stop.cell for stop in stops[:-1]], stops[-1].cell)
            stops = [*(stops[index] for index in order), stops[-1]]
        cells = tuple(stop.cell for stop in stops)
        legs = follow_fields(planner, planner.choice, starts, cells, planner.fields(cells))
        return Route(planner, stops, legs, origin)


def _starting_nodes(planner: Planner, cell: int, origin: State | None) -> list[int]:
    """Return the nodes from which a route may begin. A party under way is in one mode already."""
    return [planner.hours.nodes_at(cell)[origin.mode]] if origin else planner.starting_nodes(cell)
