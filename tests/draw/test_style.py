import itertools
import json

import numpy as np
import pytest

from hexcrawl.common.errors import InputError
from hexcrawl.output.figures.curves import flows
from hexcrawl.output.figures.style import ROAD_KINDS, THEMES, Style, channels, style_data
from hexcrawl.world import PLACE_KINDS

TERRAINS = "plains tundra desert badlands forest wasteland hills mountains jungle marsh water impassable"
WEATHERS = "windy,light rain,heavy rain,storm,light fog,heavy fog,light snow,heavy snow,snowcover,blizzard"

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
RGB_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def least_difference(colours, vision):
    """Return the least CIELAB distance between any two colours, as someone with that vision sees them."""
    rgb = np.array([channels(colour)[:3] for colour in colours]) / 255
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = (linear @ np.transpose(VISIONS[vision])).clip(0, 1) @ RGB_TO_XYZ.T / RGB_TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    lab = np.stack([116 * y, 500 * (x - y), 200 * (y - z)], axis=1)
    return min(np.linalg.norm(a - b) for a, b in itertools.combinations(lab, 2))


def test_the_simulation_confuses_red_and_green():
    pair = ["#b5651d", "#6f8a10"]
    assert least_difference(pair, "deuteranopia") < 6 < 40 < least_difference(pair, "normal")


@pytest.mark.parametrize("vision", VISIONS)
def test_colour_blind_readers_can_tell_terrains_routes_and_bands_apart(vision):
    style = Style.of("colour")
    assert least_difference([style.ground((name,)) for name in TERRAINS.split()], vision) > 6
    assert least_difference([style["route"], *(style[f"series{n}"] for n in range(1, 6))], vision) > 20
    assert least_difference(style.ramp("bands", 4), vision) > 15


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("small", [False, True])
def test_every_terrain_and_pair_of_terrains_has_a_shape_of_its_own(theme, small):
    stacks = [stack for size in (1, 2) for stack in itertools.combinations(sorted(TERRAINS.split()), size)]
    shapes = {tuple(shape.path for shape in Style.of(theme).terrain(stack, small=small)) for stack in stacks}
    assert len(shapes) == len(stacks)


def test_weathers_places_roads_and_alternatives_differ_without_colour():
    style = Style.of("print")
    signs = [style.weather_sign(name) for name in WEATHERS.split(",")] + [
        style.glyph(it) for it in PLACE_KINDS
    ]
    lines = [style.line(name) for name in (*ROAD_KINDS, "route", *(f"alternative{n}" for n in range(1, 6)))]
    assert len(set(signs + lines)) == len(signs + lines)
    assert style.weather_sign("calm") == ()


def test_the_page_gets_the_same_glyphs_as_json(plain_map):
    data = json.loads(json.dumps(style_data(plain_map(terrain={0: ("forest", "hills")}))))
    assert set(data["terrain"]) == {"plains", "forest + hills"}
    drawn = Style.of("colour").terrain(("forest", "hills"))
    assert [shape["path"] for shape in data["terrain"]["forest + hills"]["glyph"]] == [
        it.path for it in drawn
    ]


def test_a_misspelt_theme_is_refused():
    with pytest.raises(InputError, match='did you mean "print"'):
        Style.of("prnt")


def test_a_river_carries_its_tributaries_flow():
    flow = flows([(1, 2, 3, 4), (7, 8, 9, 3)])
    assert [flow[cell] for cell in (1, 2, 3, 4)] == [1, 2, 6, 7]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("size", ["glyph", "small_glyph"])
def test_every_house_terrain_on_a_map_has_a_look_of_its_own(plain_map, theme, size):
    like = {"glass": "desert", "salt": "desert", "acid": "water"}
    names = [
        *TERRAINS.split(),
        *like,
        "fungal forest",
        *(f"gloom {letter}" for letter in "abcdefghijklmnopqrst"),
    ]
    world = plain_map(6, 6, terrain={cell: (name,) for cell, name in enumerate(names)}, like=like)
    looks = style_data(world, theme=theme)["terrain"]
    assert len({json.dumps(looks[name][size]) for name in names}) == len(names)
    assert (
        theme == "print"
        or len({looks[name]["ground"] for name in ("plains", "desert", "glass", "gloom a")}) == 4
    )


@pytest.mark.parametrize(
    ("name", "resembles"),
    [("fungal forest", ["forest"]), ("swamp", ["marsh"]), ("sea of glass", []), ("gloom", [])],
)
def test_a_house_terrain_is_drawn_as_the_land_that_its_name_speaks_of(plain_map, name, resembles):
    style = Style.of("colour", plain_map(terrain={0: (name,)}))
    assert style.terrains((name,)) == [*resembles, name]
