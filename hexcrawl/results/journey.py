"""One journey, marched in plain Python so that every roll can be logged."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from hexcrawl.common.errors import InputError
from hexcrawl.common.limits import MAX_SEED
from hexcrawl.common.seeds import choose_seed
from hexcrawl.engine import events as kinds
from hexcrawl.engine.departure import give_up_hour, lucks_in_play
from hexcrawl.engine.dice import run_key
from hexcrawl.engine.events import Happening
from hexcrawl.engine.march import advance
from hexcrawl.engine.state import ARRIVED, UNDERWAY, State
from hexcrawl.results.itinerary import Day, itinerary
from hexcrawl.results.narration import OUTCOMES, Event, Narrator
from hexcrawl.trip import Expedition
from hexcrawl.trip.costs import Costs
from hexcrawl.world.calendar import Moment, moment
from hexcrawl.world.players import known_to

if TYPE_CHECKING:
    from hexcrawl.results.route import Route


@dataclass(frozen=True, eq=False)
class Journey:
    """How one journey went.

    Attributes:
        seed: None if no dice were rolled.
    """

    route: "Route" = field(repr=False)
    seed: int | None
    run: int
    departure: float = field(repr=False)
    state: State = field(repr=False)

    @property
    def expedition(self) -> Expedition:
        """Who travelled, where and how."""
        return self.route.expedition

    @property
    def outcome(self) -> str:
        """How it ended: "arrived", "gave_up", "collapsed" or "stranded"."""
        return OUTCOMES[self.state.outcome]

    @property
    def elapsed_hours(self) -> float:
        """Hours from departure to the end."""
        return self.state.clock + self.state.hour_fraction - self.departure

    @property
    def march_hours(self) -> float:
        """Hours spent on the move."""
        return self.state.march_hours

    @property
    def miles(self) -> float:
        """The distance really covered."""
        return (self.happenings[-1].steps - self.happenings[0].steps) * self.expedition.world.hex_miles

    @property
    def arrival(self) -> Moment | None:
        """The day and time of arrival, or None if the party never arrived."""
        return moment(self.departure + self.elapsed_hours) if self.state.outcome == ARRIVED else None

    @property
    def happenings(self) -> list[Happening]:
        """The march's own numeric log."""
        return self.state.log

    @cached_property
    def visits(self) -> list[tuple[int, Happening]]:
        """Each cell really passed through, ends included, with the happening that led there."""
        visits = [(self.happenings[0].here, self.happenings[0])]
        for before, it in pairwise(self.happenings):
            if it.kind == kinds.ENTER and it.here != visits[-1][0]:
                visits.append((it.here, it))
            elif it.kind == kinds.SWEPT:
                visits += [(cell, it) for cell in swept_through(self.route.costs, before.next_cell, it)]
        return visits

    @property
    def hexes(self) -> tuple[str, ...]:
        """The hexes really passed through, both ends included."""
        return tuple(self.expedition.world.grid.label(cell) for cell, _ in self.visits)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """The log: each roll, rest, camp and hex."""
        return self.log()

    def log(self, *, hourly: bool = False, players: bool = False) -> tuple[Event, ...]:
        """Return the log. `hourly` adds an event for every hour, and `players` names no secret place."""
        narrator = Narrator(
            self.route.costs, self.expedition.units, self.departure, hourly=hourly, players=players
        )
        return tuple(narrator.tell(self.happenings))

    @cached_property
    def days(self) -> tuple[Day, ...]:
        """The journey, one day's march at a time."""
        return self.itinerary()

    def itinerary(self, *, players: bool = False) -> tuple[Day, ...]:
        """Return the days; for `players`, they pass no secret place."""
        places = known_to(self.expedition.world, players=players).places_by_cell
        return itinerary(self.route.costs, self.happenings, places)

    def to_dict(self, *, hourly: bool = False, players: bool = False) -> dict[str, Any]:
        """Return what `travel --json` prints."""
        return {
            "outcome": self.outcome,
            "seed": self.seed,
            "run": self.run,
            "miles": self.miles,
            "march_hours": self.march_hours,
            "elapsed_hours": self.elapsed_hours,
            "arrival": self.arrival._asdict() if self.arrival else None,
            "hexes": list(self.hexes),
            "events": [event.to_dict() for event in self.log(hourly=hourly, players=players)],
        }


def swept_through(costs: Costs, ford: int, swept: Happening) -> list[int]:
    """Return the cells down which a river carried the party, from the ford's on; none if it stayed put."""
    cells = [ford] * bool(swept.values[0])
    for _ in range(int(swept.values[0])):
        cells.append(
            costs.expedition.world.grid.neighbour(cells[-1], int(costs.tables.downstream[cells[-1]]) - 1)
        )
    return cells


def march(
    route: "Route", s: State, lucks: Collection[str] = (), seed: int | None = None, run: int = 0
) -> Journey:
    """March from a state to the journey's end."""
    tables, course, departure = route.costs.tables, route.course(lucks), s.clock + s.hour_fraction
    while s.outcome == UNDERWAY:
        advance(tables, course, s)
    return Journey(route, seed, run, departure, s)


def rolled_start(route: "Route", lucks: Collection[str]) -> State:
    """Return the first state of a rolled journey, which gives up if it takes far longer than planned."""
    s = route.start(lucks)
    s.give_up_hour = give_up_hour(s, route.elapsed_hours)
    return s


def travel(route: "Route", *, seed: int | None = None, run: int = 0) -> Journey:
    """Roll one journey along a route. It is row `run` of any batch with the same seed."""
    if not 0 <= run <= MAX_SEED:
        raise InputError(f"a run must be from 0 to {MAX_SEED}")
    seed, lucks = choose_seed(seed), lucks_in_play(route.costs)
    s = rolled_start(route, lucks)
    s.key = run_key(seed, int(run))
    return march(route, s, lucks, seed, int(run))
