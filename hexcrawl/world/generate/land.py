"""The lie of the land: sea, ranges, warmth and rainfall, and the terrain that follows from them."""

import math
from dataclasses import dataclass

import numpy as np

from hexcrawl.world.generate.fields import Cells, Field, Mask, neighbour_table, noise, rank
from hexcrawl.world.grid import Grid
from hexcrawl.world.layer import Layer, Stack

# Relief and rainfall are ranks among the land's hexes, so 0.9 means the top tenth.
_MOUNTAINS, _HILLS, _LOWLAND = 0.9, 0.74, 0.3
_SODDEN, _WOODED = 0.86, 0.56
# Warmth runs from about 0 at the ice to 1 at the equator.
_FROZEN, _COLD, _TROPICAL = 0.17, 0.3, 0.76
_MILES_FROM_ICE_TO_EQUATOR = 900
_FEWEST_HEXES_WITH_A_SEA = 12


@dataclass(frozen=True, kw_only=True)
class Land:
    """A map before its rivers and people.

    Attributes:
        around: Each cell's six neighbours.
        relief: How rugged each hex is, from 0 to 1.
        rainfall: How wet each hex is, from 0 to 1.
    """

    grid: Grid
    around: Cells
    water: Mask
    relief: Field
    rainfall: Field
    terrain: Layer
    climate: Layer

    def has(self, *terrains: str) -> Mask:
        """Return which cells have any of the terrains."""
        return self.terrain.has(*terrains).ravel()


def raise_land(grid: Grid, hex_miles: float, rng: np.random.Generator) -> Land:
    """Return a new land."""
    around = neighbour_table(grid)
    span = max(4.0, min(max(grid.shape), 2 * math.sqrt(grid.size)))
    height = _height(grid, rng, span)
    water = _flood(height, around, rng)
    inland = rank(height, ~water)
    relief = rank(_ruggedness(grid, rng, span, inland), ~water)
    rainfall = rank(_wetness(grid, rng, span, relief * ~water) - 0.8 * inland, ~water)
    warmth = _warmth(grid, rng, span, hex_miles) - 0.3 * (~water & (relief > _MOUNTAINS))
    arid = ~water & (rainfall < np.clip(0.7 * (warmth - 0.33), 0, min(0.24, span / 150)))
    climates: dict[Stack, Mask] = {
        ("arid",): arid,
        ("cold",): warmth < _COLD,
        ("tropical",): warmth > _TROPICAL,
    }
    terrains = _terrains(water, relief, rainfall, warmth, arid, inland)
    return Land(
        grid=grid,
        around=around,
        water=water,
        relief=relief,
        rainfall=rainfall,
        terrain=_first_that_holds(grid, terrains, ("plains",)),
        climate=_first_that_holds(grid, climates, ("temperate",)),
    )


def _height(grid: Grid, rng: np.random.Generator, span: float) -> Field:
    """Return the continent's shape, tilted so that the sea gathers on one side."""
    across, down = (np.linspace(-1, 1, length, dtype=np.float32) for length in (grid.columns, grid.rows))
    east, south = rng.uniform(-1, 1, 2).tolist()
    tilt = (east * across + south * down[:, None]) / math.hypot(east, south)
    # On a long strip a tilt would leave one end all sea and the other with none.
    steepness = 1.8 * (span / max(*grid.shape, span)) ** 2
    height: Field = noise(grid, rng, max(2, span / 4), roughness=0.58) + steepness * tilt.ravel()
    return height


def _flood(height: Field, around: Cells, rng: np.random.Generator) -> Mask:
    if len(height) < _FEWEST_HEXES_WITH_A_SEA:
        return np.zeros(len(height), dtype=np.bool_)
    water: Mask = height < np.quantile(height, rng.uniform(0.2, 0.34))
    return water


def _ruggedness(grid: Grid, rng: np.random.Generator, span: float, inland: Field) -> Field:
    """Return ranges: long, narrow ridges that follow the lines where a noise crosses zero."""
    wavelength = 2.2 * math.sqrt(span)
    ridges = 1 - np.minimum(
        np.abs(noise(grid, rng, wavelength, roughness=0.4)) * math.sqrt(wavelength) / 3, 1.5
    )
    uplift = noise(grid, rng, max(wavelength, span / 6))
    crags = noise(grid, rng, 3)
    rugged: Field = ridges + 0.25 * uplift + 0.13 * crags + 0.9 * np.minimum(inland, 0.5)
    return rugged


def _wetness(grid: Grid, rng: np.random.Generator, span: float, relief: Field) -> Field:
    """Return rainfall, which is heavier on the windward side of high ground and lighter in its lee."""
    heights = np.pad(relief.reshape(grid.shape), ((0, 0), (6, 6)), mode="edge")
    slope = sum(
        heights[:, 6 + reach :][:, : grid.columns] - heights[:, 6 - reach :][:, : grid.columns]
        for reach in (2, 4, 6)
    )
    wind = 1 if rng.random() < 0.5 else -1
    wetness: Field = noise(grid, rng, max(2, span / 4), roughness=0.75) + 0.3 * wind * np.ravel(slope)
    return wetness


def _warmth(grid: Grid, rng: np.random.Generator, span: float, hex_miles: float) -> Field:
    """Return warmth, which rises southwards, and by more on a map that spans more miles."""
    extent = min(1.0, grid.rows * hex_miles / _MILES_FROM_ICE_TO_EQUATOR) * 0.9
    middle = 0.5 + rng.uniform(-0.18, 0.22) * (1 - extent)
    latitude = np.linspace(middle - extent / 2, middle + extent / 2, grid.rows, dtype=np.float32)
    warmth: Field = np.repeat(latitude, grid.columns) + 0.04 * noise(
        grid, rng, max(2, span / 6), roughness=0.65
    )
    return warmth


def _terrains(
    water: Mask, relief: Field, rainfall: Field, warmth: Field, arid: Mask, inland: Field
) -> dict[Stack, Mask]:
    """Return where each terrain may lie. Where several may, the earliest does."""
    hills, wooded = relief > _HILLS, rainfall > _WOODED
    frozen, jungle = warmth < _FROZEN, wooded & (warmth > _TROPICAL)
    return {
        ("water",): water,
        ("mountains",): relief > _MOUNTAINS,
        ("hills", "tundra"): frozen & hills,
        ("tundra",): frozen | ((warmth < _COLD) & ~hills & (rainfall < _WOODED - 0.15)),
        ("badlands",): arid & hills,
        ("wasteland",): arid & (rainfall < 0.008),
        ("desert",): arid,
        ("marsh",): (rainfall + 0.5 * np.maximum(0.25 - inland, 0) > _SODDEN + 0.04) & (relief < _LOWLAND),
        ("hills", "jungle"): jungle & hills,
        ("jungle",): jungle,
        ("forest", "hills"): wooded & hills,
        ("hills",): hills,
        ("forest",): wooded | (warmth < _COLD),
    }


def _first_that_holds(grid: Grid, where: dict[Stack, Mask], otherwise: Stack) -> Layer:
    codes = np.select(list(where.values()), np.arange(len(where), dtype=np.uint8).tolist(), len(where))
    return Layer.of([*where, otherwise], codes.reshape(grid.shape))
