from itertools import pairwise

import numpy as np
import pytest
from worlds import LAYOUTS

from hexcrawl import InputError
from hexcrawl.world.grid import OFF_MAP, SIDES, Grid, Hex, LabelStyle, opposite, parse_hex

GRIDS = [Grid(7, 6, *layout, first) for layout in LAYOUTS for first in (Hex(1, 1), Hex(-3, 0))]


@pytest.mark.parametrize(
    ("orientation", "shifted", "expected"),
    [
        ("flat", "even", {"N": "0402", "NE": "0503", "SE": "0504", "S": "0404", "SW": "0304", "NW": "0303"}),
        ("flat", "odd", {"N": "0402", "NE": "0502", "SE": "0503", "S": "0404", "SW": "0303", "NW": "0302"}),
        ("pointy", "odd", {"E": "0503", "SE": "0504", "SW": "0404", "W": "0303", "NW": "0402", "NE": "0502"}),
        (
            "pointy",
            "even",
            {"E": "0503", "SE": "0404", "SW": "0304", "W": "0303", "NW": "0302", "NE": "0402"},
        ),
    ],
)
def test_neighbours_worked_out_on_paper(orientation, shifted, expected):
    grid = Grid(7, 6, orientation, shifted)
    assert {
        grid.compass[side]: grid.label(grid.neighbour(grid.parse("0403"), side)) for side in SIDES
    } == expected


@pytest.mark.parametrize("grid", GRIDS)
def test_a_neighbour_looks_back_and_lies_one_away(grid):
    for cell, around in enumerate(grid.neighbours(np.arange(grid.size)).tolist()):
        assert around == [grid.neighbour(cell, side) for side in SIDES]
        for side, other in enumerate(around):
            if other != OFF_MAP:
                assert grid.side_between(other, cell) == opposite(side)
                middle = (grid.corners[side] + grid.corners[(side + 1) % 6]) / 2
                assert grid.centres(other) - grid.centres(cell) == pytest.approx(2 * middle)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_point_inside_a_hex_belongs_to_it(grid):
    cells = np.arange(grid.size)
    points = grid.centres(cells)[:, None] + 0.98 * grid.corners
    assert (grid.cells_at(points[..., 0], points[..., 1]) == cells[:, None]).all()


@pytest.mark.parametrize("grid", GRIDS)
def test_within_agrees_with_distance(grid):
    for radius in range(5):
        near = [cell for cell in range(grid.size) if grid.distance(grid.hex(17), grid.hex(cell)) <= radius]
        assert grid.within(17, radius).tolist() == near


@pytest.mark.parametrize("grid", GRIDS)
def test_a_line_is_unbroken_and_the_same_both_ways(grid):
    for cell in range(grid.size):
        line = grid.line(grid.first, grid.hex(cell), lambda hex_: True)
        assert len(line) == grid.distance(grid.first, grid.hex(cell)) + 1
        assert all(grid.distance(*pair) == 1 for pair in pairwise(line))
        assert grid.line(grid.hex(cell), grid.first, lambda hex_: True) == line[::-1]


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("0407", (4, 7)),
        ("04.07", (4, 7)),
        ("4,7", (4, 7)),
        ("-1,3", (-1, 3)),
        ("120.085", (120, 85)),
        ("AA12", (27, 12)),
    ],
)
def test_labels_are_read_column_first(label, expected):
    assert parse_hex(label) == expected


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        (Grid(4, 7), "0407"),
        (Grid(120, 85), "120.085"),
        (Grid(1, 1, first=Hex(-1, 3)), "-01.03"),
        (Grid(28, 2, labels=LabelStyle.from_example("A1")), "AB2"),
        (Grid(4, 7, labels=LabelStyle.from_example("1,1")), "4,7"),
    ],
)
def test_the_last_hex_prints_in_the_maps_style(grid, expected):
    assert grid.label(grid.size - 1) == expected
    assert grid.parse(expected) == grid.size - 1


def test_a_grid_past_the_limit_is_refused():
    with pytest.raises(InputError, match="4,000,000"):
        Grid(2001, 2000)
