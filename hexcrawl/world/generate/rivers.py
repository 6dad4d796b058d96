"""Rivers. Height is taken to be the climb from the nearest water, so no hollow can trap one."""

import numpy as np
from numpy.typing import NDArray

from hexcrawl.world.features import River
from hexcrawl.world.generate.fields import Cells, CheapestWays, cells_where, noise, spread
from hexcrawl.world.generate.land import Land
from hexcrawl.world.generate.naming import Namer

_SHORTEST = 4
# A river drains at least this many hexes of ordinary rainfall, and more on a map so large that
# there would be thousands.
_LEAST_BASIN, _MOST_BASINS = 22, 2500
_NAVIGABLE_BASINS = 2


def trace_rivers(land: Land, namer: Namer, rng: np.random.Generator) -> tuple[River, ...]:
    """Return the rivers, largest first. Each ends in water, or in the river that it feeds."""
    drainage = spread(land.around, cells_where(land.water), _climb(land, rng))
    flow = _flow(land, drainage)
    basin = max(min(_LEAST_BASIN, land.grid.size / 12), land.grid.size / _MOST_BASINS)
    streams = cells_where(~land.water & ~land.has("mountains") & (flow >= basin / 10))
    streams = streams[np.argsort(-flow[streams], kind="stable")]
    main_feeder = _main_feeders(streams, drainage)
    rivers: list[River] = []
    wet = land.water.copy()
    for mouth in streams[flow[streams] >= basin].tolist():
        outlet = int(drainage.towards[mouth])
        if wet[mouth] or not wet[outlet]:
            continue
        course = [outlet, mouth]
        while course[-1] in main_feeder:
            course.append(main_feeder[course[-1]])
        if len(course) >= _SHORTEST:
            wet[course] = True
            navigable = bool(flow[mouth] >= _NAVIGABLE_BASINS * basin)
            rivers.append(River(tuple(reversed(course)), namer.river(), navigable=navigable))
    return tuple(rivers)


def _climb(land: Land, rng: np.random.Generator) -> Cells:
    """Return how far each hex rises above the one it drains into. Winding vales gather the streams."""
    vales = np.minimum(np.abs(noise(land.grid, rng, max(5, land.grid.size**0.25))), 1)
    # On even ground streams would run straight and side by side; a rough grain makes them wander and join.
    grain = 2 ** (5 * rng.random(land.grid.size, dtype=np.float32))
    climb: Cells = (1 + grain * (0.3 + vales + 2 * land.relief**3)).astype(np.int32)
    return climb


def _flow(land: Land, drainage: CheapestWays) -> NDArray[np.float64]:
    """Return the rain that passes through each hex on its way down."""
    flow = (0.3 + 1.4 * land.rainfall.astype(np.float64)) * (drainage.cost > 0)
    for wave in reversed(drainage.waves[1:]):
        np.add.at(flow, drainage.towards[wave], flow[wave])
    return flow


def _main_feeders(streams: Cells, drainage: CheapestWays) -> dict[int, int]:
    """Return the largest of the streams, given largest first, that runs into each cell."""
    fed, first = np.unique(drainage.towards[streams], return_index=True)
    return dict(zip(fed.tolist(), streams[first].tolist(), strict=True))
