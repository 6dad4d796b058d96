"""Lengths and times at the scale of a fight: feet and seconds, not miles and hours."""

from typing import Literal

from hexcrawl.common.units import FEET_PER_MILE, KM_PER_MILE, parse_distance, parse_duration

LengthUnit = Literal["ft", "yd", "mi", "m", "km"]

SECONDS_PER_HOUR = 3600
FEET_IN: dict[LengthUnit, float] = {
    "ft": 1,
    "yd": 3,
    "mi": FEET_PER_MILE,
    "m": FEET_PER_MILE / KM_PER_MILE / 1000,
    "km": FEET_PER_MILE / KM_PER_MILE,
}


def parse_feet(text: str) -> float:
    """Return a distance in feet.

    >>> parse_feet("240 yd")
    720.0
    """
    return round(parse_distance(text)[0] * FEET_PER_MILE, 9)


def parse_seconds(text: str) -> float:
    """Return a length of time in seconds."""
    return round(parse_duration(text) * SECONDS_PER_HOUR, 9)


def figure(amount: float, *, decimals: int = 1) -> str:
    """Return a number for display, without trailing zeros. A small one keeps two digits.

    >>> figure(6000), figure(82.5), figure(0.004)
    ('6,000', '82.5', '0.004')
    """
    return f"{amount:.2g}" if 0 < amount < 1 else f"{amount:,.{decimals}f}".rstrip("0").removesuffix(".")


def format_length(feet: float, unit: LengthUnit) -> str:
    """Return a length for display."""
    return f"{figure(feet / FEET_IN[unit])} {unit}"


def format_seconds(seconds: float) -> str:
    """Return a length of time for display.

    >>> format_seconds(6), format_seconds(90), format_seconds(14400)
    ('6 s', '1 min 30 s', '4 h')
    """
    hours, rest = divmod(round(seconds, 2), SECONDS_PER_HOUR)
    parts = zip((hours, *divmod(rest, 60)), ("h", "min", "s"), strict=True)
    return " ".join(f"{figure(amount)} {unit}" for amount, unit in parts if amount) or "0 s"
