"""Compile a checked setup to its tables, and keep the names that the tables' numbers stand for."""

import math
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from hexcrawl.errors import InputError
from hexcrawl.expedition import marching
from hexcrawl.expedition.going import NO_PATH, Footing, Surveyor
from hexcrawl.expedition.setup import Setup
from hexcrawl.expedition.sides import survey_sides
from hexcrawl.expedition.skies import Forecast
from hexcrawl.expedition.tables import NO_CLIMATE, Ground, Tables
from hexcrawl.world import HexMap, Stack, stack_name

_MOST_PRICES = 2_000_000


class Costs:
    """An expedition's tables, with what is needed to put their numbers back into words.

    Attributes:
        closed_ground: The ground of every cell that the party was told to avoid.
    """

    def __init__(
        self, setup: Setup, *, landings: Collection[int], launches: Collection[int], spared: Collection[int]
    ) -> None:
        """Compile a setup.

        A vessel or a flier can land at `landings` and set out from `launches`, and `spared` cells stay
        open though avoided.
        """
        self.setup, self.footholds = setup, [*landings, *launches]
        self.surveyor, self.forecast = Surveyor(setup), Forecast(setup)
        sides = survey_sides(
            setup, {path: rank for rank, path in enumerate(self.surveyor.paths)}, landings, launches
        )
        self.sides = sides.kinds
        ground, grounds = self._survey_grounds()
        self.closed_ground = len(grounds) - 1
        ground[setup.avoided[~np.isin(setup.avoided, list(spared))]] = self.closed_ground
        self.sky_kinds = list(self.forecast.kinds)
        if len(grounds) * max(len(self.sides) * len(setup.modes), len(self.sky_kinds)) > _MOST_PRICES:
            raise InputError("the map has too many different mixes of terrain, path and weather")

        rules, surveyor = setup.rules, self.surveyor
        going = [
            [[surveyor.going(mode, footing, side) for side in self.sides] for footing in self.footings]
            for mode in setup.modes
        ]
        first_spells, next_spells = self.forecast.spells()
        navigation, swimming, foraging = (
            marching.rollers(setup, check.dice, check.bonus, check.who)[0]
            for check in (rules.lost, rules.fords, rules.supplies)
        )
        self.tables = Tables(
            figures=marching.figures(setup),
            offsets=setup.world.grid.offsets,
            strides=setup.world.grid.strides,
            parity=setup.world.grid.parities(),
            ground=ground,
            sides=sides.codes,
            marks=sides.marks,
            downstream=sides.downstream,
            grounds=grounds,
            going=going,
            crossing=np.array(
                [[surveyor.crossing(mode, side) for side in self.sides] for mode in setup.modes]
            ),
            skies=self.forecast.skies(self.painted),
            ways=[mode.way for mode in setup.modes],
            gaits=[marching.gaits(setup, mode) for mode in setup.modes],
            day_limits=np.array(setup.day_limits or [0], dtype=np.int64),
            trailblazers=marching.trailblazers(setup),
            endurance=marching.rollers(
                setup, rules.endurance.dice, rules.endurance.bonus, rules.endurance.who
            ),
            tiredness=marching.tiredness(setup),
            fixed_sky=self.forecast.fixed_sky,
            first_spells=first_spells,
            next_spells=next_spells,
            spell_sky=np.array(self.forecast.spell_sky, dtype=np.int64),
            navigation=navigation,
            swimming=swimming,
            foraging=foraging,
            meetings=marching.meetings(setup),
            meeting_odds=marching.meeting_odds(setup, surveyor.settings),
        )

    def weather_at(self, cell: int, sky: int) -> Stack:
        """Return the weather in a cell under a kind of sky; for an expected sky, the painted weather."""
        painted = self.painted[self.tables.grounds[self.tables.ground[cell]].weather]
        return self.forecast.stacked(painted, self.sky_kinds[sky])

    def going_name(self, mode: int, cell: int, kind: int) -> str:
        """Return what a half step is remembered by: its vessel, else its road or trail, else its terrain."""
        t = self.tables
        going = t.going[mode][t.grounds[t.ground[cell]].footing][kind]
        if going.path_kind == NO_PATH:
            return self.setup.modes[mode].name
        path = self.surveyor.paths[going.path_kind]
        return (
            stack_name(self.setup.world.terrain.at(cell))
            if self.setup.rules.path[path].way == "none"
            else path
        )

    def _survey_grounds(self) -> tuple[NDArray[np.uint32], list[Ground]]:
        """Return each cell's ground, and the grounds, with a closed one at the end."""
        setup, rules = self.setup, self.setup.rules
        ground, mixes = _mixes(setup.world)
        no_path = rules.no_path
        footings: dict[Footing, int] = {Footing((), no_path): 0}
        painted: dict[Stack, int] = {(): 0}
        grounds = []
        for terrain, path, weather, climate in mixes:
            footing = Footing(
                tuple(setup.priced(name, rules.terrain, "terrain") for name in terrain),
                setup.priced(path[0], rules.path, "path") if path else no_path,
            )
            stack = tuple(setup.priced(name, rules.weather, "weather") for name in weather)
            codes = footings.setdefault(footing, len(footings)), painted.setdefault(stack, len(painted))
            grounds.append(
                Ground(*codes, *(self.forecast.climate_and_sky(climate) if terrain else (NO_CLIMATE, 0)))
            )
        self.footings, self.painted = list(footings), list(painted)
        return ground, [*grounds, Ground(0, 0, NO_CLIMATE, 0)]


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
