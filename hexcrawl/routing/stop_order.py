"""The best order in which to visit some stops."""

import math
from collections.abc import Sequence
from functools import cache

from hexcrawl.common.errors import InputError, Keyword
from hexcrawl.common.limits import MAX_STOPS_IN_ANY_ORDER
from hexcrawl.routing.cost_fields import cost_field
from hexcrawl.routing.graph import TravelGraph


def best_order(steps: TravelGraph, starts: Sequence[int], stops: Sequence[int], goal: int) -> list[int]:
    """Return indexes into `stops` in the order of least weight, exactly, from some nodes to a goal."""
    if len(stops) > MAX_STOPS_IN_ANY_ORDER:
        raise InputError(
            Keyword("any_order"), f" takes at most {MAX_STOPS_IN_ANY_ORDER} stops, not {len(stops)}"
        )
    nodes = [*starts, *(node for stop in stops for node in steps.nodes_at(stop))]

    def weights_to(targets: Sequence[int]) -> dict[int, float]:
        field = cost_field(steps, dict.fromkeys(targets, 0.0), backward=True)
        return {node: float(field[node]) for node in nodes}

    to_goal = weights_to(steps.nodes_at(goal))
    to_node = {node: weights_to([node]) for stop in stops for node in steps.nodes_at(stop)}

    @cache
    def best(node: int, left: frozenset[int]) -> tuple[float, tuple[int, ...]]:
        if not left:
            return to_goal[node], ()
        return min(
            (round(to_node[target][node] + rest, 9), (index, *order))
            for index in left
            for target in steps.nodes_at(stops[index])
            for rest, order in [best(target, left - {index})]
        )

    weight, order = min(best(start, frozenset(range(len(stops)))) for start in starts)
    return list(order if weight < math.inf else range(len(stops)))
