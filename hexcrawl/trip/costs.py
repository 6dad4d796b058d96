"""Compile a checked expedition to its tables, and keep the names that the tables' numbers stand for."""

import math
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from hexcrawl.common.errors import InputError
from hexcrawl.engine.tables import NO_CLIMATE, Ground, Tables
from hexcrawl.trip import party_tables
from hexcrawl.trip.expedition import Expedition
from hexcrawl.trip.sides import survey_sides
from hexcrawl.trip.terrain_costs import NO_PATH, Footing, TerrainCosts
from hexcrawl.trip.weather import WeatherTables
from hexcrawl.world import HexMap, Stack, stack_name

_MOST_PRICES = 2_000_000


class Costs:
    """An expedition's tables, with what is needed to put their numbers back into words.

    Attributes:
        closed_ground: The ground of every cell that the party was told to avoid.
    """

    def __init__(
        self,
        expedition: Expedition,
        *,
        landings: Collection[int],
        launches: Collection[int],
        spared: Collection[int],
    ) -> None:
        """Compile an expedition.

        A vessel or a flier can land at `landings` and set out from `launches`, and `spared` cells stay
        open though avoided.
        """
        self.expedition, self.footholds = expedition, [*landings, *launches]
        self.terrain_costs, self.weather = TerrainCosts(expedition), WeatherTables(expedition)
        sides = survey_sides(
            expedition, {path: rank for rank, path in enumerate(self.terrain_costs.paths)}, landings, launches
        )
        self.sides = sides.kinds
        ground, grounds = self._survey_grounds()
        self.closed_ground = len(grounds) - 1
        avoided = expedition.avoided.cells
        ground[avoided[~np.isin(avoided, list(spared))]] = self.closed_ground
        self.sky_kinds = list(self.weather.kinds)
        if len(grounds) * max(len(self.sides) * len(expedition.modes), len(self.sky_kinds)) > _MOST_PRICES:
            raise InputError("the map has too many different mixes of terrain, path and weather")

        rules, terrain_costs = expedition.rules, self.terrain_costs
        going = [
            [[terrain_costs.going(mode, footing, side) for side in self.sides] for footing in self.footings]
            for mode in expedition.modes
        ]
        self.tables = Tables(
            parameters=party_tables.parameters(expedition),
            offsets=expedition.world.grid.offsets,
            strides=expedition.world.grid.strides,
            parity=expedition.world.grid.parities(),
            ground=ground,
            sides=sides.codes,
            marks=sides.marks,
            downstream=sides.downstream,
            grounds=grounds,
            step_costs=going,
            crossing=np.array(
                [[terrain_costs.crossing(mode, side) for side in self.sides] for mode in expedition.modes]
            ),
            weather_costs=self.weather.costs(self.painted),
            modes=[mode.row for mode in expedition.modes],
            paces=[party_tables.paces(expedition, mode) for mode in expedition.modes],
            day_limits=np.array(expedition.day_limits or [0], dtype=np.int64),
            trailblazing=party_tables.trailblazing(expedition),
            endurance=party_tables.rollers(
                expedition, rules.endurance.dice, rules.endurance.bonus, rules.endurance.who
            ),
            fatigue_levels=party_tables.fatigue_levels(expedition),
            climates=self.weather.climates(),
            hazards=party_tables.hazards(expedition, terrain_costs.settings),
        )

    def weather_at(self, cell: int, sky: int) -> Stack:
        """Return the weather in a cell under a kind of sky; for an expected sky, the painted weather."""
        painted = self.painted[self.tables.grounds[self.tables.ground[cell]].weather]
        return self.weather.stacked(painted, self.sky_kinds[sky])

    def going_name(self, mode: int, cell: int, kind: int) -> str:
        """Return what a half step is remembered by: its vessel, else its road or trail, else its terrain."""
        tables = self.tables
        going = tables.step_costs[mode][tables.grounds[tables.ground[cell]].footing][kind]
        if going.path_kind == NO_PATH:
            return self.expedition.modes[mode].name
        path = self.terrain_costs.paths[going.path_kind]
        return (
            stack_name(self.expedition.world.terrain.at(cell))
            if self.expedition.rules.path[path].way == "none"
            else path
        )

    def _survey_grounds(self) -> tuple[NDArray[np.uint32], list[Ground]]:
        """Return each cell's ground, and the grounds, with a closed one at the end."""
        expedition, rules = self.expedition, self.expedition.rules
        ground, mixes = _mixes(expedition.world)
        no_path = rules.no_path
        footings: dict[Footing, int] = {Footing((), no_path): 0}
        painted: dict[Stack, int] = {(): 0}
        grounds = []
        for terrain, path, weather, climate in mixes:
            footing = Footing(
                tuple(expedition.priced(name, rules.terrain, "terrain") for name in terrain),
                expedition.priced(path[0], rules.path, "path") if path else no_path,
            )
            stack = tuple(expedition.priced(name, rules.weather, "weather") for name in weather)
            codes = footings.setdefault(footing, len(footings)), painted.setdefault(stack, len(painted))
            grounds.append(
                Ground(*codes, *(self.weather.climate_and_sky(climate) if terrain else (NO_CLIMATE, 0)))
            )
        self.footings, self.painted = list(footings), list(painted)
        return ground, [*grounds, Ground(0, 0, NO_CLIMATE, 0)]


def costs_of(expedition: Expedition, stops: Collection[int] = (), *, starts: Collection[int] = ()) -> Costs:
    """Return the tables for a trip that calls at some cells, and may begin at any of some more.

    A vessel can land at the stops, and an avoided area or terrain never closes one, unless that very
    hex was named.
    """
    lands, avoided = any(mode.vessel or mode.row.must_land for mode in expedition.modes), expedition.avoided
    landings, launches = (frozenset(cells if lands else ()) for cells in (stops, starts))
    spared = frozenset(cell for cell in (*stops, *starts) if cell in avoided.cells) - avoided.named
    # The tables of a large map are too big to hoard, so the expedition keeps only the latest.
    latest: dict[object, Costs] = vars(expedition).get("_costs", {})
    if (key := (landings, launches, spared)) not in latest:
        latest = {key: Costs(expedition, landings=landings, launches=launches, spared=spared)}
        vars(expedition)["_costs"] = latest
    return latest[key]


def _mixes(world: HexMap) -> tuple[NDArray[np.uint32], list[list[Stack]]]:
    """Return for each cell an index into the mixes of terrain, path, weather and climate on a map."""
    layers = [world.terrain, world.path, world.weather, world.climate]
    sizes = [len(layer.palette) for layer in layers]
    few = math.prod(sizes) <= 2**20
    codes: NDArray[np.integer]
    mixed: NDArray[np.integer] = world.terrain.codes.ravel().astype(np.int32 if few else np.int64)
    for layer in layers[1:]:
        if len(layer.palette) > 1:
            mixed *= len(layer.palette)
            mixed += layer.codes.ravel()
    if few:  # marking off what is used is far quicker than sorting a million cells
        is_used = np.zeros(math.prod(sizes), dtype=np.bool_)
        is_used[mixed] = True
        used, codes = np.flatnonzero(is_used), (np.cumsum(is_used, dtype=np.uint32) - is_used).take(mixed)
    else:
        used, codes = np.unique(mixed, return_inverse=True)
    indexes = np.transpose(np.unravel_index(used, sizes)).tolist()
    mixes = [[layer.palette[index] for layer, index in zip(layers, mix, strict=True)] for mix in indexes]
    return codes.astype(np.uint32, copy=False), mixes
