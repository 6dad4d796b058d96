"""Read the key of our own map file: what [hexes] says of single hexes, and [[regions]]."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hexcrawl.common.errors import InputError, located
from hexcrawl.common.names import name_key, quoted, suggestion
from hexcrawl.formats.native.hexes import typed_cell
from hexcrawl.formats.native.schema import HexTable, RegionTable
from hexcrawl.world import Entry, HexMap, Region
from hexcrawl.world.key import merged_regions


def with_entries(world: HexMap, tables: Mapping[int, Sequence[HexTable]]) -> HexMap:
    """Return the map with each cell's notes, description and regions. What is given replaces the base's."""
    key, named = dict(world.key), {}
    for cell, given in tables.items():
        for table in given:
            texts = table.model_dump(include={"notes", "description"}, exclude_none=True)
            key[cell] = replace(key.get(cell, Entry()), **texts)
            if table.regions is not None:
                named[cell] = table.regions
    regions = [replace(it, cells=it.cells.difference(named)) for it in world.regions]
    regions += [Region(name, frozenset([cell])) for cell, names in named.items() for name in names]
    return replace(
        world, key={cell: entry for cell, entry in key.items() if entry}, regions=merged_regions(regions)
    )


def with_regions(world: HexMap, tables: Sequence[RegionTable]) -> HexMap:
    """Return the map with the regions of some tables. One that it has already keeps what they leave out."""
    regions = {name_key(it.name): it for it in world.regions}
    for number, table in enumerate(tables, 1):
        with located(f"regions #{number}"):
            key = name_key(table.name)
            if key not in regions and (table.remove or not table.hexes):
                hint = suggestion(table.name, (it.name for it in regions.values()))
                raise InputError(f"no hex is in a region {quoted(table.name)}{hint or '; list its hexes'}")
            old = regions.get(key, Region(table.name, frozenset()))
            with located("hexes"):
                cells = old.cells.union(typed_cell(world, label) for label in table.hexes)
            given = table.model_dump(include={"name", "secret", "notes", "description"}, exclude_none=True)
            regions[key] = replace(old, cells=frozenset() if table.remove else cells, **given)
    return replace(world, regions=merged_regions(regions.values()))
