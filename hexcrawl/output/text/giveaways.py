"""What the players could guess from a result, though it names no secret place."""

from collections.abc import Iterator, Sequence

from hexcrawl.common.errors import HexcrawlError
from hexcrawl.common.wording import in_a_list
from hexcrawl.results.batch import Batch
from hexcrawl.results.distances import Distances
from hexcrawl.results.reach import Reach
from hexcrawl.results.route import Route
from hexcrawl.results.route_finder import plan_route
from hexcrawl.trip import Expedition
from hexcrawl.trip.orders import listed
from hexcrawl.world import HexMap


def giveaways(result: Route | Batch | Reach | Distances) -> tuple[str, ...]:
    """Return warnings for the game master of how a result, even as the players get it, points at a secret.

    For a batch, they cover the picture of where its parties go. Each gives a hex and never a name.
    """
    if isinstance(result, Reach):
        return _secret_among(result.expedition.world, result.starts, "the reach starts at")
    if isinstance(result, Distances):
        return table_giveaways(result.expedition.world, result.chosen)
    if isinstance(result, Route):
        return tuple(dict.fromkeys(_of_route(result)))
    expedition, said = result.route.expedition, giveaways(result.route)
    if "lost" in expedition.hazards and (cells := list(expedition.avoided.secrets.values())):
        return (*said, _warning(expedition.world, "parties that stray keep out of", cells))
    return said


def table_giveaways(world: HexMap, chosen: Sequence[str]) -> tuple[str, ...]:
    """Return the warnings for a table of distances between some hexes or places."""
    return _secret_among(world, chosen, "the table includes")


def _secret_among(world: HexMap, places: Sequence[str], clause: str) -> tuple[str, ...]:
    return tuple(_warning(world, clause, [it]) for it in map(world.locate, places) if _only_secret(world, it))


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
    secrets = expedition.avoided.secrets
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
