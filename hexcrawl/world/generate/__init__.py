"""New maps: a believable land grown from a seed, or a blank one to fill in."""

from dataclasses import replace

import numpy as np

from hexcrawl.common.errors import InputError
from hexcrawl.common.names import match_name, plain
from hexcrawl.common.units import parse_distance
from hexcrawl.world.generate.land import raise_land
from hexcrawl.world.generate.naming import Namer
from hexcrawl.world.generate.rivers import trace_rivers
from hexcrawl.world.generate.settlement import settle
from hexcrawl.world.grid import Grid, Orientation
from hexcrawl.world.hexmap import HexMap
from hexcrawl.world.layer import Layer

__all__ = ["blank_map", "generate_map"]


def blank_map(
    columns: int, rows: int, *, orientation: str = "flat", hex_size: str = "6 mi", name: str | None = None
) -> HexMap:
    """Return a map of uncharted plains with nothing on it.

    >>> blank_map(10, 8).terrain.counts()
    {('plains',): 80}

    Raises:
        InputError: If the size is past the limit, or the orientation or hex size cannot be read.
    """
    known = match_name(orientation, ("flat", "pointy"), "orientation")
    layout: Orientation = "flat" if known == "flat" else "pointy"
    grid = Grid(columns, rows, layout)
    hex_miles, unit = parse_distance(hex_size)
    return HexMap(
        name=plain(name or "") or "New map",
        grid=grid,
        terrain=Layer.uniform(grid.shape, ("plains",)),
        path=Layer.uniform(grid.shape, ("uncharted",)),
        weather=Layer.uniform(grid.shape, ("calm",)),
        climate=Layer.uniform(grid.shape, ()),
        hex_miles=hex_miles,
        units=unit,
    )


def generate_map(
    columns: int,
    rows: int,
    *,
    seed: int,
    orientation: str = "flat",
    hex_size: str = "6 mi",
    name: str | None = None,
) -> HexMap:
    """Return a land with coasts, ranges, climates, rivers, and named places joined by roads.

    The same arguments give the same map. The settlements of each landmass are all joined by road,
    and the first place is the capital.

    Args:
        columns: The width in hexes.
        rows: The height in hexes.
        seed: Any whole number from 0 up.
        orientation: "flat" or "pointy".
        hex_size: The distance between centres. A map that spans more miles has more climates.
        name: The map's name; one is invented if this is None.

    Raises:
        InputError: As `blank_map` does, or if the seed is negative.
    """
    blank = blank_map(columns, rows, orientation=orientation, hex_size=hex_size)
    if seed < 0:
        raise InputError(f"a seed cannot be negative, as {seed} is")
    land_rng, river_rng, town_rng, name_rng = np.random.default_rng(seed).spawn(4)
    namer = Namer(name_rng)
    realm = namer.realm()
    land = raise_land(blank.grid, blank.hex_miles, land_rng)
    rivers = trace_rivers(land, namer, river_rng)
    places, roads = settle(land, rivers, namer, town_rng)
    return replace(
        blank,
        name=plain(name or "") or realm,
        terrain=land.terrain,
        climate=land.climate,
        rivers=rivers,
        places=places,
        roads=roads,
    )
