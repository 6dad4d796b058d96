"""A corner-to-corner route on large maps, beside plain networkx and scipy, with every build included."""

import dataclasses
import math
import sys
import tempfile
from pathlib import Path

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from simpy_peer import TERRAIN
from timing import Verdicts, median_of_rounds, run_command

import hexcrawl
from hexcrawl.world import Layer
from hexcrawl.world.generate import blank_map

SIDE, SMALLER_SIDE = 1000, 316
HALF_HEX_HOURS = 3 / (30 * 600 / 5280)


def plains(side: int) -> hexcrawl.HexMap:
    """Return open plains, where nearly every way ties."""
    return blank_map(side, side)


def mixed(side: int) -> hexcrawl.HexMap:
    """Return seeded random terrain. It has no roads or rivers, so the peers need no rules but the sum."""
    stacks = [
        ("plains",),
        ("forest",),
        ("hills",),
        ("forest", "hills"),
        ("mountains",),
        ("marsh",),
        ("desert",),
    ]
    codes = np.random.default_rng(1).integers(len(stacks), size=(side, side))
    return dataclasses.replace(blank_map(side, side), terrain=Layer.of(stacks, codes))


def by_hexcrawl(world: hexcrawl.HexMap) -> tuple[int, ...]:
    """Return the route's cells."""
    ends = world.grid.label(0), world.grid.label(world.grid.size - 1)
    return hexcrawl.plan_route(hexcrawl.Expedition(world), *ends).cells


def half_hours(world: hexcrawl.HexMap) -> NDArray[np.float64]:
    """Return each cell's time for half a step."""
    added = np.array([sum(TERRAIN[name] for name in stack) for stack in world.terrain.palette])
    return (HALF_HEX_HOURS * (1.5 + added))[world.terrain.codes.ravel()]


def edges(world: hexcrawl.HexMap) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """Return each cell's six neighbours and step times. A step off the map leads back to the cell itself."""
    rows, columns = world.grid.shape
    cells = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)
    around = np.repeat(cells[:, :, None], 6, axis=2)
    for parity, side in np.ndindex(2, 6):
        right, down = world.grid.offsets[0, parity, side].tolist()
        first = parity if parity + right >= 0 else parity + 2
        block = np.s_[max(-down, 0) : rows - max(down, 0), first : columns - max(right, 0) : 2, side]
        around[block] += down * columns + right
    half = half_hours(world)
    return around.reshape(-1, 6), half[:, None] + half[around.reshape(-1, 6)]


def by_scipy(world: hexcrawl.HexMap) -> float:
    """Return the route's hours, having traced it too."""
    around, hours = edges(world)
    starts = np.arange(0, around.size + 1, 6, dtype=np.int32)
    graph = csr_array((hours.ravel(), around.ravel(), starts), shape=(len(around),) * 2)
    field, before = dijkstra(graph, indices=0, return_predecessors=True)
    route = [len(around) - 1]
    while route[-1]:
        route.append(before[route[-1]])
    return float(field[-1])


def by_networkx(world: hexcrawl.HexMap) -> float:
    """Return the route's hours, from an ordinary graph."""
    around, hours = edges(world)
    graph: nx.DiGraph[int] = nx.DiGraph()
    sources = np.repeat(np.arange(len(around)), 6)
    graph.add_weighted_edges_from(
        zip(sources.tolist(), around.ravel().tolist(), hours.ravel().tolist(), strict=True)
    )
    return float(nx.bidirectional_dijkstra(graph, 0, len(around) - 1)[0])


def contest(name: str, world: hexcrawl.HexMap, smaller: hexcrawl.HexMap, verdicts: Verdicts) -> None:
    """Time all three on one map."""
    half = half_hours(world)[list(by_hexcrawl(world))]
    costs = [float((half[:-1] + half[1:]).sum()), by_scipy(world)]
    seconds = median_of_rounds(
        {
            "hexcrawl": lambda: by_hexcrawl(world),
            "scipy": lambda: by_scipy(world),
            "a tenth": lambda: by_hexcrawl(smaller),
        },
        rounds=7,
    )
    seconds |= median_of_rounds({"networkx": lambda: costs.append(by_networkx(world))}, rounds=1)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "large.toml"
        hexcrawl.save_map(world, file)
        command = ["route", str(file), world.grid.label(0), world.grid.label(world.grid.size - 1)]
        took, megabytes = min(run_command(command) for _ in range(3))
    print(
        f"{name}, {costs[0]:,.2f} marching hours: "
        + ", ".join(f"{who} {time:.3f} s" for who, time in seconds.items())
    )
    verdicts.at_most("peers with another cost", sum(not math.isclose(costs[0], it) for it in costs), 0)
    verdicts.at_least("against networkx", seconds["networkx"] / seconds["hexcrawl"], 80)
    verdicts.at_least("against scipy", seconds["scipy"] / seconds["hexcrawl"], 1.5)
    verdicts.at_most("time for ten times the hexes", seconds["hexcrawl"] / seconds["a tenth"], 13)
    verdicts.at_most("seconds for the whole command", took, 2)
    verdicts.at_most("MB for the whole command", megabytes, 400)


def main() -> bool:
    """Print the figures, and tell whether every target was met."""
    verdicts = Verdicts()
    for name, make in (("Mixed terrain", mixed), ("Open plains", plains)):
        contest(f"{name}, {SIDE} × {SIDE}", make(SIDE), make(SMALLER_SIDE), verdicts)
    for name in ("route", "travel"):
        took = min(run_command([name, "kingdom", "Aldermouth", "Vessary"])[0] for _ in range(5))
        verdicts.at_most(f"seconds for the {name} command on the kingdom", took, 1.1)
    return verdicts.all_met


if __name__ == "__main__":
    sys.exit(not main())
