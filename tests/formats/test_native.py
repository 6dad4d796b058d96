import math
from pathlib import Path

import pytest
from formats.builders import EVERYTHING, labels, places, read, terrain, toml, warned

from hexcrawl.common.errors import InputError
from hexcrawl.formats import bundled_maps, load_map


def road(*points):
    return f"[[roads]]\nthrough = [{', '.join(points)}]"


def test_defaults():
    world = read(toml(), "Vale.toml")
    assert (world.name, world.hex_miles, world.rules) == ("Vale", 6, "standard")
    assert (world.grid.orientation, world.grid.shifted, world.grid.label(0)) == ("flat", "even", "0101")
    assert (world.path.at(0), world.weather.at(0), world.climate.at(0)) == (("uncharted",), ("calm",), ())
    assert (world.hex_count, world.warnings, world.source_terrain) == (8, (), None)


def test_every_key():
    world = read(EVERYTHING)
    assert (world.hex_miles, world.units) == (pytest.approx(5.96516), "km")
    assert [world.path.at(cell) for cell in (0, 1, 7)] == [("game trail",), ("uncharted",), ("game trail",)]
    assert (world.weather.at(0), world.weather.at(1)) == (("windy",), ("light fog", "light rain"))
    assert (world.terrain.at(1), world.climate.at(1)) == (("forest", "hills"), ("cold",))
    assert (labels(world, world.roads[0]), world.roads[0].name) == ("0101 0201 0301", "King's Way")
    assert (world.rivers[0].ford_hours, world.rivers[0].navigable) == (pytest.approx(1 / 3), False)
    assert world.barriers[0].ford_hours == math.inf
    assert (world.places[0].secret, world.places[0].port) == (True, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    assert read(EVERYTHING.replace("\n", line_end).encode(encoding)) == read(EVERYTHING)


def test_keys_and_names_ignore_case_plurals_and_hyphens():
    world = read(toml('[[Road]]\nKind = "Game-Trails"\nThrough = [101, 201]', top='Hex-Size = "6 Miles"'))
    assert world.roads[0].kind == "game trail"


@pytest.mark.parametrize("key", ["0201", '"0201"', "02.01", '"02.01"', "2.1", '"2,1"', "B1", "201"])
def test_spellings_of_a_hex_key(key):
    assert terrain(read(toml(f'[hexes]\n{key} = {{ terrain = "marsh" }}')))["0201"] == "marsh"


def test_negative_numbers():
    world = read(toml('[hexes]\n-01.03 = { terrain = "marsh" }', top='first_hex = "-1,3"'))
    assert terrain(world)["-01.03"] == "marsh"


def test_a_bare_float_is_read_where_it_can_mean_one_hex():
    world = read(toml(road("1.1", "2.02")))
    assert labels(world, world.roads[0]) == "0101 0201 0202"


def test_a_bare_float_is_refused_where_it_can_mean_two():
    with pytest.raises(InputError, match=r'could be "1\.1" or "1\.10"'):
        read(toml(road("1.10", "1.02"), grid=".\n" * 10))


def test_a_line_is_dropped_just_past_the_edge():
    world = read(toml(road('"0100"', '"0102"')))
    assert labels(world, world.roads[0]) == "0101 0102"
    assert warned(world, "roads #1.through: dropped the part over 0100")


def test_a_line_splits_over_a_hole():
    world = read(toml(road('"0101"', '"0105"'), grid=".\n.\n_\n.\n."))
    assert [labels(world, it) for it in world.roads] == ["0101 0102", "0104 0105"]


def test_a_line_between_two_hexes_takes_the_one_on_the_map():
    world = read(toml(road('"0102"', '"0302"'), grid=". _ .\n. . ."))
    assert labels(world, world.roads[0]) == "0102 0202 0302"


def test_the_kind_port_is_a_port():
    world = read(toml('[[places]]\nname = "Quay"\nhex = 302\nkind = "Port"'))
    assert (places(world), world.places[0].kind, world.places[0].port) == ({"Quay": "0302"}, "port", True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (toml().replace("forest", "forrest"), r'terrain.legend, symbol "F".*did you mean "forest"'),
        (toml(top="hexsise = 1"), 'did you mean "hex_size"'),
        (toml(top="hex_size = 6"), "hex_size: expected a distance with its unit"),
        (toml().replace("format = 1", ""), "format: this key is required"),
        (toml().replace("format = 1", "format = 2"), "reads format 1, not 2"),
        ("format = 1", r"needs a \[terrain\] table"),
        (toml(top='base = "valley"'), "not both"),
        (toml(grid=". .\n."), "row 2 has 1 symbols but row 1 has 2"),
        (toml(grid="..F"), "put a space between symbols"),
        (toml(grid=". Q"), 'row 1, column 2: "Q" is not in the legend'),
        (toml(grid="_ _"), "no hexes"),
        (toml(grid=". " * 2001 + "\n." * 2000), "past the limit of 4,000,000"),
        (toml("[path]\ngrid = '_'"), "path.grid: it is 1 columns by 1 rows, but the map is 3 by 3"),
        (toml('[path]\ndefault = "game trail + paved road"'), "path.default: unknown path"),
        (toml('[hexes]\n0909 = { terrain = "marsh" }'), "runs from 0101 to 0303"),
        (toml('[hexes]\n0103 = { weather = "storm" }'), "there is a gap there"),
        (toml('[hexes]\n0101 = "marsh"'), "expected a table such as"),
        (toml('[hexes]\n0101.terrain = "marsh"\n1.1.terrain = "hills"'), "0101 is given twice"),
        (toml(road('"0101"', '"0105"')), "roads #1.through: hex 0105 is off the map"),
        (toml(road('"0101"')), "two or more different hexes"),
        (toml("[[rivers]]\nthrough = []"), "rivers #1.through: expected two or more"),
        (toml("[[rivers]]\nthrough = [101]\nford = 2"), 'rivers #1.ford: expected a time such as "2 h"'),
        (toml('[[barriers]]\nkind = "wall"\nbetween = [101, 301]'), "do not share a side"),
        (toml('[[barriers]]\nkind = "wall"\nbetween = [101, 201]\nford = "1 h"'), "only a river has a ford"),
        (toml('[[places]]\nname = " "\nhex = 101'), "places #1: its name is empty"),
    ],
    ids=lambda value: value[-30:],
)
def test_faults_name_the_file_and_the_place(text, message):
    with pytest.raises(InputError, match=rf"^vale\.toml: .*{message}"):
        read(text, "vale.toml")


def test_options_win_over_the_file():
    world = read(EVERYTHING, hex_size="3 mi", orientation="Pointy", terrain_as={"water": "marsh"})
    assert (world.hex_miles, world.grid.orientation, terrain(world)["0302"]) == (3, "pointy", "marsh")


def test_bundled_maps_open_without_warnings():
    assert set(bundled_maps()) >= {"valley", "kingdom", "isles"}
    assert {(load_map(name).warnings, load_map(name).origin) for name in bundled_maps()} == {((), None)}


def test_a_file_wins_over_a_bundled_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("valley").write_text(toml())
    assert load_map("valley").origin == (tmp_path / "valley").resolve()


def test_a_missing_file_suggests_a_bundled_map():
    with pytest.raises(InputError, match='no such file or bundled map; did you mean "kingdom"'):
        load_map("kingdon")
