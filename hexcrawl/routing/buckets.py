"""The cost field of a large map, by a compiled Dijkstra with a ring of buckets for its queue."""

import sys
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from hexcrawl import jit
from hexcrawl.routing import steps
from hexcrawl.routing.steps import Weights, edge

_MOST_BUCKETS = 2**14
_END = -1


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
    nodes = np.array(list(seeds), dtype=np.int64)
    field[nodes] = list(seeds.values())
    _kernel(jit.pack(weights), nodes, backward, 1 / width, ring, field)


def _flood(
    w: Weights,
    seeds: NDArray[np.int64],
    backward: bool,
    per_width: float,
    ring: int,
    field: NDArray[np.float64],
) -> None:
    """Settle nodes bucket by bucket. One that improves is queued again, so any order is right."""
    cells, modes = w.columns * w.rows, len(w.half)
    # Each bucket is a list linked through the nodes themselves, so the queue never needs more room.
    first = np.full(ring, _END, dtype=np.int32)
    links = np.empty((len(field), 3), dtype=np.int32)
    queued = np.zeros(len(field), dtype=np.bool_)
    for node in seeds:
        _queue(first, links, queued, node, int(field[node] * per_width) & (ring - 1))
    bucket, idle = 0, 0
    while idle < ring:
        node = first[bucket]
        if node == _END:
            bucket, idle = (bucket + 1) & (ring - 1), idle + 1
            continue
        idle = 0
        _unqueue(first, links, queued, node)
        mode = node // cells if modes > 1 else 0
        cell, so_far = node - mode * cells, field[node]
        for side in range(6):
            _relax(first, links, queued, field, per_width, so_far, edge(w, mode, cell, side, backward))
        for other_mode in range(modes if modes > 1 else 0):
            _relax(
                first, links, queued, field, per_width, so_far, edge(w, mode, cell, 6 + other_mode, backward)
            )


Links = NDArray[np.int32]
_BEFORE, _AFTER, _BUCKET = 0, 1, 2


def _relax(
    first: Links,
    links: Links,
    queued: NDArray[np.bool_],
    field: NDArray[np.float64],
    per_width: float,
    so_far: float,
    step: tuple[int, float],
) -> None:
    node, weight = step
    if so_far + weight < field[node]:
        field[node] = so_far + weight
        if queued[node]:
            _unqueue(first, links, queued, node)
        _queue(first, links, queued, node, int(field[node] * per_width) & (len(first) - 1))


def _queue(first: Links, links: Links, queued: NDArray[np.bool_], node: int, bucket: int) -> None:
    after = first[bucket]
    links[node, _BEFORE], links[node, _AFTER], links[node, _BUCKET] = _END, after, bucket
    if after != _END:
        links[after, _BEFORE] = node
    first[bucket] = node
    queued[node] = True


def _unqueue(first: Links, links: Links, queued: NDArray[np.bool_], node: int) -> None:
    before, after = links[node, _BEFORE], links[node, _AFTER]
    if before == _END:
        first[links[node, _BUCKET]] = after
    else:
        links[before, _AFTER] = after
    if after != _END:
        links[after, _BEFORE] = before
    queued[node] = False


_SOURCES = [steps, sys.modules[__name__]]
jit.register([steps, _relax, _queue, _unqueue])
_kernel = jit.Kernel(_flood, _SOURCES)
