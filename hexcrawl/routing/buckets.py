"""The cost field of a large map, by a compiled Dijkstra with a ring of buckets for its queue."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from hexcrawl.engine.backends import jit
from hexcrawl.engine.ground import neighbour
from hexcrawl.routing import steps
from hexcrawl.routing.steps import Weights, change_weight, weight_between

_MOST_BUCKETS = 2**14
_BEFORE, _AFTER = 0, 1
# Compiled code must allow for a signed index counting from the end.
_unsigned = cast(Callable[[Any], int], np.uint32)


class _Queue(NamedTuple):
    """Each bucket is a circular list linked through the nodes themselves, so it never needs more room.

    Attributes:
        links: A row for each node, and then one for the head of each bucket.
    """

    links: NDArray[np.uint32]
    heads: int  # the row of the first
    ring: int  # how many there are: a power of two
    per_width: float


def flood(weights: Weights, seeds: Mapping[int, float], backward: bool, field: NDArray[np.float64]) -> None:
    """Fill in a field that starts out infinite."""
    halves, extras = (
        table[np.isfinite(table)] for table in (weights.half, np.append(weights.crossing, weights.change))
    )
    shortest = 2 * halves.min(initial=1e9)
    longest = 2 * halves.max(initial=1e-9) + extras.max(initial=0)
    # A bucket no wider than the shortest edge holds nodes that cannot improve one another.
    width = max(shortest, longest / (_MOST_BUCKETS - 2))
    ring = 1 << int(longest / width + 1).bit_length()
    links = np.empty((len(field) + ring, 2), dtype=np.uint32)
    links[len(field) :] = np.arange(len(field), len(links))[:, None]
    nodes = np.array(list(seeds), dtype=np.int64)
    _kernel(
        jit.pack(weights),
        nodes,
        np.array(list(seeds.values())),
        backward,
        _Queue(links, len(field), ring, 1 / width),
        field,
    )


def _flood(
    w: Weights,
    seeds: NDArray[np.int64],
    starts: NDArray[np.float64],
    backward: bool,
    queue: _Queue,
    field: NDArray[np.float64],
) -> None:
    """Settle nodes bucket by bucket. One that improves is queued again, so any order is right."""
    cells, modes = w.columns * w.rows, len(w.half)
    for index in range(len(seeds)):
        _relax(queue, field, seeds[index], starts[index])
    bucket, idle = 0, 0
    while idle < queue.ring:
        node = queue.links[_unsigned(queue.heads + bucket), _AFTER]
        if node >= queue.heads:
            bucket, idle = (bucket + 1) & (queue.ring - 1), idle + 1
            continue
        idle = 0
        _unlink(queue.links, node)
        mode = _unsigned(node // cells if modes > 1 else 0)
        cell, so_far = _unsigned(node - mode * cells), field[node]
        for side in range(6):
            other = neighbour(w.columns, w.rows, w.offsets, cell, side)
            onward = _unsigned(node + other - cell)
            if other >= 0:
                _relax(
                    queue,
                    field,
                    onward,
                    so_far + weight_between(w, mode, cell, side, _unsigned(other), backward),
                )
        for other_mode in range(modes if modes > 1 else 0):
            _relax(
                queue,
                field,
                other_mode * cells + cell,
                so_far + change_weight(w, mode, cell, other_mode, backward),
            )


def _relax(queue: _Queue, field: NDArray[np.float64], node: int, total: float) -> None:
    if total >= field[node]:
        return
    links = queue.links
    if field[node] < np.inf:
        _unlink(links, node)
    field[node] = total
    head = _unsigned(queue.heads + (int(total * queue.per_width) & (queue.ring - 1)))
    last = links[head, _BEFORE]
    links[node, _BEFORE], links[node, _AFTER] = last, head
    links[last, _AFTER] = links[head, _BEFORE] = node


def _unlink(links: NDArray[np.uint32], node: int) -> None:
    """Take a node out of its bucket. It is left linked to itself, so doing this twice is harmless."""
    before, after = links[node, _BEFORE], links[node, _AFTER]
    links[before, _AFTER], links[after, _BEFORE] = after, before
    links[node, _BEFORE] = links[node, _AFTER] = node


jit.register([steps, neighbour, _relax, _unlink])
_kernel = jit.Kernel(_flood, _nrt=False)
