"""One speed, in every game's terms."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from hexcrawl.common.errors import InputError
from hexcrawl.common.names import find_name, match_name, quoted, suggestion
from hexcrawl.common.units import FEET_PER_MILE, KM_PER_MILE, parse_speed
from hexcrawl.tactics.figures import AUGUR_SCALES, Augur, Figures, amount, load_figures
from hexcrawl.tactics.measures import SECONDS_PER_HOUR, parse_seconds

_A_ROUND = re.compile(r"(?:/|\bper|\ba) ?round\s*$", re.IGNORECASE)
_BAND = re.compile(r"([\d.,]+)\s*(\D*?)\s*(?:-|–|—|to)\s*([\d.,]+)(.*)")


class Band(NamedTuple):
    """A rate from its lowest to its highest. The two are equal for a single figure."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        """Halfway between the two."""
        return (self.low + self.high) / 2

    def times(self, factor: float) -> "Band":
        """Return the band scaled."""
        return Band(self.low * factor, self.high * factor)


@dataclass(frozen=True)
class TypedSpeed:
    """A speed as typed, in the three measures from which all others follow."""

    mph: Band
    d20_feet: Band
    tiny_feet: Band
    creature: str | None = None


def read_rate(text: str, figures: Figures, *, system: str) -> TypedSpeed:
    """Return a speed, a band or a creature's speed. Feet are those of a round in `system`."""
    tiny = figures.tiny_d10
    d20_per_mph = FEET_PER_MILE * figures.d20.round / SECONDS_PER_HOUR
    if name := creature_named(text, tiny.creatures):
        creature = tiny.creatures[name]
        mph = Band(creature.average, creature.average)
        listed = creature.per_round or creature.average * tiny.feet_per_mph
        return TypedSpeed(mph, mph.times(d20_per_mph), Band(listed, listed), name)
    if text.strip()[:1].isalpha():
        raise InputError(
            f'expected a speed such as "30 ft" or "3 mph", or a creature, not {quoted(text)}'
            + suggestion(text, tiny.creatures)
        )
    per_mph = d20_per_mph if system == "d20" else tiny.feet_per_mph
    feet = _read_band(text, per_mph * SECONDS_PER_HOUR / FEET_PER_MILE)
    return TypedSpeed(
        feet.times(1 / per_mph), feet.times(d20_per_mph / per_mph), feet.times(tiny.feet_per_mph / per_mph)
    )


def creature_named(text: str, known: Iterable[str]) -> str | None:
    """Return the known spelling of a creature or a people, which may be typed as "wolves" or "elves"."""
    names = list(known)
    return find_name(text, names) or find_name(re.sub(r"(?i)ves\s*$", "f", text), names)


def _read_band(text: str, round_seconds: float) -> Band:
    text = _A_ROUND.sub("", text)
    band = _BAND.fullmatch(text.strip()) if len(text) < 100 else None
    ends = [band[1] + (band[2] or band[4]), band[3] + (band[4] or band[2])] if band else [text, text]
    return Band(*sorted(parse_speed(end, round_seconds) for end in ends))


@dataclass(frozen=True, kw_only=True)
class TinyD10Speed:
    """A speed in Tiny d10's three layers.

    Attributes:
        turn_feet: The ground covered in `turn_seconds`, the table's own length of turn, if one was given.
        top_mph: Known only for a creature.
    """

    combat_feet: Band
    dungeon_feet: Band
    overland_mph: Band
    sprint_feet: float
    burst_mph: float
    top_mph: float | None
    turn_seconds: float | None
    turn_feet: Band | None


@dataclass(frozen=True, kw_only=True)
class Speed:
    """One speed in every system.

    Attributes:
        creature: The creature whose speed this is, if one was named.
        d20: The feet that each d20 action covers.
        augur: For each of Augur's paces, in "standard" and "limited" conditions, the feet covered in
            a "turn", a "round" and a "cycle". These are the same at any speed.
        augur_pace: The pace whose distance in a cycle is nearest to this speed's.
    """

    mph_band: Band
    creature: str | None
    d20: Mapping[str, Band]
    tiny_d10: TinyD10Speed
    augur: Mapping[str, Mapping[str, Mapping[str, float]]]
    augur_pace: str

    @property
    def mph(self) -> float:
        """The speed in miles an hour; for a band, its middle."""
        return self.mph_band.middle

    @property
    def kmh(self) -> float:
        """The speed in kilometres an hour."""
        return self.mph * KM_PER_MILE

    def to_dict(self) -> dict[str, Any]:
        """Return the speed as plain data. Each band is a table of `low` and `high`."""
        return {
            "mph": self.mph,
            "kmh": self.kmh,
            "mph_band": self.mph_band._asdict(),
            "creature": self.creature,
            "d20": {"feet_by_action": {action: feet._asdict() for action, feet in self.d20.items()}},
            "tiny_d10": {
                key: value._asdict() if isinstance(value, Band) else value
                for key, value in vars(self.tiny_d10).items()
            },
            "augur": {"nearest_pace": self.augur_pace, "feet_by_pace": self.augur},
        }


def convert_speed(
    speed: str, *, system: str = "d20", turn: str | None = None, figures: Figures | None = None
) -> Speed:
    """Return one speed in every system.

    >>> round(convert_speed("30 ft").mph, 2), convert_speed("horse").tiny_d10.sprint_feet
    (3.41, 540.0)

    Args:
        speed: Such as "30 ft", "9 m", "3 mph", "5 km/h", "60-80 ft" or "horse".
        system: Whose round a length is covered in: "d20" or "tiny-d10".
        turn: A further length of turn to give Tiny d10's rate for, such as "1 min".
        figures: From `load_figures`; the bundled ones if None.

    Raises:
        InputError: If an argument cannot be read.
    """
    figures = figures or load_figures()
    rate = read_rate(speed, figures, system=match_name(system, ("d20", "tiny-d10"), "system"))
    return Speed(
        mph_band=rate.mph,
        creature=rate.creature,
        d20={action: rate.d20_feet.times(multiple) for action, multiple in figures.d20.actions.items()},
        tiny_d10=_in_tiny_d10(rate, None if turn is None else amount(parse_seconds, turn), figures),
        augur=_augur_paces(figures.augur),
        augur_pace=_nearest_pace(rate.mph.middle, figures.augur),
    )


def _in_tiny_d10(rate: TypedSpeed, turn_seconds: float | None, figures: Figures) -> TinyD10Speed:
    tiny = figures.tiny_d10
    creature = tiny.creatures[rate.creature] if rate.creature else None
    return TinyD10Speed(
        combat_feet=rate.tiny_feet,
        dungeon_feet=rate.tiny_feet.times(tiny.dungeon_turn / tiny.round),
        overland_mph=rate.mph,
        sprint_feet=rate.tiny_feet.high * tiny.sprint_multiple,
        burst_mph=(creature and creature.burst) or rate.mph.middle * tiny.burst_multiple,
        top_mph=creature.top if creature else None,
        turn_seconds=turn_seconds,
        turn_feet=rate.tiny_feet.times(turn_seconds / tiny.round) if turn_seconds else None,
    )


def _augur_paces(augur: Augur) -> dict[str, dict[str, dict[str, float]]]:
    return {
        name: {
            conditions: {scale: augur.paces[name].feet(scale) * multiple for scale in AUGUR_SCALES}
            for conditions, multiple in (("standard", 1), ("limited", augur.limited_multiple))
        }
        for name in augur.slowest_first
    }


def _nearest_pace(mph: float, augur: Augur) -> str:
    feet_a_cycle = mph * FEET_PER_MILE * augur.cycle / SECONDS_PER_HOUR
    return min(augur.paces, key=lambda name: abs(math.log(augur.paces[name].cycle / feet_a_cycle)))
