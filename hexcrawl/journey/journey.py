"""One journey, marched in plain Python so that every roll can be logged."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from hexcrawl.expedition import Expedition
from hexcrawl.expedition.calendar import Moment, moment
from hexcrawl.expedition.costs import Costs
from hexcrawl.journey.course import Plan
from hexcrawl.journey.itinerary import Day, itinerary
from hexcrawl.journey.narration import OUTCOMES, Event, Narrator
from hexcrawl.march import happenings as kinds
from hexcrawl.march.happenings import Happening
from hexcrawl.march.state import ARRIVED, UNDERWAY, State
from hexcrawl.march.travel import advance
from hexcrawl.world.players import known_to


@dataclass(frozen=True, eq=False)
class Journey:
    """How one journey went.

    Attributes:
        seed: None if no dice were rolled.
    """

    expedition: Expedition = field(repr=False)
    seed: int | None
    run: int
    plan: Plan = field(repr=False)
    departure: float = field(repr=False)
    state: State = field(repr=False)

    @property
    def outcome(self) -> str:
        """How it ended: "arrived", "gave_up", "collapsed" or "stranded"."""
        return OUTCOMES[self.state.outcome]

    @property
    def elapsed_hours(self) -> float:
        """Hours from departure to the end."""
        return self.state.clock + self.state.used - self.departure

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
                visits += [(cell, it) for cell in swept_through(self.plan.costs, before.next_cell, it)]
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
            self.plan.costs, self.expedition.units, self.departure, hourly=hourly, players=players
        )
        return tuple(narrator.tell(self.happenings))

    @cached_property
    def days(self) -> tuple[Day, ...]:
        """The journey, one day's march at a time."""
        return self.itinerary()

    def itinerary(self, *, players: bool = False) -> tuple[Day, ...]:
        """Return the days; for `players`, they pass no secret place."""
        places = known_to(self.expedition.world, players=players).places_by_cell
        return itinerary(self.plan.costs, self.happenings, places)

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
        cells.append(costs.setup.world.grid.neighbour(cells[-1], int(costs.tables.downstream[cells[-1]]) - 1))
    return cells


def march(
    expedition: Expedition, plan: Plan, s: State, lucks: Collection[str], seed: int | None, run: int
) -> Journey:
    """March from a state to the journey's end."""
    tables, course, departure = plan.costs.tables, plan.course(lucks), s.clock + s.used
    while s.outcome == UNDERWAY:
        advance(tables, course, s)
    return Journey(expedition, seed, run, plan, departure, s)
