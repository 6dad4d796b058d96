import json
from pathlib import Path

import pytest
from formats.builders import hexfriend, labels, places, read, terrain, warned

from hexcrawl import load_map
from hexcrawl.common.errors import InputError

FAULTS = Path(__file__).parents[1] / "faults"


@pytest.mark.parametrize(
    ("orientation", "raised", "hills", "water"),
    [
        ("flatTop", "even", "01.01", "02.00"),
        ("flatTop", "odd", "01.00", "02.00"),
        ("pointyTop", "even", "01.00", "02.-01"),
        ("pointyTop", "odd", "01.00", "01.-01"),
    ],
)
def test_layouts(orientation, raised, hills, water):
    x, y = (30, 20) if orientation == "flatTop" else (40, 0)
    world = read(hexfriend(orientation=orientation, raised=raised, texts=[{"text": "Ash", "x": x, "y": y}]))
    assert (terrain(world)[hills], terrain(world)[water]) == ("forest + hills", "water")
    assert (world.name, places(world)) == ("Reach", {"Ash": hills})


def test_an_unpainted_hex_stays():
    assert warned(read(hexfriend()), "no terrain in 1 hex")


def test_a_name_in_another_language_is_read_by_its_id():
    world = read(
        hexfriend().replace('"default_x", "display": "Plains"', '"default_swamp", "display": "Sumpf"')
    )
    assert terrain(world)["00.00"] == "marsh"


def test_an_icon_gives_its_kind_to_the_text_in_its_hex():
    icons = [
        {"display": "Turm", "id": "default_Tower1", "x": 0, "y": 0},
        {"display": "Cave", "x": 30, "y": 20},
    ]
    world = read(hexfriend(icons=icons, texts=[{"id": 3, "text": "Ash", "x": 0, "y": 9}]))
    assert [(place.name, place.kind) for place in world.places] == [("Ash", "tower"), ("Cave", "cave")]


def test_a_path_is_known_by_its_colour():
    paths = [{"points": [0, 0, 30, 20], "style": {"color": colour}} for colour in (7, 10742015, 8)]
    world = read(hexfriend(paths=paths, path_styles=[{"display": "Old Road", "style": {"color": 7}}]))
    assert [labels(world, line) for line in (*world.roads, *world.rivers)] == ["00.00 01.01"] * 2
    assert warned(world, "path 3 from 00.00 to 01.01")


def test_offsets_renumber_the_map():
    world = read(hexfriend(coords={"offsets": {"row_col": {"row": 1, "col": 1}}}))
    assert (terrain(world)["02.02"], world.grid.shifted) == ("forest + hills", "odd")


def test_a_fault_names_its_key():
    with pytest.raises(InputError, match=r"TerrainField\.orientation"):
        read(hexfriend(orientation="round"))


def described(world):
    return [(place.name, place.kind, world.grid.label(place.cell)) for place in world.places]


@pytest.mark.parametrize("name", ["label", "label-below"])
def test_a_text_beside_an_icon_names_it(name):
    assert described(load_map(FAULTS / f"{name}.hexfriend")) == [("Ashby", "town", "04.02")]


def labelled(texts, icons=()):
    """Return the places of a map of hexes 50 wide, on which 04.02 is at 150, 86.6."""
    save = json.loads((FAULTS / "label.hexfriend").read_text())
    icons = [{"display": name, "x": x, "y": y} for name, x, y in icons]
    return places(read(json.dumps(save | {"texts": texts, "icons": icons})))


def text(words, x, y, align="center", size=25, **rest):
    return {"text": words, "x": x, "y": y, "style": {"fontSize": size, "align": align}, **rest}


@pytest.mark.parametrize(
    "it",
    [
        text("Ashby", 116, 72, "left"),
        text("Ashby", 150, 72),
        text("Ashby", 184, 72, "right"),
        text("Ash\nby", 150, 58),
        text("Ashby", 164, 52, "left", rotation=1.571),
    ],
)
def test_a_text_alone_is_in_the_hex_under_its_middle(it):
    assert list(labelled([it]).values()) == ["04.02"]


def test_each_icon_of_a_column_keeps_the_text_below_it():
    icons = [("Town", 150, 43.3 * row) for row in (1, 2, 3)]
    texts = [text(name, 150, y + 16, size=14) for name, (_, _, y) in zip("ABC", icons, strict=True)]
    assert labelled(texts, icons) == {"A": "04.01", "B": "04.02", "C": "04.03"}


def test_a_far_icon_or_an_ornament_draws_no_text_to_it():
    found = labelled([text("Ashby", 150, 72)], [("Town", 150, 173.2), ("Star", 187.5, 64.95)])
    assert found == {"Ashby": "04.02", "Town": "04.04"}


@pytest.mark.parametrize("name", ["v12", "v13"])
def test_older_saves_have_their_roads_and_icons(name):
    world = load_map(FAULTS / f"{name}.hexfriend")
    assert described(world) == [("Town", "town", "04.02")]
    assert [labels(world, road) for road in world.roads] == ["00.00 00.01 00.02 00.03 00.04"]


def test_the_row_offset_goes_to_the_first_number():
    grid = load_map(FAULTS / "offsets.hexfriend").grid
    assert (grid.label(0), grid.label(grid.size - 1)) == ("10.00", "17.05")
