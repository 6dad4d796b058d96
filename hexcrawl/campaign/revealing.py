"""Which places a game has revealed, and which one the game master means to reveal next."""

import dataclasses
from contextlib import suppress

from hexcrawl.campaign.record import Record
from hexcrawl.campaign.resuming import cell_of
from hexcrawl.common.errors import InputError
from hexcrawl.common.names import plain, quoted, suggestion
from hexcrawl.world import HexMap


def with_revealed(world: HexMap, record: Record) -> HexMap:
    """Return a map on which the places that a game has revealed are secret no more."""
    known = {
        (name, move.revealed_at and cell_of(world, move.revealed_at))
        for move in record.moves
        for name in move.revealed
    }
    places = (
        dataclasses.replace(it, secret=False) if known & {(it.name, None), (it.name, it.cell)} else it
        for it in world.places
    )
    return dataclasses.replace(world, places=tuple(places))


def means_a_place(world: HexMap, where: str) -> bool:
    """Tell whether some words are a place's name. Any that could be a hex of the map are only that hex."""
    if not world.places_named(plain(where)):
        return False
    with suppress(InputError):
        world.parse(plain(where))
        return plain(where)[0].isalpha() and not world.grid.labels.lettered  # "B2" among numbered hexes
    return True


def named_places(world: HexMap, name: str, at: str | None) -> tuple[tuple[str, ...], int, bool]:
    """Return the names meant, their cell, and whether another hex has a place with the same name."""
    named = world.places_named(plain(name))
    if not named:
        hint = suggestion(name, (place.name for place in world.places))
        raise InputError(f"{world.name} has no place {quoted(name)}{hint}")
    cells = list(dict.fromkeys(place.cell for place in named))
    labels = ", ".join(map(world.grid.label, cells[:8]))
    if not at and len(cells) > 1:
        raise InputError(f"{quoted(name)} is in {len(cells)} hexes ({labels}); say which with --at")
    cell = world.parse(at) if at else cells[0]
    if cell not in cells:
        raise InputError(f"{quoted(name)} is not in {world.grid.label(cell)}, but in {labels}")
    return tuple(dict.fromkeys(it.name for it in named if it.cell == cell)), cell, len(cells) > 1
