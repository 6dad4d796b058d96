"""The options of every command that travels, declared once."""

import dataclasses
import functools
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import click

from hexcrawl.cli.base import Callback
from hexcrawl.cli.map_options import MapSource
from hexcrawl.cli.terminal import note, warn_of_repeats
from hexcrawl.common.errors import InputError
from hexcrawl.common.names import quoted
from hexcrawl.common.units import Unit
from hexcrawl.common.wording import in_a_list, option_words
from hexcrawl.output.text.commands import NAMED_ROLLS, order_words
from hexcrawl.trip import Expedition, Orders
from hexcrawl.world import HexMap

_REPEATED = {"multiple": True}
_FLAG = {"is_flag": True}
_OPTIONS: dict[str, tuple[str | None, str, Mapping[str, Any]]] = {
    "party": ("FILE", "Who travels. By default, one traveller with no bonuses.", {}),
    "speed": ("SPEED", "Every member's speed, such as 30ft.", {}),
    "rules": ("NAME|FILE", "The ruleset; `hexcrawl rules` lists them. By default the map's.", {}),
    "mode": ("MODE", 'Such as mount, "mount + wagon", or "foot, boat" to change on the way.', {}),
    "pace": ("PACE", "In the standard rules: guarded, leisurely, brisk or hurried.", {}),
    "at_limit": ("rest|slow|push", "What to do once a pace has run its standard duration.", {}),
    "hours_per_day": ("N[,N...]", "The day's limit of effort; 8,8,14 pushes from the third day.", {}),
    "depart": ("HH:00", "The hour of leaving on day 1.", {}),
    "day_start": ("HH:00", "The hour at which each camp ends.", {}),
    "night_march": (None, "After a late start, march on past dusk.", _FLAG),
    **{
        f"{name}_roll": ("N", f"The {name.title()} total rolled at the table.", {"type": int})
        for name in NAMED_ROLLS
    },
    "roll": ("NAME=N", "The total of any other trailblazing roll.", _REPEATED),
    "weather": ("WEATHER", 'One weather everywhere, such as "light rain + light fog".', {}),
    "weather_on": (
        "WHEN=WEATHER",
        'Fix the weather: "day 3=storm", "days 2-4 06:00-10:00=heavy fog".',
        _REPEATED,
    ),
    "climate": ("CLIMATE", "Roll the weather for temperate, cold, arid or tropical lands; or none.", {}),
    "season": ("SEASON", "Spring, summer, autumn or winter.", {}),
    "hazards": ("LIST", "Any of lost, encounters and fords, with commas; or all.", _REPEATED),
    "encounters": ("FILE", "An encounter table of your own.", {}),
    "avoid": ("WHAT", "Keep out of a hex, a place or a terrain; Keep:2 adds a radius in hexes.", _REPEATED),
    "prefer": ("WHAT", "Choose roads, or a terrain, even where they are slower.", _REPEATED),
    "expect_rolls": (None, "Choose the route by the party's average trailblazing.", _FLAG),
    "units": ("mi|km", "How to show distances.", {"type": click.Choice(["mi", "km"], case_sensitive=False)}),
}
DICE = ("hazards", "encounters")
THE_CLOCK = ("at_limit", "hours_per_day", "depart", "day_start", "night_march", "weather_on")
ROUTING = ("avoid", "prefer", "expect_rolls")


@dataclass(frozen=True)
class Trip:
    """The travel options as they were typed."""

    orders: Orders = dataclasses.field(default_factory=Orders)
    party: str | None = None
    rules: str | None = None
    units: Unit | None = None

    @classmethod
    def of(cls, typed: Mapping[str, Any]) -> "Trip":
        """Gather the values that click parsed, by the names of the options."""
        values = dict(typed)
        rolls = [*map(_named_total, values.pop("roll", ()))]
        rolls += [(name, it) for name in NAMED_ROLLS if (it := values.pop(f"{name}_roll", None)) is not None]
        warn_of_repeats("--roll", [name for name, _ in rolls])
        own = {name: values.pop(name, None) for name in ("party", "rules", "units")}
        return cls(Orders(rolls=dict(rolls), **values), **own)

    def on(self, world: HexMap) -> Expedition:
        """Return the expedition on a map."""
        return Expedition(world, party=self.party, rules=self.rules, orders=self.orders, units=self.units)

    def load(self, source: MapSource) -> Expedition:
        """Read a map and return the expedition on it, having said what was assumed."""
        expedition = self.on(source.load(self.rules))
        for remark in expedition.notes:
            note(remark)
        return expedition

    def given(self) -> dict[str, Any]:
        """Return the options that were typed, as changes to a game's settings."""
        options = vars(self.orders) | {name: value for name, value in vars(self).items() if name != "orders"}
        return {name: value for name, value in options.items() if value}

    def note_unused(self, names: Collection[str], why: str) -> None:
        """Say which of some options were typed, though they change nothing here."""
        if flags := ["--" + name.replace("_", "-") for name in self.given() if name in names]:
            note(f"{in_a_list(flags)} {'changes' if len(flags) == 1 else 'change'} nothing here: {why}.")

    def arguments(self) -> list[str]:
        """Return the words of a command line with the same options."""
        files = {"party": self.party or None, "rules": self.rules or None, "units": self.units}
        return [*option_words(files), *order_words(self.orders)]


def _named_total(text: str) -> tuple[str, int]:
    name, _, total = text.rpartition("=")
    try:
        return name.strip(), int(total if name else "")
    except ValueError:
        raise InputError(
            f'--roll: expected a check and its total, such as "survival=18", not {quoted(text)}'
        ) from None


def trip_options(
    *, without: Collection[str] = (), varied: Collection[str] = ()
) -> Callable[[Callback], Callback]:
    """Return a decorator that adds the travel options, and passes them as `trip`, a Trip.

    Args:
        without: Options that make no sense for this command.
        varied: Options that may be repeated. Their values go in `varied`, by name, and not in `trip`.
    """
    names = [name for name in _OPTIONS if name not in without]

    def decorate(command: Callback) -> Callback:
        @functools.wraps(command)
        def with_trip(*args: Any, **options: Any) -> Any:
            choices = {name: options.pop(name) for name in varied}
            trip = Trip.of({name: options.pop(name) for name in names if name not in varied})
            return command(*args, trip=trip, **({"varied": choices} if varied else {}), **options)

        for name in reversed(names):
            metavar, text, settings = _OPTIONS[name]
            settings = {**settings, **(_REPEATED if name in varied else {})}
            click.option("--" + name.replace("_", "-"), metavar=metavar, help=text, **settings)(with_trip)
        return with_trip

    return decorate
