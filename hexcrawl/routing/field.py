"""Cost fields: the least weight between some nodes and every other."""

import math
from collections.abc import Mapping

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from hexcrawl.routing.graph import HUB, Steps

Field = NDArray[np.float64]

# Past this many nodes, loading the compiler takes less time than networkx would.
LARGE_MAP = 50_000


def cost_field(steps: Steps, seeds: Mapping[int, float], *, backward: bool) -> Field:
    """Return each node's least weight from the seeds or, backward, to them; infinite if there is no way.

    Args:
        steps: The graph.
        seeds: The nodes to start from, each with the weight that it starts at.
        backward: Whether to search against the direction of travel.
    """
    seeds = {node: weight for node, weight in seeds.items() if weight < math.inf}
    field = np.full(len(steps), math.inf)
    if len(steps) > LARGE_MAP:
        from hexcrawl.routing.buckets import flood

        flood(steps.arrays, seeds, backward, field)
    else:
        lengths = nx.single_source_dijkstra_path_length(steps.from_hub(seeds, backward=backward), HUB)
        del lengths[HUB]
        field[list(lengths)] = list(lengths.values())
    return field
