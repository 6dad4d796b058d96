"""Modes of travel: "foot, boat" lets a route change between two, and "mount + wagon" is both at once."""

from dataclasses import dataclass

from hexcrawl.common.errors import InputError
from hexcrawl.common.names import find_name, match_name, quoted
from hexcrawl.common.units import HOURS_PER_DAY
from hexcrawl.common.values import Rate
from hexcrawl.engine.tables import LANDING, PLACE, PORT, ModeRow
from hexcrawl.rules import Party, Ruleset
from hexcrawl.rules.ruleset import likenesses
from hexcrawl.rules.travel_model import Mode, Pace
from hexcrawl.trip.orders import words

_MARKS_NEEDED = {"anywhere": 0, "place": PLACE, "port": PLACE | PORT}
_MOST_MODES = 8


@dataclass(frozen=True)
class TravelMode:
    """A mode as this party uses it.

    Attributes:
        mph: Its own speed, before any pace.
        day: Its ordinary day, in hours.
    """

    name: str
    rules: Mode
    mph: float
    day: int

    @property
    def vessel(self) -> bool:
        """Whether it goes by water."""
        return self.rules.travels == "water"

    @property
    def paced(self) -> bool:
        """Whether the party's pace sets its speed, and tires those who keep it up."""
        return self.rules.keeps_pace and not self.vessel

    def rates(self, pace: Pace) -> tuple[Rate, Rate]:
        """Return a pace's speed in this mode: within the ordinary day, and past it."""
        if self.rules.travels == "air" and pace.flying:
            return pace.flying, pace.flying
        return pace.speed, pace.overtime or pace.speed

    @property
    def row(self) -> ModeRow:
        """Its row in the tables."""
        needs = _MARKS_NEEDED[self.rules.changes_at]
        return ModeRow(
            day=self.day,
            aloft=int(self.rules.travels != "land"),
            vessel=self.vessel,
            nonstop=self.day >= HOURS_PER_DAY,
            must_land=self.rules.travels == "air" and self.day < HOURS_PER_DAY,
            taken_up_at=needs,
            left_at=needs << LANDING if self.vessel else needs,
            change_hours=float(self.rules.change_time),
        )


def read_modes(text: str | None, rules: Ruleset, party: Party, foot_mph: float) -> tuple[TravelMode, ...]:
    """Return the modes that a route may use."""
    modes = {}
    for choice in words(text or "") or [next(iter(rules.modes))]:
        names = dict.fromkeys(match_name(name.strip(), rules.modes, "mode") for name in choice.split("+"))
        first, *others = (_single(name, rules, party, foot_mph) for name in names)
        for other in others:
            first = _together(first, other)
        modes[first.name] = first
    if len(modes) > _MOST_MODES:
        raise InputError(f"a route can choose among at most {_MOST_MODES} modes")
    return tuple(modes.values())


def _single(name: str, rules: Ruleset, party: Party, foot_mph: float) -> TravelMode:
    mode = rules.modes[name]
    own = (find_name(like, party.mode_speeds) for like in likenesses(rules.modes, name))
    speed = next((party.mode_speeds[key] for key in own if key), mode.speed)
    unpowered = 0.0 if mode.travels == "water" else foot_mph
    mph = rules.mode_mph(mode, speed) if speed else unpowered
    if mode.speed:  # a faster boat is as much faster against the current
        mode = mode.model_copy(update={"upstream": mode.upstream * mph / rules.mode_mph(mode, mode.speed)})
    return TravelMode(name, mode, mph, mode.day or rules.day.hours)


def _together(one: TravelMode, other: TravelMode) -> TravelMode:
    """Return two modes used at once: the slower and the stricter governs."""
    a, b = one.rules, other.rules
    if a.travels != "land" or b.travels != "land":
        raise InputError(
            f"{quoted(one.name)} and {quoted(other.name)} cannot be used at once; "
            f"to change between them on the way, write {quoted(f'{one.name}, {other.name}')}"
        )
    off_road = b.off_road if a.off_road is None else a.off_road
    if a.off_road is not None and b.off_road is not None:
        off_road = tuple(name for name in a.off_road if find_name(name, b.off_road))
    stricter = {
        "multiplier": min(a.multiplier, b.multiplier),
        "keeps_pace": a.keeps_pace and b.keeps_pace,
        "gallops": a.gallops and b.gallops,
        "off_road": off_road,
        "uses_trails": a.uses_trails and b.uses_trails,
        "led_through": (*a.led_through, *b.led_through),
        "changes_at": max(a.changes_at, b.changes_at, key=_MARKS_NEEDED.__getitem__),
        "change_time": max(a.change_time, b.change_time),
    }
    name = f"{one.name} + {other.name}"
    return TravelMode(name, a.model_copy(update=stricter), min(one.mph, other.mph), min(one.day, other.day))
