"""Which of a party's orders the players may be shown."""

from hexcrawl.common.names import find_name, plain
from hexcrawl.trip.avoiding import split_suffix
from hexcrawl.trip.expedition import Expedition
from hexcrawl.trip.orders import listed


def avoided_secrets(expedition: Expedition) -> dict[str, int]:
    """Return each order to avoid that points at a secret place, by name or by hex, with its cell."""
    world, found = expedition.world, {}
    for text, (cell, by_hex) in _avoided_spots(expedition).items():
        meant = world.places_by_cell.get(cell, ()) if by_hex else world.places_named(_where(expedition, text))
        if any(place.secret for place in meant):
            found[text] = cell
    return found


def without_secret_orders(expedition: Expedition) -> Expedition:
    """Return the expedition with no order to avoid a secret; itself if it has none."""
    hidden = set(avoided_secrets(expedition))
    if not hidden:
        return expedition
    numbered = {text for text, (_, by_hex) in _avoided_spots(expedition).items() if by_hex}
    if hidden & numbered:  # a gap in a patch of hexes would point at it just as well
        hidden |= numbered
    return expedition.with_orders(avoid=[it for it in listed(expedition.orders.avoid) if it not in hidden])


def _avoided_spots(expedition: Expedition) -> dict[str, tuple[int, bool]]:
    """Return the cell of each order that is not a terrain, and whether it was given by number."""
    world, spots = expedition.world, {}
    terrains = [*{name for stack in world.terrain.palette for name in stack}, *expedition.rules.terrain]
    for text in listed(expedition.orders.avoid):
        if not find_name(text, terrains):
            where = _where(expedition, text)
            cell = world.locate(where)
            spots[text] = cell, all(place.cell != cell for place in world.places_named(where))
    return spots


def _where(expedition: Expedition, text: str) -> str:
    return plain(split_suffix(expedition.world, text)[0])
