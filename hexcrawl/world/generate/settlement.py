"""Where people live, what lies in the wilds, and the roads between."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from hexcrawl.world.features import Place, River, Road
from hexcrawl.world.generate.fields import UNREACHED, Cells, CheapestWays, Field, Mask, cells_where, spread
from hexcrawl.world.generate.land import Land
from hexcrawl.world.generate.naming import Namer

# How much each terrain puts off settlers and road builders. These shape the map and price no journey.
_HARDSHIP = {
    "forest": 2, "tundra": 2, "desert": 3, "hills": 3, "badlands": 4, "wasteland": 5,
    "jungle": 6, "marsh": 9, "mountains": 12,
}  # fmt: skip
_HEXES_A_SETTLEMENT, _MOST_SETTLEMENTS = 45, 900
_SETTLEMENTS_A_SITE = 3
_STANDING = {"capital": 4, "city": 3, "town": 2, "port": 2, "village": 0}
# A road's kind, by the least that the standings of its two ends add up to.
_ROAD_KINDS = {6: "paved road", 4: "maintained road", 2: "basic road", 0: "game trail"}
_SITES = {"mountains": ("cave", "mine", "temple"), "hills": ("castle", "mine", "tower", "cave")}
_SITES_ELSEWHERE = ("ruin", "ruin", "temple", "tower", "camp", "landmark")


def settle(
    land: Land, rivers: Sequence[River], namer: Namer, rng: np.random.Generator
) -> tuple[tuple[Place, ...], tuple[Road, ...]]:
    """Return the places, with the capital first, and the roads."""
    hardship = _hardship(land)
    on_river = _along(land, rivers)
    shore = np.asarray(land.water[land.around].any(axis=1))
    harbour = shore | _along(land, [river for river in rivers if river.navigable])
    count = int(np.clip((~land.water).sum() / _HEXES_A_SETTLEMENT, 3, _MOST_SETTLEMENTS))
    appeal = 2 * on_river + 1.5 * shore - 0.6 * hardship - 4 * _on_edge(land) + 5 * rng.random(land.grid.size)
    homes = _scatter(land, appeal.astype(np.float32), ~land.water, count)
    places = []
    for order, cell in enumerate(homes):
        kind = _settlement_kind(order / len(homes), by_water=bool(shore[cell]))
        name = namer.settlement(by_water=bool(shore[cell]), on_river=bool(on_river[cell]))
        places.append(Place(name, cell, kind, port=bool(harbour[cell])))

    # Builders keep off the riverbed, and a little chance bends roads on open ground.
    effort = (2 + hardship + 3 * on_river + rng.integers(0, 3, land.grid.size)) * ~land.water
    hinterland = spread(land.around, np.array(homes, dtype=np.int32), effort.astype(np.int32))
    roads = tuple(_roads(land, places, hinterland))
    sites = _wild_sites(land, hinterland, count // _SETTLEMENTS_A_SITE, namer, rng)
    return (*places, *sites), roads


def _hardship(land: Land) -> Cells:
    by_stack = [sum(_HARDSHIP.get(name, 0) for name in stack) for stack in land.terrain.palette]
    return np.array(by_stack, dtype=np.int32)[land.terrain.codes.ravel()]


def _on_edge(land: Land) -> Mask:
    edge = np.ones(land.grid.shape, dtype=np.bool_)
    edge[1:-1, 1:-1] = False
    return edge.ravel()


def _along(land: Land, rivers: Sequence[River]) -> Mask:
    mask = np.zeros(land.grid.size, dtype=np.bool_)
    mask[[cell for river in rivers for cell in river.cells]] = True
    return mask


def _scatter(land: Land, appeal: Field, allowed: Mask, count: int) -> list[int]:
    """Return up to `count` cells, most appealing first, no two of them close together."""
    candidates = cells_where(allowed)
    candidates = candidates[np.argsort(-appeal[candidates], kind="stable")]
    elbow_room = max(1, int(0.66 * math.sqrt(len(candidates) / max(count, 1))))
    free = allowed.copy()
    chosen: list[int] = []
    for batch in np.array_split(candidates, len(candidates) // 2000 + 1):
        for cell in batch[free[batch]].tolist():
            if free[cell] and len(chosen) < count:
                chosen.append(cell)
                free[land.grid.within(cell, elbow_room)] = False
        if len(chosen) == count:
            break
    return chosen


def _settlement_kind(share_better: float, *, by_water: bool) -> str:
    if share_better == 0:
        return "capital"
    if share_better < 0.15:
        return "city"
    if share_better < 0.55:
        return "port" if by_water and share_better > 0.3 else "town"
    return "village"


def _roads(land: Land, places: Sequence[Place], hinterland: CheapestWays) -> Iterator[Road]:
    """Join neighbouring settlements, unless a third is nearer to both than they are to each other.

    That keeps every link of the minimum spanning tree, so each landmass has one network.
    """
    crossings = _cheapest_crossings(land, hinterland)
    cost_to: dict[int, dict[int, int]] = defaultdict(dict)
    for (one, other), (cost, _, _) in crossings.items():
        cost_to[one][other] = cost_to[other][one] = cost
    for (one, other), (cost, here, there) in crossings.items():
        between = cost_to[one].keys() & cost_to[other].keys()
        if any(max(cost_to[one][third], cost_to[other][third]) < cost for third in between):
            continue
        standing = _STANDING[places[one].kind] + _STANDING[places[other].kind]
        kind = next(kind for least, kind in _ROAD_KINDS.items() if standing >= least)
        yield Road((*reversed(hinterland.way_from(here)), *hinterland.way_from(there)), kind)


def _cheapest_crossings(land: Land, hinterland: CheapestWays) -> dict[tuple[int, int], tuple[int, int, int]]:
    """Return, for each two settlements whose lands touch, the cost and the two cells of the best border."""
    owner = hinterland.source
    here, side = np.nonzero((owner[:, None] != UNREACHED) & (owner[:, None] < owner[land.around]))
    there = land.around[here, side]
    cost = hinterland.cost[here] + hinterland.cost[there]
    order = np.argsort(cost, kind="stable")
    pair = owner[here].astype(np.int64) * _MOST_SETTLEMENTS + owner[there]
    best = order[np.unique(pair[order], return_index=True)[1]]
    borders = zip(cost[best].tolist(), here[best].tolist(), there[best].tolist(), strict=True)
    return {(int(owner[a]), int(owner[b])): (total, a, b) for total, a, b in borders}


def _wild_sites(
    land: Land, hinterland: CheapestWays, count: int, namer: Namer, rng: np.random.Generator
) -> Iterator[Place]:
    """Scatter ruins and the like far from any settlement. Every third one is secret."""
    remoteness = (hinterland.cost * rng.random(land.grid.size) * ~_on_edge(land)).astype(np.float32)
    for order, cell in enumerate(_scatter(land, remoteness, hinterland.cost > 0, count)):
        kinds = next((_SITES[name] for name in land.terrain.at(cell) if name in _SITES), _SITES_ELSEWHERE)
        kind = kinds[rng.integers(len(kinds))]
        yield Place(namer.site(kind), cell, kind, secret=order % 3 == 0)
