"""The orders that the search for a plan may change, and the values worth trying for each."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from hexcrawl.common.limits import MAX_HOURS_PER_DAY
from hexcrawl.common.units import HOURS_PER_DAY
from hexcrawl.results.route import Route
from hexcrawl.rules.travel_model import AT_LIMIT_POLICIES
from hexcrawl.trip import Expedition

_LONGER_DAYS, _LAST_PUSHES = (1, 2, 4), (2, 4, 8)  # hours past the ordinary day
_BEFORE_DAWN = 2
_DAYS_TUNED = 5  # so many of the last days have their hours tried one by one


class March(NamedTuple):
    """How to march.

    Attributes:
        hours: As `Expedition.day_limits`.
    """

    pace: str
    at_limit: str
    hours: tuple[int, ...]
    depart: int
    day_start: int
    night_march: bool

    @classmethod
    def of(cls, expedition: Expedition) -> "March":
        """Return how an expedition is ordered to march."""
        it = expedition
        return cls(it.pace, it.at_limit, it.day_limits, it.depart, it.day_start, it.orders.night_march)

    def changes_from(self, ordered: "March") -> dict[str, Any]:
        """Return the `Orders` that turn another march into this one. None restores a default."""
        orders = {
            "pace": self.pace,
            "at_limit": self.at_limit,
            "hours_per_day": ",".join(map(str, self.hours)) or None,
            "depart": f"{self.depart:02}:00",
            "day_start": f"{self.day_start:02}:00",
            "night_march": self.night_march,
        }
        changed = [own != theirs for own, theirs in zip(self, ordered, strict=True)]
        # With no hour of its own, the departure would follow the day's start.
        changed[self._fields.index("depart")] |= self.day_start != ordered.day_start
        return {
            name: value for (name, value), differs in zip(orders.items(), changed, strict=True) if differs
        }


class Choices:
    """The marches that differ from a given one in a single respect."""

    def __init__(self, route: Route, *, pressed: bool, may_leave_sooner: bool) -> None:
        """Take the route as ordered. Only a party that is `pressed` for time sets out in the dark."""
        expedition = route.expedition
        self.ordered = ordered = March.of(expedition)
        self.day = min(mode.day for mode in expedition.modes)
        self._dawn = expedition.outlook.daylight.dawn
        early = [self._dawn, *[max(self._dawn - _BEFORE_DAWN, 0), 0] * pressed]
        self._starts = [ordered.day_start, *(hour for hour in early if hour < ordered.day_start)]
        self._may_leave_sooner = may_leave_sooner
        self._night_matters = len(expedition.modes) > 1 or any(stop.stay for stop in route.calls)
        self._under_way = route.origin is not None
        self._night_matters |= self._under_way
        paces, gallops = expedition.rules.paces, any(mode.rules.gallops for mode in expedition.modes)
        usable = [name for name in expedition.paces if gallops or not paces[name].mounted]
        slowest = min(
            usable.index(name) for name in (ordered.pace, expedition.rules.day.pace) if name in usable
        )
        # A slower pace pays only by keeping the party on course, or fed.
        careful = "lost" in expedition.hazards or expedition.party.rations is not None
        paced = any(mode.paced for mode in expedition.modes)
        self.paces = usable[max(slowest - careful, 0) :] if paced else [ordered.pace]
        self._tiring = {name for name in self.paces if paced and paces[name].standard < MAX_HOURS_PER_DAY}

    def changes(self, march: March) -> dict[str, Any]:
        """Return the `Orders` that give a march. A party under way has no hour of leaving."""
        changes = march.changes_from(self.ordered)
        return {name: it for name, it in changes.items() if name != "depart" or not self._under_way}

    def bother(self, march: March) -> tuple[int, ...]:
        """Return figures that sort marches by how much they ask of a party, and then of its game master."""
        in_the_dark = max(self._dawn - min(march.depart, march.day_start), 0)
        overtime = sum(max(hours - self.day, 0) for hours in march.hours)
        return in_the_dark, len(march.changes_from(self.ordered)), len(set(march.hours)), overtime

    def gaits(self, march: March) -> Iterator[March]:
        """Yield each pace, with each thing to do when it tires."""
        for pace in self.paces:
            for policy in AT_LIMIT_POLICIES if pace in self._tiring else [self.ordered.at_limit]:
                yield march._replace(pace=pace, at_limit=policy)

    def starts(self, march: March) -> Iterator[March]:
        """Yield earlier mornings, and marching on past dusk."""
        for hour in self._starts:
            sooner = self._may_leave_sooner and hour != self.ordered.day_start
            yield march._replace(day_start=hour, depart=hour if sooner else self.ordered.depart)
        if self._night_matters or march.depart > march.day_start:
            yield march._replace(night_march=not march.night_march)

    def days(self, march: March, last: int) -> Iterator[March]:
        """Yield longer days, and a push on the `last` day's march, counted from 1, or the one before."""
        if self.day >= HOURS_PER_DAY:
            return
        yield march._replace(hours=())
        for extra in _LONGER_DAYS:
            yield march._replace(hours=(min(self.day + extra, MAX_HOURS_PER_DAY),))
        for number in range(max(last - 1, 1), last + 1):
            yield from (self._with_day(march, number, self.day + extra) for extra in _LAST_PUSHES)

    def single_days(self, march: March, last: int) -> Iterator[March]:
        """Yield an hour more or less on each of the last few days."""
        for number in range(last, max(last - _DAYS_TUNED, 0), -1) if self.day < HOURS_PER_DAY else ():
            hours = self._limits(march, number)[number - 1]
            yield from (self._with_day(march, number, it) for it in (hours + 1, hours - 1) if it >= self.day)

    def _limits(self, march: March, days: int) -> list[int]:
        limits = list(march.hours or [self.day])
        return limits + limits[-1:] * (days + 1 - len(limits))

    def _with_day(self, march: March, number: int, hours: int) -> March:
        limits = self._limits(march, number)
        limits[number - 1] = min(hours, MAX_HOURS_PER_DAY)
        while len(limits) > 1 and limits[-1] == limits[-2]:  # the last repeats anyway
            limits.pop()
        return march._replace(hours=() if limits == [self.day] else tuple(limits))
