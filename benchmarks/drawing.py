"""Time a finished picture of a generated map, beside the obvious ways to draw bare hexes.

Run with `python benchmarks/drawing.py`. Every time includes writing the PNG.
"""

import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from timing import Verdicts

from hexcrawl.output.figures import Camp, Marker, Scene, Track
from hexcrawl.output.figures.maps import map_figure
from hexcrawl.output.figures.saving import figure_bytes
from hexcrawl.output.figures.style import Style
from hexcrawl.world import HexMap
from hexcrawl.world.generate import generate_map

MOST_SECONDS = {100: 1, 1000: 3}  # by the side of the map
MOST_PATCHES = 10_000


def crossing(world: HexMap) -> Scene:
    """Return a straight journey from corner to corner, with a camp every four hexes."""
    grid = world.grid
    cells = [grid.cell(hex_) for hex_ in grid.line(grid.first, grid.last, world.exists)]
    camps = [Camp(night, cell) for night, cell in enumerate(cells[4:-1:4], 1)]
    markers = [Marker(cells[0], "start"), Marker(cells[-1], "goal")]
    return Scene(world, tracks=[Track(cells)], camps=camps, markers=markers)


def bare_hexes(world: HexMap, inches: tuple[float, float], *, patches: bool) -> Figure:
    """Return coloured hexes and nothing else, as one collection or as a patch each."""
    figure = Figure(figsize=inches)
    ax = figure.add_axes((0, 0, 1, 1), aspect="equal")
    outlines = world.grid.centres(np.arange(world.grid.size))[:, None] + world.grid.corners
    colours = np.array([Style.of("colour").ground(stack) for stack in world.terrain.palette])
    if patches:
        for outline, colour in zip(outlines, colours[world.terrain.codes.ravel()], strict=True):
            ax.add_patch(Polygon(outline, facecolor=colour))
    else:
        faces = to_rgba_array(colours)[world.terrain.codes.ravel()]
        ax.add_collection(PolyCollection(outlines, facecolors=faces, linewidths=0))
    ax.autoscale_view()
    return figure


def seconds(draw: Callable[[], Figure], repeats: int) -> float:
    """Return the best time to draw a figure and encode it."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        figure_bytes(draw(), "png")
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> bool:
    """Print the times, and tell whether every target was met."""
    verdicts = Verdicts()
    print(f"{'Hexes':13}{'Picture':38}{'First':>7}{'Best of 3':>11}")
    for side, most in MOST_SECONDS.items():
        world = generate_map(side, side, seed=1)
        scene, size = crossing(world), f"{side} × {side}"
        for theme in ("colour", "print"):
            draw = partial(map_figure, scene, theme=theme)
            name = f"hexcrawl, {theme}, with a route"
            first, best = seconds(draw, 1), seconds(draw, 3)
            print(f"{size:13}{name:38}{first:6.2f}s{best:10.2f}s")
            verdicts.at_most("seconds", best, most)
        inches = tuple(map_figure(scene).get_size_inches())
        for name, patches in (("one PolyCollection", False), ("a patch for each hex", True)):
            if not patches or world.grid.size <= MOST_PATCHES:
                taken = seconds(partial(bare_hexes, world, inches, patches=patches), 1)
                print(f"{size:13}{f'{name}, bare hexes':38}{taken:6.2f}s")
    return verdicts.all_met


if __name__ == "__main__":
    sys.exit(not main())
