"""Write a map as a CSV hex key."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hexcrawl.common.errors import Keyword, Message
from hexcrawl.common.files import spreadsheet_cell
from hexcrawl.common.units import in_unit
from hexcrawl.common.wording import counted
from hexcrawl.formats.native.reader import DEFAULT_STACKS
from hexcrawl.rules import STANDARD
from hexcrawl.world import HexMap, Place, stack_name


def write(world: HexMap, folder: Path) -> tuple[str, tuple[str, ...]]:
    """Return a row for each hex, and one more for each further place in it; and what was left out."""
    layers = {"Terrain": world.terrain}
    for name, default in DEFAULT_STACKS.items():
        if set(getattr(world, name).counts()) - {default}:
            layers[name.title()] = getattr(world, name)
    cells = (
        np.arange(world.grid.size).reshape(world.grid.shape).T[world.present.T]
    )  # a key goes down each column
    columns = [
        np.array([spreadsheet_cell(stack_name(stack)) for stack in layer.palette], dtype=object)[
            layer.codes.flat[cells]
        ]
        for layer in layers.values()
    ]
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["Hex", *layers, "Place", "Kind", "Secret", "Port"])
    for cell, *stacks in zip(cells.tolist(), *columns, strict=True):
        label = spreadsheet_cell(world.grid.label(cell))
        for place in world.places_by_cell.get(cell) or [None]:
            writer.writerow([label, *stacks, *_place_cells(place)])
    text = out.getvalue()
    # Without a byte-order mark, Excel reads anything but ASCII in the machine's old encoding.
    return text if text.isascii() else "\ufeff" + text, tuple(_losses(world))


def _place_cells(place: Place | None) -> list[str]:
    if place is None:
        return [""] * 4
    return [
        spreadsheet_cell(place.name),
        spreadsheet_cell(place.kind),
        "yes" if place.secret else "",
        "yes" if place.port else "",
    ]


def _losses(world: HexMap) -> Iterator[str]:
    lines = {"road": world.roads, "river": world.rivers, "barrier": world.barriers}
    if lost := [counted(len(features), noun) for noun, features in lines.items() if features]:
        yield f"a hex key cannot hold lines, so it leaves out {', '.join(lost)}"
    size, grid = f"{in_unit(world.hex_miles, world.units):.10g}{world.units}", world.grid
    reading = {"hex_size": size, "orientation": grid.orientation, "shifted": grid.shifted}
    options = Message(*(part for it in reading.items() for part in (" ", Keyword(*it))))
    rules = "" if world.rules == STANDARD else Message(", and the map's own ", Keyword("rules"))
    yield Message("a hex key has no scale or layout; read it back with", options, rules)
