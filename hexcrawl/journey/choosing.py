"""Choose the way to some stops: by the search alone in one mode, and by arrival among several."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from hexcrawl.expedition import Expedition
from hexcrawl.expedition.costs import Costs
from hexcrawl.journey.course import Plan
from hexcrawl.journey.journey import march
from hexcrawl.march.pace import over_water
from hexcrawl.march.state import ARRIVED, COLLAPSED, State, Stop
from hexcrawl.routing.field import Field
from hexcrawl.routing.search import Planner, follow_fields, leg_fields
from hexcrawl.routing.stop_order import best_order


class Chooser:
    """Finds the best plan to the same stops from any start, searching each graph only once."""

    def __init__(
        self, expedition: Expedition, costs: Costs, stops: Sequence[Stop], *, any_order: bool = False
    ) -> None:
        self._expedition, self._stops, self._any_order = expedition, stops, any_order
        self.planner = Planner(costs)
        self._planners = {tuple(self.planner.modes): self.planner}
        self._fields: dict[tuple[Planner, tuple[int, ...]], list[Field]] = {}

    def best(self, cell: int, origin: State | None = None) -> Plan | None:
        """Return the best plan from a cell, where a journey may be under way; None if there is no way."""
        plans = list(self._plans(cell, origin))
        if len(plans) == 1 and not plans[0].planner.flights:
            return plans[0]
        ends = [(plan, march(self._expedition, plan, plan.start(), (), None, 0).state) for plan in plans]
        arrivals = [
            ((s.outcome != ARRIVED, round(s.clock + s.used, 6)), plan)
            for plan, s in ends
            if not (s.outcome == COLLAPSED and over_water(plan.costs.tables, s))
        ]
        return min(arrivals, key=lambda it: it[0])[1] if arrivals else None

    def _plans(self, cell: int, origin: State | None) -> Iterator[Plan]:
        """Yield the search's choice for each set of the modes, so that one more mode never costs time."""
        every, size = self.planner.modes, self.planner.grid.size
        searched: list[tuple[set[int], set[int]]] = []  # the modes allowed, and those then used
        ways = []
        for modes in (it for count in range(len(every), 0, -1) for it in combinations(every, count)):
            # Taking away modes that went unused changes nothing, but for how ties fall.
            if any(used <= set(modes) <= allowed and used != set(modes) for allowed, used in searched):
                continue
            plan = self._plan(modes, cell, origin)
            steps = (pair for leg in plan.legs for pair in pairwise(leg))
            searched.append((set(modes), {a // size for a, b in steps if a // size == b // size}))
            if plan.legs and plan.legs not in ways:
                ways.append(plan.legs)
                yield plan

    def _plan(self, modes: tuple[int, ...], cell: int, origin: State | None) -> Plan:
        if modes not in self._planners:
            self._planners[modes] = Planner(self.planner.costs, modes)
        planner, stops = self._planners[modes], self._stops
        starts = starting_nodes(planner, cell, origin)
        if self._any_order:
            order = best_order(planner.choice, starts, [stop.cell for stop in stops[:-1]], stops[-1].cell)
            stops = [*(stops[index] for index in order), stops[-1]]
        cells = tuple(stop.cell for stop in stops)
        if (planner, cells) not in self._fields:
            self._fields[planner, cells] = leg_fields(planner.choice, cells)
        fields = self._fields[planner, cells]
        return Plan(
            planner, stops, fields, follow_fields(planner, planner.choice, starts, cells, fields), origin
        )


def starting_nodes(planner: Planner, cell: int, origin: State | None) -> list[int]:
    """Return the nodes from which a route may begin. A party under way is in one mode already."""
    return [planner.hours.nodes_at(cell)[origin.mode]] if origin else planner.starting_nodes(cell)
