"""The map, the party and the rules of a game: how its file refers to them, and whether they have changed."""

import dataclasses
import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from hexcrawl.campaign.questions import lucks_asked
from hexcrawl.campaign.record import MapRecord, Settings
from hexcrawl.errors import InputError
from hexcrawl.expedition import Expedition, Orders
from hexcrawl.expedition.orders import listed
from hexcrawl.files import StrPath
from hexcrawl.formats import bundled_maps, load_map, read_map
from hexcrawl.names import find_name, quoted
from hexcrawl.rules import Party, load_party, load_ruleset, locate_ruleset
from hexcrawl.rules.party import parse_party
from hexcrawl.schema import FORMAT, validate
from hexcrawl.world import HexMap

_ORDERS = tuple(field.name for field in dataclasses.fields(Orders))
_LISTS = ("weather_on", "hazards", "avoid", "prefer")


def _relative(path: StrPath, folder: Path) -> str:
    typed = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises for an unknown user)
    full = typed.parent.resolve() / typed.name  # a link beside the game moves with it
    try:
        return Path(os.path.relpath(full, folder)).as_posix()
    except ValueError:  # on another drive
        return full.as_posix()


def map_record(source: StrPath | HexMap, folder: Path, reading: Mapping[str, Any]) -> MapRecord:
    """Return how a game in `folder` finds a map. One that is already read goes into the game file."""
    if isinstance(source, HexMap):
        from hexcrawl.formats.native_writer import write

        text, _ = write(dataclasses.replace(source, rules="standard"), folder)
        return MapRecord(lines=tuple(text.splitlines()))
    name = os.fspath(source)
    bundled = None if os.path.isfile(name) else find_name(name, bundled_maps())  # noqa: PTH113 (never raises)
    where = {"bundled": bundled} if bundled else {"file": _relative(name, folder)}
    return validate(MapRecord, where | {key: value for key, value in reading.items() if value})


def with_changes(settings: Settings, changes: Mapping[str, Any], folder: Path) -> Settings:
    """Return settings with some changed, given as a caller would give them. None restores the default."""
    values = dict(changes)
    if "party" in values:
        party = values["party"]
        values["party_lines"] = _party_lines(party) if isinstance(party, Party) else None
        values["party"] = None if isinstance(party, Party) else party and _relative(party, folder)
    if values.get("rules"):
        rules = locate_ruleset(os.fspath(values["rules"]), Path())
        values["rules"] = _relative(rules, folder) if Path(rules).is_absolute() else rules
    if values.get("encounters"):
        values["encounters"] = _relative(values["encounters"], folder)
    if values.get("ask"):
        values["ask"] = lucks_asked(values["ask"])
    if not isinstance(hours := values.get("hours_per_day"), str | None):
        values["hours_per_day"] = ",".join(map(str, np.atleast_1d(hours).tolist()))
    values |= {name: listed(values[name]) for name in _LISTS if values.get(name)}
    return validate(Settings, {key: value for key, value in (dict(settings) | values).items() if value})


def _party_lines(party: Party) -> list[str]:
    import tomlkit

    def given(table: Mapping[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in table.items() if value not in (None, {})}

    members = [
        given({"name": it.name, "speed": it.speed, **it.bonuses, "speed_under": dict(it.speed_under)})
        for it in party.members
    ]
    table = {"format": FORMAT, **vars(party), "mode_speeds": dict(party.mode_speeds), "members": members}
    return tomlkit.dumps(given(table)).splitlines()


class Sources:
    """Reads what a game in one folder refers to. A map is read only once."""

    def __init__(self, folder: Path, where: MapRecord) -> None:
        self.folder, self.where = folder, where
        self._worlds: dict[str | None, HexMap] = {}
        self._latest: tuple[Settings, Expedition, dict[str, str]] | None = None

    def expedition(self, settings: Settings) -> Expedition:
        """Return the map, the party, the rules and the orders."""
        return self._loaded(settings)[1]

    def checksums(self, settings: Settings) -> dict[str, str]:
        """Return a checksum of what the map, the party and the rules say, however their files put it."""
        return self._loaded(settings)[2]

    def _loaded(self, settings: Settings) -> tuple[Settings, Expedition, dict[str, str]]:
        if self._latest is None or self._latest[0] != settings:
            expedition = self._expedition(settings)
            content = {
                "map": _map_content(expedition.world),
                "party": _content(expedition.party),
                "rules": _content([expedition.setup.rules, expedition.setup.encounters]),
            }
            self._latest = (
                settings,
                expedition,
                {name: _checksum(repr(it).encode()) for name, it in content.items()},
            )
        return self._latest

    def _expedition(self, settings: Settings) -> Expedition:
        named = settings.rules and locate_ruleset(settings.rules, self.folder)
        if named not in self._worlds:
            self._worlds[named] = self._world(named)
        world = self._worlds[named]
        rules = load_ruleset(named or world.rules)
        if settings.party:
            party = load_party(self._file(settings.party, "party"), rules=rules)
        elif settings.party_lines:
            party = parse_party("\n".join(settings.party_lines), Party().name, rules=rules)
        else:
            party = Party()
        orders = {name: getattr(settings, name) for name in _ORDERS}
        orders["encounters"] = settings.encounters and self._file(settings.encounters, "encounter table")
        return Expedition(world, party=party, rules=rules, orders=Orders(**orders), units=settings.units)

    def _world(self, rules: str | None) -> HexMap:
        where = self.where
        if where.lines:
            bundled = rules if rules and not Path(rules).is_absolute() else None
            return read_map("\n".join(where.lines).encode(), "map.toml", rules=bundled)
        return load_map(
            where.bundled or self._file(where.file or "", "map"),
            hex_size=where.hex_size,
            terrain_as=where.terrain_as,
            orientation=where.orientation,
            shifted=where.shifted,
            rules=rules,
        )

    def _file(self, relative: str, what: str) -> str:
        path = os.path.normpath(self.folder / relative)
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            raise InputError(
                f"the game's {what} {quoted(relative)} is missing; it is looked for from {self.folder}, "
                "so move it along with the game, or mend its path in the game file"
            )
        return path


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _content(value: Any) -> Any:
    """Return only what was given, so that a later release's new keys change no checksum."""
    if isinstance(value, BaseModel):
        return {name: _content(getattr(value, name)) for name in sorted(value.model_fields_set)}
    if dataclasses.is_dataclass(value):
        given = (it.name for it in dataclasses.fields(value) if getattr(value, it.name) != it.default)
        return {name: _content(getattr(value, name)) for name in given}
    if isinstance(value, Mapping):
        return {key: _content(it) for key, it in value.items()}
    return [_content(it) for it in value] if isinstance(value, list | tuple) else value


def _map_content(world: HexMap) -> list[Any]:
    layers = []
    for layer in (world.terrain, world.path, world.weather, world.climate):
        stacks = sorted(layer.counts())
        rank = {stack: number for number, stack in enumerate(stacks, start=1)}
        ranks = np.array([rank.get(stack, 0) for stack in layer.palette], dtype="<u2")
        layers.append((stacks, _checksum(ranks[layer.codes].tobytes())))
    grid, features = world.grid, [world.roads, world.rivers, world.barriers, world.places]
    layout = grid.shape, grid.orientation, grid.shifted, tuple(grid.first), world.hex_miles
    return [layout, layers, _content(features)]
