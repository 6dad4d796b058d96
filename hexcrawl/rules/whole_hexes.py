"""Rules that count hexes and not miles: a budget for the day, and a cost for each hex that is entered."""

from collections.abc import Mapping
from typing import Any, TypeVar

from hexcrawl.common.errors import InputError, located
from hexcrawl.common.names import find_name, match_name
from hexcrawl.common.values import Cost
from hexcrawl.rules.ruleset import Ruleset, likenesses
from hexcrawl.rules.travel_model import HexRules

T = TypeVar("T")


def budget(rules: Ruleset, mode: str, mph: float) -> float | None:
    """Return what a mode can spend in a day at some speed; None for a vessel that keeps to its miles."""
    assert rules.hexes
    if own := _for(rules.hexes.by_mode, rules.modes, mode):
        return own
    if rules.modes[mode].travels == "water":
        return None
    reached = [(rules.mph(speed), it) for speed, it in rules.hexes.by_speed.items()]
    return max((it for it in reached if it[0] <= mph + 1e-9), default=(0, rules.hexes.a_day))[1]


def priced_by_the_hex(rules: Ruleset) -> Ruleset:
    """Return a ruleset with its [hexes] spelt out as the multipliers that the march goes by."""
    hexes = rules.hexes
    assert hexes
    _check_names(rules, hexes)
    roads = [name for name, it in rules.path.items() if it.way == "road"]
    terrain = {}
    for name, entry in rules.terrain.items():
        listed = _for(hexes.cost, rules.terrain, name)
        if listed is None and not entry.cost.speed:
            terrain[name] = entry
            continue
        cost = listed or 1
        on_road = _for(hexes.on_road, rules.terrain, name) or max(cost - hexes.road_saves, min(cost, 1))
        prices = {"cost": Cost(speed=1 / cost), "on": dict.fromkeys(roads, Cost(speed=1 / on_road))}
        terrain[name] = entry.model_copy(update=prices)
    weather = {
        name: it.model_copy(update={"cost": _for(hexes.weather, rules.weather, name) or Cost()})
        for name, it in rules.weather.items()
    }
    changes = {
        "terrain": terrain,
        "path": {name: it.model_copy(update={"cost": Cost()}) for name, it in rules.path.items()},
        "weather": weather,
        "hindrances": rules.hindrances.model_copy(update={"dark": Cost(), "ford": hexes.ford}),
        "trailblazing": {},
    }
    return rules.model_copy(update=changes)


def refuse_unused_costs(own: Mapping[str, Any]) -> None:
    """Refuse a file's figure that [hexes] would silently overrule."""
    for layer, key in (("terrain", "cost"), ("path", "road_saves"), ("weather", "weather")):
        for name, entry in own.get(layer, {}).items():
            if (cost := find_name("cost", entry)) and entry[cost] != "impassable":
                raise InputError(f"{layer}.{name}: these rules count whole hexes, so use hexes.{key} instead")
    if own.get("trailblazing"):
        raise InputError("trailblazing: these rules count whole hexes, so it has no added time to take off")


def _check_names(rules: Ruleset, hexes: HexRules) -> None:
    tables: dict[str, tuple[Mapping[str, object], str]] = {
        "cost": (rules.terrain, "terrain"),
        "on_road": (rules.terrain, "terrain"),
        "weather": (rules.weather, "weather"),
        "by_mode": (rules.modes, "mode"),
    }
    for key, (known, what) in tables.items():
        with located(f"hexes.{key}"):
            for name in getattr(hexes, key):
                match_name(name, known, what)
    with located("hexes.by_speed"):
        for speed in hexes.by_speed:
            rules.mph(speed)


def _for(figures: Mapping[str, T], entries: Mapping[str, Any], name: str) -> T | None:
    """Return the figure for a name, or else for what it is like."""
    keys = (find_name(it, figures) for it in likenesses(entries, name))
    return next((figures[key] for key in keys if key), None)
