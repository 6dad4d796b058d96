"""Read a party's orders against its map and rules, so that every later step can trust them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hexcrawl.errors import InputError, located
from hexcrawl.expedition.calendar import Daylight
from hexcrawl.expedition.modes import TravelMode, read_modes
from hexcrawl.expedition.orders import HAZARDS, Orders, listed, words
from hexcrawl.limits import MAX_HOURS_PER_DAY, ROOM_FOR_BUFFS
from hexcrawl.names import find_name, match_name, match_stack, quoted, suggestion
from hexcrawl.rules import Party, Ruleset
from hexcrawl.rules.loading import load_encounters
from hexcrawl.rules.travel_model import AT_LIMIT_POLICIES
from hexcrawl.rules.values import parse_whole_clock
from hexcrawl.rules.wilderness_model import Encounter
from hexcrawl.units import parse_distance
from hexcrawl.world import HexMap, Stack

ROADS = "roads"


@dataclass(frozen=True)
class Outlook:
    """Where the weather comes from.

    Attributes:
        season: None if the rules' own daylight holds and no weather is rolled.
        climate: The climate of hexes that have none of their own, or of all if `everywhere`.
        forced: One weather in place of all others.
        fixed: The GM's weather for some hours of the clock; later entries win.
    """

    season: str | None
    climate: str | None
    everywhere: bool
    forced: Stack | None
    fixed: tuple[tuple[range, Stack], ...]

    @property
    def rolled(self) -> bool:
        """Whether the dice choose the weather."""
        return self.climate is not None and self.forced is None


class Setup:
    """An expedition's orders, checked, with each name spelt as the ruleset spells it."""

    def __init__(self, world: HexMap, rules: Ruleset, party: Party, orders: Orders) -> None:
        self.world, self.rules, self.party, self.orders = world, rules, party, orders
        self.notes: list[str] = []
        with located(party.name):
            party.check(rules)
        self.notes += party.remarks(rules)
        with located("--speed"):
            self.foot_mph = party.mph(rules) if orders.speed is None else rules.mph(orders.speed)
        self.modes: tuple[TravelMode, ...] = read_modes(
            orders.mode or party.mode, rules, party, self.foot_mph
        )
        self.paces = sorted(
            rules.paces, key=lambda name: rules.paces[name].speed.in_mph(self.foot_mph, rules.day.hours)
        )
        self.pace = match_name(orders.pace or rules.day.pace, self.paces, "pace")
        if rules.paces[self.pace].mounted and not any(mode.rules.gallops for mode in self.modes):
            mounts = [f"; add --mode {quoted(name)}" for name, mode in rules.modes.items() if mode.gallops]
            raise InputError(f"the {self.pace} pace needs mounts{''.join(mounts[:1])}")
        self.at_limit = match_name(
            orders.at_limit or rules.day.at_limit, AT_LIMIT_POLICIES, "--at-limit policy"
        )
        self.day_limits = _day_limits(orders.hours_per_day)
        with located("--day-start"):
            self.day_start = parse_whole_clock(orders.day_start) if orders.day_start else rules.day.start
        with located("--depart"):
            self.depart = parse_whole_clock(orders.depart) if orders.depart else self.day_start
        self.rolls = self._rolls()
        season, climate = self._season_and_climate()
        light = rules.seasons[season] if season else rules.day
        self.daylight = Daylight(light.dawn, light.dusk)
        forced = match_stack(orders.weather, rules.weather, "weather") if orders.weather else None
        self.outlook = Outlook(season, climate, bool(orders.climate), forced, self._fixed_weather())
        self.hazards = self._hazards()
        self.encounters: tuple[Encounter, ...] = (
            load_encounters(orders.encounters, rules) if orders.encounters else rules.encounters.table
        )
        self.preferred = {
            match_name(word, [ROADS, *rules.terrain], "preference") for word in words(orders.prefer)
        }
        self.avoided, self.avoided_by_name = self._avoided()
        self._note_idle_orders()

    @property
    def avoided_mask(self) -> NDArray[np.bool_]:
        """The hexes to keep out of, indexed [row, column]."""
        mask = np.zeros(self.world.grid.shape, dtype=np.bool_)
        mask.flat[self.avoided] = True
        return mask

    def priced(self, name: str, entries: Mapping[str, object], what: str) -> str:
        """Return the ruleset's name for something on the map, going by what it is like if need be."""
        found = name if name in entries else find_name(name, entries) or self.world.like.get(name)
        if found is None or found not in entries:
            raise InputError(
                f"the {self.rules.name} rules have no {what} {quoted(name)}; "
                f"say what it is like in the ruleset that adds it{suggestion(name, entries)}"
            )
        return found

    def _rolls(self) -> dict[str, int]:
        rolls = {}
        for name, total in self.orders.rolls.items():
            if not self.rules.trailblazing:
                raise InputError(f"the {self.rules.name} rules have no trailblazing, so no {name} roll")
            if abs(total) > 1000:
                raise InputError(f"a {name} roll must be from -1000 to 1000")
            name = match_name(name, self.rules.trailblazing, "trailblazing roll")
            rolls[name], check = total, self.rules.trailblazing[name]
            best = check.dice.count * check.dice.sides + max(
                it.bonus(check.bonus) for it in self.party.members
            )
            if total > best + ROOM_FOR_BUFFS:
                self.notes.append(
                    f"Is a {name} roll of {total} a slip? This party's dice give {best} at most."
                )
        return rolls

    def _season_and_climate(self) -> tuple[str | None, str | None]:
        orders, rules = self.orders, self.rules
        season = match_name(orders.season, rules.seasons, "season") if orders.season else None
        climate = match_name(orders.climate, [*rules.climates, "none"], "climate") if orders.climate else None
        layer = self.world.climate
        mapped = any(layer.palette) and bool(layer.counts())
        if climate == "none" or not (season or climate or mapped):
            return season, None
        if season is None:
            season = match_name(rules.sky.season, rules.seasons, "season")
            if not orders.weather:
                self.notes.append(f"No season was given, so it is {season} (--season changes that).")
        if climate is None:
            climate = match_name(rules.sky.climate, rules.climates, "climate")
            bare = np.array([not stack for stack in layer.palette])[layer.codes]
            if not orders.weather and (bare & self.world.present).any():
                whose = "Some hexes have" if mapped else "The map has"
                self.notes.append(f"{whose} no climate, so it is {climate} there (--climate changes that).")
        return season, climate

    def _fixed_weather(self) -> tuple[tuple[range, Stack], ...]:
        fixed: list[tuple[range, Stack]] = []
        with located("--weather-on"):
            for text in listed(self.orders.weather_on):
                when, equals, weather = text.partition("=")
                if not equals:
                    raise InputError(
                        f'expected a time and a weather, as in "day 3=storm", not {quoted(text)}'
                    )
                stack = match_stack(weather, self.rules.weather, "weather")
                fixed += [(hours, stack) for hours in self.daylight.period(when)]
        return tuple(fixed)

    def _hazards(self) -> frozenset[str]:
        asked = {match_name(word, [*HAZARDS, "all", "none"], "hazard") for word in words(self.orders.hazards)}
        if self.orders.encounters:
            asked.add("encounters")
        if self.outlook.rolled and "none" not in asked:
            asked.add("fords")
        return frozenset(HAZARDS if "all" in asked else asked - {"none"})

    def _avoided(self) -> tuple[NDArray[np.int64], frozenset[int]]:
        """Return every cell to keep out of, and those that were named one by one."""
        world = self.world
        areas, named = [np.empty(0, dtype=np.int64)], set()
        with located("--avoid"):
            for text in listed(self.orders.avoid):
                on_map = {name for stack in world.terrain.palette for name in stack}
                where, radius = split_suffix(world, text)
                if terrain := find_name(text, [*on_map, *self.rules.terrain]):
                    areas.append(np.flatnonzero(world.terrain.has(terrain)))
                elif radius is None:
                    named.add(self._locate_avoided(where))
                else:
                    areas.append(world.grid.within(world.locate(where), self._radius(radius)))
        return np.concatenate([*areas, np.array(sorted(named), dtype=np.int64)]), frozenset(named)

    def _locate_avoided(self, where: str) -> int:
        try:
            return self.world.locate(where)
        except InputError as error:
            hint = suggestion(where, self.rules.terrain)
            if "did you mean" in hint and "did you mean" not in str(error):
                raise InputError(f"no place, hex or terrain {quoted(where)}{hint}") from None
            raise

    def _radius(self, text: str) -> int:
        if hexes := re.fullmatch(r"(\d{1,6})\s*(hex|hexes)?", text.strip()):
            return int(hexes[1])
        return min(int(parse_distance(text)[0] / self.world.hex_miles + 1e-9), 10**6)

    def _note_idle_orders(self) -> None:
        """Say so where an order changes nothing, since the GM would think that it had."""
        pace = self.rules.paces[self.pace]
        paced = [mode for mode in self.modes if mode.paced]
        fixed = [mode.name for mode in paced if not mode.rates(pace)[0].multiple]
        own_speeds = any(find_name(name, self.party.mode_speeds) for name in fixed)
        if fixed and (self.orders.speed or own_speeds):
            unused = "--speed" if self.orders.speed else "mode_speeds"
            self.notes.append(
                f"Under the {self.rules.name} rules the pace alone sets the speed, so {unused} is unused."
            )
        general = any(member.speed and not member.speed_under for member in self.party.members)
        if self.rules.speed.caution and general and not self.orders.speed:
            self.notes.append(self.rules.speed.caution)


def split_suffix(world: HexMap, text: str) -> tuple[str, str | None]:
    """Split "Ruin:2d" into a place and what follows the colon, unless the colon is in a place's name."""
    where, colon, suffix = text.rpartition(":")
    return (where, suffix) if colon and not world.places_named(text.strip()) else (text, None)


def _day_limits(value: int | str | Sequence[int] | None) -> tuple[int, ...]:
    if value is None:
        return ()
    parts: Iterable[object] = value.split(",") if isinstance(value, str) else np.atleast_1d(value).tolist()
    typed = [str(part).strip().removesuffix("h").strip() for part in parts]
    if not typed or not set(typed) <= {str(hours) for hours in range(1, MAX_HOURS_PER_DAY + 1)}:
        raise InputError(
            f"--hours-per-day: expected whole hours from 1 to {MAX_HOURS_PER_DAY}, such as 10 or 8,8,14, "
            f"not {quoted(value)}"
        )
    return tuple(map(int, typed))
