"""What the order to lodge gains and costs on a route."""

import copy
import dataclasses
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexcrawl.engine.events import CampMade
from hexcrawl.engine.tables import BEDS
from hexcrawl.routing.search import Planner

if TYPE_CHECKING:
    from hexcrawl.results.route import Route


@dataclass(frozen=True)
class Lodging:
    """The journey with no dice, against the same one with no thought for beds.

    Attributes:
        nights: How many nights there are on the way, stays aside.
        beds: The hex of each night that is spent in a settlement.
        extra_hours: How much later the party arrives, or None unless it arrives both ways.
        extra_tests: How many more endurance rolls it makes.
    """

    nights: int
    beds: tuple[str, ...]
    extra_hours: float | None
    extra_tests: int


def lodging_on(route: "Route") -> Lodging:
    """March the route again without lodging, and compare."""
    costs, tables = copy.copy(route.costs), route.costs.tables
    costs.tables = tables._replace(parameters=tables.parameters._replace(lodge=0.0))
    camping = dataclasses.replace(route, planner=Planner(costs, route.planner.modes))
    camps = [it for it in route.journey.entries if isinstance(it.what, CampMade)]
    label = route.expedition.world.grid.label
    return Lodging(
        nights=len(camps),
        beds=tuple(label(it.here) for it in camps if not it.share and tables.marks[it.here] & BEDS),
        extra_hours=route.elapsed_hours - camping.elapsed_hours
        if route.arrival and camping.arrival
        else None,
        extra_tests=route.tests_assumed - camping.tests_assumed,
    )
