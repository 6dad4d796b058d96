import pytest
from formats.builders import hexfriend, labels, places, read, terrain, warned

from hexcrawl.errors import InputError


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
