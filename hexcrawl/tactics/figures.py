"""The games' figures, read from figures.toml and from a game master's own changes to it."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from hexcrawl.common.errors import InputError, located
from hexcrawl.common.files import StrPath, decode, read_bytes
from hexcrawl.common.names import match_name, quoted
from hexcrawl.common.schema import FormatNumber, Name, Section, Text, lookup, overlaid, parse_toml, validate
from hexcrawl.common.units import parse_mph, parse_number
from hexcrawl.tactics.measures import parse_feet, parse_seconds

MAX_POOL = 30
AUGUR_SCALES = ("turn", "round", "cycle")
Scale = Literal["turn", "round", "cycle"]

_SMALLEST, _LARGEST = 0.01, 1_000_000


def amount(parse: Callable[[str], float], text: object) -> float:
    """Return a length, time or speed that is neither nothing nor absurd."""
    value = parse(str(text))
    if not _SMALLEST <= value <= _LARGEST:
        raise InputError(f"{quoted(text)} is too {'small' if value < _SMALLEST else 'large'}")
    return value


def _parse_span(text: object) -> tuple[float, str]:
    match = re.fullmatch(r"\s*([\d.,/]+)\s*([^\W\d]+)\s*", str(text))
    if not match:
        raise InputError(f'expected turns, rounds or cycles, such as "2 cycles", not {quoted(text)}')
    return amount(parse_number, match[1]), match_name(match[2], AUGUR_SCALES, "unit of time")


Feet = Annotated[float, BeforeValidator(lambda text: amount(parse_feet, text))]
Seconds = Annotated[float, BeforeValidator(lambda text: amount(parse_seconds, text))]
Mph = Annotated[float, BeforeValidator(lambda text: amount(parse_mph, text))]
Span = Annotated[tuple[float, Scale], BeforeValidator(_parse_span)]
Multiple = Annotated[float, Field(gt=0, le=100, strict=True)]
Points = Annotated[int, Field(ge=-100, le=100, strict=True)]
Count = Annotated[int, Field(ge=1, strict=True)]


class D20(Section):
    """Lengths are in feet and times in seconds, here and in every table below."""

    round: Seconds
    default_speed: Text
    save_every: Seconds
    save_dc: Points
    save_dc_step: Points
    fatigued_multiple: Multiple
    rough_dc: Points
    stumble_multiple: Multiple
    actions: dict[Name, Multiple]


class Folk(Section):
    """How one people's running differs from a human's."""

    difficulty: Points = 0
    success: Feet | None = None


class Scarterra(Section):
    """Running by dice pool."""

    round: Seconds
    actions: Annotated[Count, Field(le=3)]
    sides: Annotated[Count, Field(le=100)]
    default_pool: Annotated[Count, Field(le=MAX_POOL)]
    default_load: Text
    success: Feet
    easiest: Points
    hardest: Points
    free_move: Feet
    drive_least: Feet
    drive_most: Annotated[Feet, Field(le=300)]
    downhill_grades: Annotated[Points, Field(ge=0)]
    downhill_success: Feet
    downhill_difficulty: Points
    loads: dict[Name, Points]
    ground: dict[Name, Points]
    folk: dict[Name, Folk]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        match_name(self.default_load, self.loads, "load")
        if not 2 <= self.easiest <= self.hardest <= self.sides:
            raise InputError(
                f"easiest and hardest must be in that order, from 2 to the die's {self.sides} sides"
            )
        if self.drive_least > self.drive_most:
            raise InputError("drive_least cannot be more than drive_most")
        return self


class Creature(Section):
    """A creature's speeds. What is None follows from the average, or is unknown."""

    average: Mph
    per_round: Feet | None = None
    burst: Mph | None = None
    top: Mph | None = None


class TinyD10(Section):
    """Three layers of movement."""

    round: Seconds
    dungeon_turn: Seconds
    feet_per_mph: Multiple
    sprint_multiple: Multiple
    burst: Seconds
    burst_multiple: Multiple
    overland: Mph
    usual_slowest: Mph
    usual_fastest: Mph
    default_speed: Text
    creatures: dict[Name, Creature]


class AugurPace(Section):
    """The ground that a pace covers at each scale, and how long it can be kept up."""

    turn: Feet
    round: Feet
    cycle: Feet
    standard: Span
    maximum: Span

    def feet(self, scale: str) -> float:
        """Return the ground covered in one turn, round or cycle."""
        return float(getattr(self, scale))


class Augur(Section):
    """Absolute paces."""

    turn: Seconds
    round: Seconds
    cycle: Seconds
    limited_multiple: Multiple
    default_pace: Text
    paces: dict[Name, AugurPace]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        match_name(self.default_pace, self.paces, "pace")
        return self

    def seconds(self, count: float, scale: str) -> float:
        """Return the length of some turns, rounds or cycles."""
        return count * float(getattr(self, scale))

    @property
    def slowest_first(self) -> list[str]:
        """The paces' names, in order of speed."""
        return sorted(self.paces, key=lambda name: self.paces[name].cycle)


class Figures(Section):
    """Every figure that speeds and chases go by."""

    format: FormatNumber
    d20: D20
    scarterra: Scarterra
    tiny_d10: TinyD10 = Field(alias="tiny-d10")
    augur: Augur


def bundled_text() -> str:
    """Return the commented file of bundled figures."""
    return files("hexcrawl.tactics").joinpath("figures.toml").read_text(encoding="utf-8")


@cache
def _bundled() -> Figures:
    return validate(Figures, parse_toml(bundled_text()))


def load_figures(source: StrPath | None = None) -> Figures:
    """Return the bundled figures, with the changes in a game master's file if one is given.

    Raises:
        InputError: If the file cannot be read, or has an unknown key or an unusable value.
    """
    if source is None:
        return _bundled()
    with located(source):
        changes = parse_toml(decode(read_bytes(Path(source))))
        if lookup(changes, "format") is None:
            raise InputError('the file must start with the line "format = 1"')
        return validate(Figures, overlaid(parse_toml(bundled_text()), changes))
