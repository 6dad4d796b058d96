"""Read the roads, rivers, barriers and places of our own map file."""

from collections.abc import Sequence
from dataclasses import replace

from hexcrawl.errors import InputError, located
from hexcrawl.formats.lines import clip, fill
from hexcrawl.formats.native_schema import BarrierTable, MapFile, PlaceTable
from hexcrawl.formats.wording import listed
from hexcrawl.grid import Grid, Hex, parse_hex
from hexcrawl.names import find_name, match_name
from hexcrawl.rules import Lexicon
from hexcrawl.world import PLACE_KINDS, Barrier, HexMap, Place, River, Road


def add_features(world: HexMap, file: MapFile, lexicon: Lexicon) -> HexMap:
    """Return the map with everything that the file draws on it."""
    roads, rivers, barriers = list(world.roads), list(world.rivers), list(world.barriers)
    warnings = list(world.warnings)
    for number, road in enumerate(file.roads, 1):
        with located(f"roads #{number}.kind"):
            kind = match_name(road.kind, lexicon.path, "path")
        runs = _trace(world, road.through, f"roads #{number}.through", warnings, shortest=2)
        roads += [Road(cells, kind, road.name) for cells in runs]
    for number, river in enumerate(file.rivers, 1):
        runs = _trace(world, river.through, f"rivers #{number}.through", warnings, shortest=1)
        rivers += [River(cells, river.name, river.ford, river.navigable) for cells in runs]
    for number, barrier in enumerate(file.barriers, 1):
        with located(f"barriers #{number}"):
            barriers.append(_barrier(world, barrier))
    return replace(
        world,
        roads=tuple(roads),
        rivers=tuple(rivers),
        barriers=tuple(barriers),
        places=_places(world, file.places),
        warnings=tuple(warnings),
    )


def typed_hex(label: str | float, grid: Grid | None) -> Hex:
    """Return the hex that a label names. A bare 4.1 may have been typed as 4.10, which is another hex."""
    if isinstance(label, str):
        return parse_hex(label)
    column, _, row = str(label).partition(".")
    widest = max(2, len(row), grid.labels.digits if grid else 0)
    readings = {
        parse_hex(text): text
        for text in (f"{column}.{row:0<{width}}" for width in range(len(row), widest + 1))
    }
    possible = [hex_ for hex_ in readings if grid is None or _near(grid, hex_)]
    if len(possible) > 1:
        either = " or ".join(f'"{readings[hex_]}"' for hex_ in possible)
        raise InputError(f"without quotes, {label} could be {either}; put it in quotes")
    return next(iter(possible or readings))


def _near(grid: Grid, hex_: Hex) -> bool:
    """Tell whether a hex is on the grid or just past its edge."""
    return all(low - 1 <= at <= high + 1 for low, at, high in zip(grid.first, hex_, grid.last, strict=True))


def _cell(world: HexMap, label: str | float) -> int:
    return world.parse(
        world.grid.labels.format(typed_hex(label, world.grid)) if isinstance(label, float) else label
    )


def _trace(
    world: HexMap, through: Sequence[str | float], where: str, warnings: list[str], *, shortest: int
) -> list[tuple[int, ...]]:
    """Return the runs of a line that are on the map, adding a warning if some of it is not."""
    grid = world.grid
    with located(where):
        points = [typed_hex(label, grid) for label in through]
        for label, point in zip(through, points, strict=True):
            if not _near(grid, point):
                _cell(world, label)  # raises the usual error, which gives the map's extent
        if len(set(points)) < shortest:
            raise InputError('expected two or more different hexes, such as ["0101", "0301"]')
    runs, missing = clip(world, fill(world, points))
    if missing:
        warnings.append(
            f"{where}: dropped the part over {listed(map(grid.labels.format, missing))}, off the map"
        )
    return [cells for cells in runs if len(cells) >= shortest]


def _barrier(world: HexMap, table: BarrierTable) -> Barrier:
    if table.ford is not None and table.kind != "river":
        raise InputError(f"only a river has a ford, not a {table.kind}")
    with located("between"):
        if len(table.between) != 2:
            raise InputError(f"expected two neighbouring hexes, not {len(table.between)}")
        one, other = (_cell(world, label) for label in table.between)
        if world.grid.side_between(one, other) is None:
            raise InputError(f"{world.grid.label(one)} and {world.grid.label(other)} do not share a side")
    return Barrier((one, other), table.kind, table.ford)


def _places(world: HexMap, tables: Sequence[PlaceTable]) -> tuple[Place, ...]:
    """Return the map's places and the file's. One that restates a base map's place replaces it."""
    added = []
    for number, table in enumerate(tables, 1):
        with located(f"places #{number}"):
            if not table.name:
                raise InputError("its name is empty")
            cell = _cell(world, table.hex)
        kind = find_name(table.kind, PLACE_KINDS) or table.kind
        added.append(
            Place(table.name, cell, kind, table.secret, kind == "port" if table.port is None else table.port)
        )
    restated = {(place.name.casefold(), place.cell) for place in added}
    return (*(place for place in world.places if (place.name.casefold(), place.cell) not in restated), *added)
