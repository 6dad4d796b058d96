"""Moons and their phases."""

from dataclasses import dataclass
from typing import NamedTuple

from hexcrawl.world.calendar.leaps import LeapRule

PHASES = (
    "new",
    "waxing crescent",
    "first quarter",
    "waxing gibbous",
    "full",
    "waning gibbous",
    "last quarter",
    "waning crescent",
)


class Phase(NamedTuple):
    """A part of a moon's cycle."""

    name: str
    days: float


class YearDay(NamedTuple):
    """A day of any year: some days after the start of a month, which is counted from 0."""

    month: int
    days_in: int = 0


class Restart(NamedTuple):
    """Simple Calendar starts a moon's cycle afresh in some years, and nudges it on in those between.

    Attributes:
        nudge: The days added for each year since the restart.
        in_those_years: False if a year of restarting itself goes by the first new moon.
    """

    years: LeapRule
    on: YearDay
    nudge: float
    in_those_years: bool = True


@dataclass(frozen=True)
class Moon:
    """A moon that goes through its phases in a fixed number of days.

    Attributes:
        new_on: The calendar's number for a day on which the cycle begins.
        lead: The days by which the phases run ahead of that.
    """

    name: str
    cycle: float
    phases: tuple[Phase, ...]
    new_on: float
    lead: float = 0.0
    restart: Restart | None = None

    def phase(self, age: float) -> str:
        """Return the phase at some days after a new moon."""
        left = round((age + self.lead) % self.cycle, 9)
        for phase in self.phases:
            if left < phase.days:
                return phase.name
            left = round(left - phase.days, 9)
        return self.phases[0].name


def plain_moon(name: str, cycle: float, new_on: float) -> Moon:
    """Return a moon that is new, full or at a quarter on the one day nearest to that instant."""
    day = min(1.0, cycle / len(PHASES))
    phases = (Phase(it, cycle / 4 - day if index % 2 else day) for index, it in enumerate(PHASES))
    return Moon(name, cycle, tuple(phases), new_on, lead=day / 2)
