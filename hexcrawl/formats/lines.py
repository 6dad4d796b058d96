"""Turn the points of a road or river into unbroken runs of cells."""

from collections.abc import Sequence
from itertools import groupby

from hexcrawl.world import HexMap
from hexcrawl.world.grid import Hex


def fill(world: HexMap, points: Sequence[Hex]) -> list[Hex]:
    """Return the points with straight lines in the gaps between them, and no hex twice running."""
    hexes = list(points[:1])
    for point in points[1:]:
        gap = world.grid.distance(hexes[-1], point)
        hexes += world.grid.line(hexes[-1], point, world.exists)[1:] if gap > 1 else [point] * gap
    return hexes


def clip(world: HexMap, hexes: Sequence[Hex]) -> tuple[list[tuple[int, ...]], list[Hex]]:
    """Return the runs of cells that are on the map, and the hexes that are not."""
    runs: list[tuple[int, ...]] = []
    missing: list[Hex] = []
    for exists, group in groupby(hexes, world.exists):
        if exists:
            runs.append(tuple(map(world.grid.cell, group)))
        else:
            missing.extend(group)
    return runs, missing
