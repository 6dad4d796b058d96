"""Read Tiled's hexagonal maps, as XML (.tmx) or JSON (.tmj)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexcrawl.errors import InputError, located
from hexcrawl.files import check_size
from hexcrawl.formats import vocabulary
from hexcrawl.formats.draft import HOLE, Draft, Mark, find_scale
from hexcrawl.formats.drawing import Canvas, Point
from hexcrawl.formats.request import Request, terrain_key
from hexcrawl.formats.tiled_schema import Chunk, Object, TiledLayer, TiledMap
from hexcrawl.formats.tiled_tiles import TileNames, tile_numbers
from hexcrawl.formats.wording import listed
from hexcrawl.grid import Grid, Hex, LabelStyle, Orientation
from hexcrawl.names import quoted
from hexcrawl.schema import validate
from hexcrawl.wording import counted

_TERRAIN_LAYER_WORDS = {"terrain", "biome"}
_GROUND_LAYER_WORDS = {"ground", "base", "land"}


@dataclass(frozen=True)
class _Tiles:
    """One tile layer, unpacked."""

    name: str
    chunks: list[tuple[Hex, NDArray[np.int32]]]
    counts: dict[int, int]


def read(document: dict[str, Any], request: Request) -> Draft:
    """Return what a Tiled map holds, given in the shape of its JSON."""
    if document.get("orientation") != "hexagonal":
        raise InputError(
            f"not a hex map: its orientation is {quoted(document.get('orientation'))}, not hexagonal"
        )
    tiled = validate(TiledMap, document)
    if not tiled.infinite:
        _grid(
            tiled, Hex(0, 0), tiled.width, tiled.height
        )  # refuses a size past the limit before unpacking it
    layers, names = list(_flattened(tiled.layers, 0, 0, visible=True)), TileNames(tiled.tilesets, request)
    tile_layers = _unpacked(layers)
    terrain = max(tile_layers, key=lambda tiles: _likeness_to_terrain(tiles, names, request))
    draft = _draft(tiled, terrain, names)
    if others := [quoted(tiles.name) for tiles in tile_layers if tiles is not terrain]:
        text = f"the terrain is layer {quoted(terrain.name)} alone, not {listed(others)}"
        draft.assume(text, 'a layer named "terrain"')
    _add_objects(draft, layers, _canvas(tiled, draft.grid), names)
    return draft


def _flattened(layers: list[TiledLayer], x: float, y: float, *, visible: bool) -> Iterator[TiledLayer]:
    """Yield every layer, bottom first, with the offsets and visibility of the groups around it."""
    for layer in layers:
        left, top, shown = x + layer.offsetx, y + layer.offsety, visible and layer.visible
        yield layer.model_copy(update={"offsetx": left, "offsety": top, "visible": shown})
        yield from _flattened(layer.layers, left, top, visible=shown)


def _chunks(layer: TiledLayer) -> list[Chunk]:
    has_data = layer.data.strip() if isinstance(layer.data, str) else layer.data
    return layer.chunks or ([layer] if has_data else [])


def _unpacked(layers: list[TiledLayer]) -> list[_Tiles]:
    check_size(sum(4 * max(it.width, 1) * max(it.height, 1) for layer in layers for it in _chunks(layer)))
    unpacked = []
    for layer in layers:
        with located(f"layer {quoted(layer.name)}"):
            chunks = [(Hex(chunk.x, chunk.y), tile_numbers(chunk, layer)) for chunk in _chunks(layer)]
        if chunks := [(corner, numbers) for corner, numbers in chunks if numbers.any()]:
            used, counts = np.unique(np.concatenate([it[it > 0] for _, it in chunks]), return_counts=True)
            unpacked.append(
                _Tiles(layer.name, chunks, dict(zip(used.tolist(), counts.tolist(), strict=True)))
            )
    if not unpacked:
        raise InputError("the map has no hexes: no tile layer has any tiles")
    return unpacked


def _likeness_to_terrain(tiles: _Tiles, names: TileNames, request: Request) -> tuple[int, ...]:
    """Rank a layer by its name, then by how much ground it covers, counting known terrain double."""
    words = set(vocabulary.words(tiles.name))
    known = sum(
        count
        for number, count in tiles.counts.items()
        if terrain_key(str(number)) in request.overrides or vocabulary.read_terrain(names.name(number))
    )
    by_name = words == {"terrain"}, bool(words & _TERRAIN_LAYER_WORDS)
    return *by_name, sum(tiles.counts.values()) + known, bool(words & _GROUND_LAYER_WORDS)


def _grid(tiled: TiledMap, first: Hex, columns: int, rows: int) -> Grid:
    orientation: Orientation = "flat" if tiled.staggeraxis == "x" else "pointy"
    return Grid(columns, rows, orientation, tiled.staggerindex, first, LabelStyle(",", 1))


def _painted_bounds(tiles: _Tiles) -> tuple[Hex, int, int]:
    """Return the top left hex, the columns and the rows of the box that just holds a layer's tiles."""
    columns, rows = [], []
    for corner, numbers in tiles.chunks:
        down, across = np.nonzero(numbers)
        columns += [corner.column + int(across.min()), corner.column + int(across.max())]
        rows += [corner.row + int(down.min()), corner.row + int(down.max())]
    return Hex(min(columns), min(rows)), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1


def _draft(tiled: TiledMap, terrain: _Tiles, names: TileNames) -> Draft:
    first, columns, rows = _painted_bounds(terrain)
    grid = _grid(tiled, first, columns, rows)
    if not tiled.infinite:
        painted, grid = grid, _grid(tiled, Hex(0, 0), tiled.width, tiled.height)
        if min(grid.cell(painted.first), grid.cell(painted.last)) < 0:
            raise InputError(
                f"layer {quoted(terrain.name)} is larger than the map, {tiled.width} × {tiled.height}"
            )
    numbers = list(terrain.counts)
    codes = np.full(grid.shape, HOLE, dtype=np.int32)
    for corner, chunk in terrain.chunks:
        down, across = np.nonzero(chunk)
        at = down + (corner.row - grid.first.row), across + (corner.column - grid.first.column)
        codes[at] = np.searchsorted(numbers, chunk[down, across])
    return Draft(
        format="Tiled",
        grid=grid,
        names=[names.name(number) or f"tile {number}" for number in numbers],
        codes=codes,
        tile_numbers=numbers,
        title=tiled.property("name", "title"),
        scale=find_scale(["scale " + tiled.property("hex_size", "hex size", "hexsize", "scale")]),
        warnings=[why for first, why in names.unread.items() if first in map(names.first_of, numbers)],
    )


def _canvas(tiled: TiledMap, grid: Grid) -> Canvas:
    flat = grid.orientation == "flat"
    across, along = (tiled.tilewidth, tiled.tileheight) if flat else (tiled.tileheight, tiled.tilewidth)
    lane, place = grid.first if flat else grid.first[::-1]
    slope, half = (across - tiled.hexsidelength) // 2, max(along // 2, 1)
    lane_pitch = max(slope + tiled.hexsidelength, 1)
    is_shifted = lane % 2 == (grid.shifted == "odd")
    centre = lane * lane_pitch + slope + tiled.hexsidelength / 2, (2 * place + 1 + is_shifted) * half
    pitch = lane_pitch, 2 * half
    return Canvas(grid, centre, pitch) if flat else Canvas(grid, centre[::-1], pitch[::-1])


def _add_objects(draft: Draft, layers: list[TiledLayer], canvas: Canvas, names: TileNames) -> None:
    areas = []
    for layer in layers:
        for it in layer.objects:
            name = it.name or (it.text.text if it.text else "")
            if it.polyline is not None:
                kind = vocabulary.line_kind(it.type, it.property("kind", "type"), it.name, layer.name)
                called = quoted(name) if name else f"a line on layer {quoted(layer.name)}"
                points = [_placed(it, layer, point.x, point.y) for point in it.polyline]
                draft.lines += [canvas.line(points, kind, called, name)] if len(points) > 1 else []
            elif it.polygon is not None or ((it.width or it.height) and not it.gid and not it.text):
                areas += [quoted(name)] if name else []
            elif name:
                # A tile object hangs from its bottom left corner, and anything else from its top left.
                middle = _placed(it, layer, it.width / 2, it.height / (-2 if it.gid else 2))
                icon = it.type or (names.name(it.gid) if it.gid else "")
                draft.marks.append(
                    Mark(name, canvas.hex_at(middle), icon, not (it.visible and layer.visible))
                )
    if areas:
        text = f"left out as areas and not places: {counted(len(areas), 'object')} ({listed(areas)})"
        draft.assume(text, "point objects", warn=False)


def _placed(it: Object, layer: TiledLayer, x: float, y: float) -> Point:
    """Return the map's pixel for a point that is given relative to an object."""
    sin, cos = math.sin(math.radians(it.rotation)), math.cos(math.radians(it.rotation))
    return layer.offsetx + it.x + x * cos - y * sin, layer.offsety + it.y + x * sin + y * cos
