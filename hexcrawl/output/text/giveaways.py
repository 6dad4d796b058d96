"""What the players could guess from a result, though it names no secret place."""

from collections.abc import Iterator

from hexcrawl.common.errors import HexcrawlError
from hexcrawl.common.wording import in_a_list
from hexcrawl.results.batch import Batch
from hexcrawl.results.reach import Reach
from hexcrawl.results.route import Route
from hexcrawl.results.route_finder import plan_route
from hexcrawl.trip import Expedition
from hexcrawl.trip.orders import listed
from hexcrawl.trip.secrecy import avoided_secrets
from hexcrawl.world import HexMap


def giveaways(result: Route | Batch | Reach) -> tuple[str, ...]:
    """Return warnings for the game master of how a result, even as the players get it, points at a secret.

    For a batch, they cover the picture of where its parties go. Each gives a hex and never a name.
    """
    if isinstance(result, Reach):
        world = result.expedition.world
        starts = [cell for cell in map(world.grid.parse, result.starts) if _only_secret(world, cell)]
        return tuple(_warning(world, "the reach starts at", [cell]) for cell in starts)
    if isinstance(result, Route):
        return tuple(dict.fromkeys(_of_route(result)))
    expedition, said = result.route.expedition, giveaways(result.route)
    if "lost" in expedition.hazards and (cells := list(avoided_secrets(expedition).values())):
        return (*said, _warning(expedition.world, "parties that stray keep out of", cells))
    return said


def _of_route(route: Route) -> Iterator[str]:
    world = route.expedition.world
    calls = [
        *([] if route.origin else [("starts at", route.cells[0])]),
        *(("stays at" if stop.stay else "calls at", stop.cell) for stop in route.calls[:-1]),
        ("ends at", route.cells[-1]),
    ]
    for verb, cell in calls:
        if _only_secret(world, cell):
            yield _warning(world, f"the route {verb}", [cell])
    if cells := _gone_round(route):
        yield _warning(world, "the route goes round", cells)


def _gone_round(route: Route) -> list[int]:
    """Return the avoided secrets that the best way would otherwise pass through, or too near."""
    expedition = route.expedition
    secrets = avoided_secrets(expedition)
    if not secrets:
        return []
    rest = [it for it in listed(expedition.orders.avoid) if it not in secrets]
    try:
        free = plan_route(
            expedition.with_orders(avoid=rest), route.hexes[0], route.hexes[-1], via=route.stops
        )
    except HexcrawlError:  # with nothing to set it against, any of them may show
        return list(secrets.values())
    left_out = list(set(free.cells) - set(route.cells))
    return [cell for text, cell in secrets.items() if _closes(expedition, text, left_out)]


def _closes(expedition: Expedition, order: str, cells: list[int]) -> bool:
    return bool(cells) and bool(expedition.with_orders(avoid=[order]).avoided_mask.flat[cells].any())


def _only_secret(world: HexMap, cell: int) -> bool:
    """A public place in the same hex is reason enough to go there."""
    return {place.secret for place in world.places_by_cell.get(cell, ())} == {True}


def _warning(world: HexMap, clause: str, cells: list[int]) -> str:
    hexes = in_a_list(map(world.grid.label, dict.fromkeys(cells)))
    return f"{clause} {hexes}, which may give away a secret place there to the players"
