import pytest
from formats.builders import assumed, labels, places, read, terrain, warned

from hexcrawl.common.errors import InputError
from hexcrawl.formats import load_map

FIELD = "".join(f"{column:02}{row:02} grass\n" for column in range(7) for row in range(7))


@pytest.mark.parametrize(
    ("words", "stack"),
    [
        ("light-green fir-forest thorp", "forest"),
        ("dark-green", "plains"),
        ("dust keep", "desert"),
        ("water mountain", "mountains"),
        ("coast", "water"),
        ('"Lake Town" 30 soil cliff1 # by the sea', "plains"),
        ("Trees\n0101 hill", "forest + hills"),
    ],
)
def test_icons_win_over_colours(words, stack):
    world = read(f"0101 {words}\n")
    assert (terrain(world), warned(world, "unknown")) == ({"0101": stack}, False)


@pytest.mark.parametrize(
    "rest",
    [
        '"Ash" 20 town',
        "town “Ash”",
        'town name="Ash" size="3"',
        '"x" rotate(30) town "Ash"',
        'town "Places/A|Ash"',
    ],
)
def test_labels(rest):
    assert [(place.name, place.kind) for place in read(f"0101 soil {rest}").places] == [("Ash", "town")]


def test_one_word_can_be_overridden():
    assert terrain(read("0101 fin keep\n", terrain_as={"fin": "badlands"})) == {"0101": "badlands"}


@pytest.mark.parametrize(
    ("path", "hexes"),
    [
        ("0101-0305", "0101 0102 0103 0203 0304 0305"),
        ("0305-0101", "0305 0204 0203 0202 0102 0101"),
        ("0005-0506", "0005 0106 0206 0306 0406 0506"),
        ("01.01.00-01.01-01.02", "0101 0102"),
        ("0002-00-03", "0002 0001 0000"),
    ],
)
def test_gaps_fill_as_text_mapper_fills_them(path, hexes):
    world = read(f'{FIELD}{path} trail "Auld" left 30%')
    assert [(labels(world, it), it.kind, it.name) for it in world.roads] == [(hexes, "game trail", "Auld")]


def test_lines_that_are_not_routes():
    world = read(f"{FIELD}0101-0103 border\n0101-0103 ley\n")
    assert (world.roads, assumed(world, '"border"'), warned(world, '"ley" from 0101 to 0103')) == (
        (),
        True,
        True,
    )


def test_negative_and_dotted_numbers():
    assert list(terrain(read("-01-02 hill\n01-02 hill\n"))) == ["-01.-02", "01.-02"]
    assert list(terrain(read("100.101 hill\n"))) == ["100.101"]


def test_other_levels_and_slips_are_reported():
    world = read("0101 hill\n0102 hill\n010203 forest\n103 forest\n")
    assert world.hex_count == 2
    assert warned(world, "1 line on levels other than 0")
    assert warned(world, '"103 forest"')


def test_an_obsidian_note():
    block = '```text-mapper\n0101 hill "Ash"\noption horizontal\noption swap-even-odd\n```\n'
    world = read(f"---\ntags: map\n---\n1200 years ago\n{block}```text-mapper\n0505 sea\n```")
    assert (places(world), world.hex_count) == ({"Ash": "0101"}, 1)
    assert (world.grid.orientation, world.grid.shifted) == ("pointy", "odd")
    assert warned(world, "only the first is read")


def test_local_includes_are_read_once_but_never_from_an_upload(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "east.txt").write_text("0201 sea\ninclude east.txt\n")
    (tmp_path / "map.txt").write_text("0101 hill\ninclude east.txt\n")
    assert load_map("map.txt").hex_count == 2
    uploaded = read((tmp_path / "map.txt").read_bytes())
    assert (uploaded.hex_count, warned(uploaded, "cannot open other files")) == (1, True)


def test_a_url_is_never_fetched(tmp_path, monkeypatch):
    monkeypatch.delattr("socket.socket")
    text = "0101 hill\ninclude https://a.invalid/gnomeyland.txt\ninclude https://a.invalid/east.txt\n"
    (tmp_path / "map.txt").write_text(text)
    about_includes = [it for it in load_map(tmp_path / "map.txt").warnings if "include" in it]
    assert len(about_includes) == 1
    assert "nothing is fetched" in about_includes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0101 floor\ninclude gridmapper.txt", "draws squares"),
        ("01.01 hill\n9999.9999 hill", "past the limit"),
        ("0101 hill\n01.01-99999.01 road", "far off the map"),
    ],
)
def test_faults(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(("course", "is_broken"), [("0303-0306-0308", False), ("0104-0108-0508-0504", True)])
def test_a_line_past_the_edge_is_a_warning_only_if_it_is_left_in_pieces(course, is_broken):
    world = read(FIELD + course + " road\n")
    assert (warned(world, "off the map"), assumed(world, "off the map")) == (is_broken, not is_broken)
