"""Small maps for the tests: drawn as text, or made up by hypothesis."""

from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from hexcrawl import Expedition, HexMap, Orders, load_map, load_party, plan_route
from hexcrawl.formats import read_map
from hexcrawl.world import Barrier, Layer, Place, River, Road
from hexcrawl.world.grid import OFF_MAP, Grid, Hex

CASES = Path(__file__).parent / "cases"
EXAMPLE = Path(__file__).parents[1] / "examples" / "larkwater"
COMPANY = load_party(CASES / "company.toml")
LONG_ROAD = load_map(CASES / "long-road.toml")
TWO_FORDS = load_map(CASES / "two-fords.toml")
KINGDOM = load_map("kingdom")
LAYOUTS = [(orientation, shifted) for orientation in ("flat", "pointy") for shifted in ("even", "odd")]

_LEGEND = (
    '{ "." = "plains", F = "forest", h = "hills", M = "mountains", m = "marsh", "~" = "water", '
    'X = "impassable" }'
)
_TERRAINS = [("plains",)] * 3 + [
    ("forest",),
    ("forest", "hills"),
    ("mountains",),
    ("water",),
    ("impassable",),
    (),
]
_PATHS = ["uncharted", "game trail", "basic road", "maintained road", "paved road"]
_WEATHERS = [("calm",)] * 3 + [("light fog", "light rain"), ("storm",)]


def map_text(grid, more="", top=""):
    return f"format = 1\n{top}\n[terrain]\nlegend = {_LEGEND}\ngrid = '''\n{grid}\n'''\n{more}"


def drawn(grid, more="", top=""):
    return read_map(map_text(grid, more, top).encode(), "test.toml")


def route_on(
    world, start, goal, *, party=None, rules=None, via=(), alternatives=0, any_order=False, **orders
):
    expedition = Expedition(
        world, rules=rules, orders=Orders(**orders), **({"party": party} if party else {})
    )
    return plan_route(expedition, start, goal, via=via, alternatives=alternatives, any_order=any_order)


def labels(world):
    return [world.grid.label(cell) for cell in np.flatnonzero(world.present).tolist()]


@st.composite
def worlds(draw):
    """A small map in any layout, with a little of everything. Its first and last hexes are plains."""
    first = Hex(draw(st.integers(-2, 2)), draw(st.integers(-2, 2)))
    grid = Grid(draw(st.integers(2, 7)), draw(st.integers(2, 6)), *draw(st.sampled_from(LAYOUTS)), first)
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))

    def layer(stacks):
        return Layer.of(stacks, rng.integers(len(stacks), size=grid.shape))

    terrain = layer(_TERRAINS).painted({0: ("plains",), grid.size - 1: ("plains",)})
    present = [cell for cell in range(grid.size) if terrain.at(cell)]

    def lines(most, length):
        for _ in range(rng.integers(most + 1)):
            cells = [int(rng.choice(present))]
            for _ in range(length):
                other = grid.neighbour(cells[-1], int(rng.integers(6)))
                if other != OFF_MAP and other in present and other not in cells:
                    cells.append(other)
            if len(cells) > 1:
                yield tuple(cells)

    fords = [None, None, 2.5, float("inf")]
    return HexMap(
        name="Random",
        grid=grid,
        terrain=terrain,
        path=layer([("uncharted",)] * 6 + [("game trail",), ("paved road",)]),
        weather=layer(_WEATHERS),
        climate=Layer.uniform(grid.shape, ()),
        hex_miles=draw(st.sampled_from([1.0, 6.0, 24.0])),
        roads=tuple(Road(cells, str(rng.choice(_PATHS))) for cells in lines(3, 9)),
        rivers=tuple(River(cells, ford_hours=fords[rng.integers(4)]) for cells in lines(2, 9)),
        barriers=tuple(Barrier(cells, str(rng.choice(["cliff", "wall", "river"]))) for cells in lines(8, 1)),
        places=tuple(
            Place(f"Place {index}", int(cell), "town", port=bool(index % 2))
            for index, cell in enumerate(rng.choice(present, size=rng.integers(5)))
        ),
    )


SHUT_IN_WINTER = """
format = 1
extends = "standard"
[weather]
whiteout = { cost = "impassable", lasts = "24 h" }
[climates.alpine]
spring.weights = { calm = 1 }
summer.weights = { calm = 1 }
autumn.weights = { calm = 1 }
winter.weights = { whiteout = 1 }
"""
