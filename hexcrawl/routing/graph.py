"""The map as a networkx graph that answers from the arrays, so that nothing is built for each hex."""

import math
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any

import networkx as nx
import numpy as np

from hexcrawl.routing.edges import EdgeWeights, edge

HUB = -1
"""An extra node, which lets one search start or end at several nodes, each at its own price."""

Edges = Mapping[int, Mapping[str, float]]


class TravelGraph:
    """The open edges of each node, remembered once asked for."""

    def __init__(self, weights: EdgeWeights) -> None:
        self.arrays = weights
        self.cells = weights.columns * weights.rows
        self.modes = len(weights.half)
        # Indexing a memory view gives a Python number, several times faster than numpy would.
        self._views = EdgeWeights._make(it.data if isinstance(it, np.ndarray) else it for it in weights)
        self._moves = range(6 + self.modes * (self.modes > 1))
        self._known: tuple[dict[int, Edges], dict[int, Edges]] = ({}, {})

    def __len__(self) -> int:
        return self.modes * self.cells

    def edges(self, node: int, backward: bool = False) -> Edges:
        """Return the nodes one edge on from a node, or one edge back, with each edge's weight."""
        known = self._known[backward]
        if node not in known:
            mode, cell = divmod(node, self.cells)
            found = (edge(self._views, mode, cell, move, backward) for move in self._moves)
            known[node] = {other: {"weight": weight} for other, weight in found if weight < math.inf}
        return known[node]

    def weight(self, node: int, other: int) -> float:
        """Return the weight of the edge from one node to another."""
        return self.edges(node)[other]["weight"]

    def nodes_at(self, cell: int) -> range:
        """Return a cell's node in each mode."""
        return range(cell, len(self), self.cells)

    def from_hub(self, entries: Mapping[int, float], *, backward: bool) -> "nx.DiGraph[int]":
        """Return the graph, or its reverse, with edges from the hub to some nodes."""
        spokes = {node: {"weight": weight} for node, weight in entries.items()}
        return _HubView(self, lambda node: spokes if node == HUB else self.edges(node, backward))

    def to_hub(self, exits: Mapping[int, float]) -> "nx.DiGraph[int]":
        """Return the graph in which some nodes lead to the hub and nowhere else."""
        spokes: dict[int, Edges] = {node: {HUB: {"weight": weight}} for node, weight in exits.items()}
        spokes[HUB] = {}
        return _HubView(self, lambda node: spokes[node] if node in spokes else self.edges(node))


class _ByNode(Mapping[int, Any]):
    def __init__(self, count: int, answer: Callable[[int], Any]) -> None:
        self._nodes, self._answer = range(HUB, count), answer

    def __getitem__(self, node: int) -> Any:
        if node not in self._nodes:
            raise KeyError(node)
        return self._answer(node)

    def __iter__(self) -> Iterator[int]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)


class _HubView(nx.DiGraph):  # type: ignore[type-arg]
    """The graph with its hub. It is frozen, since a write would be lost."""

    def __init__(self, steps: TravelGraph, successors: Callable[[int], Edges]) -> None:
        def predecessors(node: int) -> Edges:
            near = range(len(steps)) if node == HUB else [HUB, *steps.edges(node), *steps.edges(node, True)]
            return {other: successors(other)[node] for other in near if node in successors(other)}

        super().__init__()
        self._node = _ByNode(len(steps), lambda node: MappingProxyType({}))
        self._adj, self._pred = _ByNode(len(steps), successors), _ByNode(len(steps), predecessors)
        nx.freeze(self)
