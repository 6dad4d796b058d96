"""Days and times of day. The clock counts hours from midnight at the start of day 1."""

from typing import Any, NamedTuple

from hexcrawl.common.units import HOURS_PER_DAY
from hexcrawl.world.calendar.years import Date


class Moment(NamedTuple):
    """A day, from 1, and a time such as "14:05"."""

    day: int
    time: str

    @property
    def date(self) -> Date | None:
        """The day's date, on a trip that has a calendar."""
        return None

    @property
    def day_ended(self) -> int | None:
        """At midnight, the day that has just ended, by which people name that moment."""
        return self.day - 1 if self.time == "00:00" and self.day > 1 else None

    def __str__(self) -> str:
        return f"day {self.day} at {self.time}"

    def to_dict(self) -> dict[str, Any]:
        """Return the day, the time and, if there is one, the date."""
        return self._asdict() | ({"date": self.date.to_dict()} if self.date else {})


def moment(clock: float) -> Moment:
    """Return a reading of the clock, to the nearest minute.

    >>> moment(62.09)
    Moment(day=3, time='14:05')
    """
    days, minutes = divmod(round(clock * 60), HOURS_PER_DAY * 60)
    return Moment(days + 1, f"{minutes // 60:02}:{minutes % 60:02}")
