from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import pytest

from hexcrawl.common.errors import InputError
from hexcrawl.output.figures import Marker, Scene
from hexcrawl.output.figures.maps import map_figure
from hexcrawl.output.figures.saving import figure_bytes, save_figure
from hexcrawl.world import Place, River

SIGNATURES = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}


@pytest.mark.parametrize("kind", SIGNATURES)
def test_threads_drawing_at_once_get_the_same_bytes_and_change_no_setting(plain_map, kind):
    scene = Scene(plain_map(3, 3, terrain={0: ("water",)}, places=(Place("Home", 4),)))
    before = matplotlib.rcParams.copy()
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: figure_bytes(map_figure(scene), kind), range(2))
    assert first == second
    assert first.startswith(SIGNATURES[kind])
    assert dict.items(matplotlib.rcParams) == dict.items(before)


def test_markup_in_names_stays_text(plain_map, texts):
    names = ["$x^$", "<b>&--></b>", r"\frac{"]
    places = tuple(Place(name, cell) for name, cell in zip(names, (9, 21, 34), strict=True))
    figure = map_figure(Scene(plain_map(places=places, rivers=(River((7, 15, 23), "$_$"),)), "$$ \x1b[31m"))
    assert {*names, "$_$", "$$ [31m"} <= set(texts(figure))
    assert not list(ElementTree.fromstring(figure_bytes(figure, "svg")).iterfind(".//{*}b"))


@pytest.mark.parametrize("kind", SIGNATURES)
def test_letters_in_no_font_give_one_plain_warning(plain_map, tmp_path, kind):
    unassigned = "\U00050000\U00050001"
    world = plain_map(3, 3, places=(Place(unassigned, 4), Place("龍門 Ægir Жук", 7)))
    (warning,) = save_figure(map_figure(Scene(world, unassigned)), tmp_path / f"map.{kind}")
    assert warning.startswith("no installed font has")


def test_an_unknown_suffix_is_refused_and_leaves_the_file_alone(plain_map, tmp_path):
    path = tmp_path / "map.gif"
    path.write_text("mine")
    with pytest.raises(InputError, match=r"map\.gif.*png, svg, pdf"):
        save_figure(map_figure(Scene(plain_map(2, 2))), path)
    assert path.read_text() == "mine"


def test_render_leaves_secrets_out_for_players(cli, tmp_path):
    for_gm, for_players = tmp_path / "gm.svg", tmp_path / "players.SVG"
    assert cli("render", "valley", "-o", for_gm, "--theme", "Color", "--json").json["file"] == str(for_gm)
    assert cli("render", "valley", "-o", for_players, "--players").code == 0
    assert b"Hollow Barrow" in for_gm.read_bytes()
    assert b"Hollow Barrow" not in for_players.read_bytes()


def test_render_names_the_themes(cli, tmp_path):
    result = cli("render", "valley", "-o", tmp_path / "map.png", "--theme", "sepia")
    assert (result.code, "colour, print" in result.err) == (2, True)


def test_rivers_and_shallows_stay_inside_a_cropped_frame_in_svg(plain_map):
    # SVG ignores an Axes's own clip once a shape has another.
    sea = dict.fromkeys(range(40 * 17, 40 * 30), ("water",))
    world = plain_map(40, 30, terrain=sea, rivers=(River(tuple(range(20, 40 * 18, 40))),))
    ax = map_figure(Scene(world, markers=[Marker(620, "party")])).axes[-1]
    clips = [patch.get_clip_path() for patch in ax.patches if patch.get_clip_path()]
    assert len(clips) == 4
    for clip in clips:
        corners = clip.get_fully_transformed_path().get_extents().corners()
        assert all(ax.bbox.padded(0.01).contains(*corner) for corner in corners)
