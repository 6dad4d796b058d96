import io
from pathlib import Path

import openpyxl
import pytest
from formats.builders import assumed, ods, places, read, terrain, toml, warned, xlsx

from hexcrawl import load_map, save_map
from hexcrawl.common.errors import InputError
from hexcrawl.common.units import parse_distance
from hexcrawl.web.drawing import _grid

FAULTS = Path(__file__).parents[1] / "faults"


def edited(content, *merges, hide=None):
    book, out = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    for cells in merges:
        book.active.merge_cells(cells)
    if hide:
        book[hide].sheet_state = "hidden"
    book.save(out)
    return out.getvalue()


def test_a_hidden_sheet_is_passed_over():
    world = load_map(FAULTS / "hidden.xlsx")
    assert set(terrain(world).values()) == {"forest"}
    assert assumed(world, 'not "old" (hidden)')


def test_a_hidden_sheet_is_read_aloud_when_no_other_has_a_map():
    world = read(edited(xlsx(Notes=[["Read me"]], Key=[["Hex", "Terrain"], ["0101", "sea"]]), hide="Key"))
    assert warned(world, 'the map is sheet "Key" (hidden)')


def test_a_merged_cell_counts_in_every_row():
    assert list(terrain(load_map(FAULTS / "merged.xlsx")).values()) == ["mountains"] * 3 + ["forest"] * 3


def test_a_merged_secret_cell_hides_every_place_beside_it():
    rows = [["Hex", "Terrain", "Place", "Secret"], ["0101", "hills", "Lair", "yes"], ["0102", "hills", "Den"]]
    assert [place.secret for place in read(edited(xlsx(Key=rows), "D2:D3")).places] == [True, True]


def test_a_merged_block_of_a_grid_is_filled_and_its_title_is_not():
    world = read(edited(xlsx(Map=[["1 hex = 3 miles"], ["hills", "sea"], ["hills"]]), "A1:C1", "B2:C3"))
    assert (list(terrain(world).values()), world.hex_miles) == (["hills", "water", "water"] * 2, 3)


def test_merged_cells_of_an_ods():
    cell = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'
    first = cell.format("", "0101") + cell.format('table:number-rows-spanned="2"', "hills")
    second = cell.format("", "0102") + "<table:covered-table-cell/>"
    rest = "".join(f"<table:table-row>{row}</table:table-row>" for row in (first, second))
    assert terrain(read(ods([["Hex", "Terrain"]], rest))) == {"0101": "hills", "0102": "hills"}
    vast = cell.format('table:number-rows-spanned="900000" table:number-columns-spanned="900"', "sea")
    with pytest.raises(InputError, match="merged cells cover more"):
        read(ods([["sea", "sea"]], f"<table:table-row>{vast}</table:table-row>"))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("no-headings.csv", {"ASHBY": "0102", "OLD MILL": "0202"}),
        ("timestamps.csv", {"ASHBY": "0102", "MOUNT GREY": "0201", "MOUNT TALL": "0202"}),
    ],
)
def test_prose_names_and_timestamps_are_not_terrain(name, expected):
    world = load_map(FAULTS / name)
    assert (places(world), set(terrain(world).values())) == (expected, {"plains"})
    assert warned(world, "no terrain in 6 hexes")


@pytest.mark.parametrize(
    "cell", ["150000001{}", "2020-01-0{} 10:00", "Jan {} 2020", "A goat sits on {} carts."]
)
def test_what_follows_the_terrain_need_not_be_a_name(cell):
    world = read("".join(f"010{row},hills,{cell.format(row)}\n" for row in (1, 2, 3)))
    assert (places(world), set(terrain(world).values())) == ({}, {"hills"})


def test_a_table_of_years_is_no_map():
    with pytest.raises(InputError, match="not a map"):
        read("1999,Ann\n2004,Bob\n")


def test_a_river_among_the_terrain_words_is_warned_of():
    assert warned(load_map(FAULTS / "river-word.csv"), "the river in 0102 has no course")
    assert warned(read("forest,hills\nhills with a stream,sea\n"), "the river in 0102 has no course")


def test_a_mixed_number_in_a_title():
    assert load_map(FAULTS / "fraction.csv").hex_miles == 1.5


@pytest.mark.parametrize(
    "size", ["1 1/2 mi", "1½ miles", "1 ½ mi", "1-1/2 miles", "1 and 1/2 mi", "1¹\u2044₂ mi"]
)
def test_a_mixed_number_in_every_reader(size):
    assert parse_distance(size) == (1.5, "mi")
    assert read(f"1 hex = {size}\nHex,Terrain\n0101,sea\n").hex_miles == 1.5
    assert read(f"# 1 hex = {size}\n0101 water\n").hex_miles == 1.5
    assert read(toml(top=f'hex_size = "{size}"')).hex_miles == 1.5


@pytest.mark.parametrize(
    ("size", "miles"), [(".5 miles", 0.5), ("½ mile", 0.5), ("2-3 miles", 6), ("1,5 mi", 6)]
)
def test_part_of_a_number_is_never_the_scale(size, miles):
    world = read(f"1 hex = {size}\nHex,Terrain\n0101,sea\n")
    assert (world.hex_miles, warned(world, "gives no scale")) == (miles, miles == 6)


def test_text_that_is_not_utf8_is_warned_of():
    warning = "not UTF-8, and was read as Windows-1252; if its names look wrong, save it as UTF-8"
    assert warned(load_map(FAULTS / "cyrillic.csv"), warning)
    for text in ('0101 forest "Mère"\n', toml(top='name = "Mère"')):
        assert [warned(read(text.encode(it)), warning) for it in ("cp1252", "utf-8", "utf-16")] == [1, 0, 0]


def steps(world, start, end):
    return world.grid.distance(*(world.grid.hex(world.locate(label)) for label in (start, end)))


def chessboard(parity, first=1):
    numbers = range(first, first + 6)
    return [(column, row) for column in numbers for row in numbers if (column + row) % 2 == parity]


def key_of(hexes):
    return "X,Y,Terrain\n" + "".join(f"{column},{row},hills\n" for column, row in hexes)


def test_doubled_rows_keep_their_numbers_and_have_no_gaps():
    world = load_map(FAULTS / "doubled-rows.csv")
    assert [steps(world, "A02", it) for it in ("A06", "B03", "C02", "B05")] == [2, 1, 2, 2]
    assert warned(world, "every other row number")
    with pytest.raises(InputError, match="no hex A03"):
        world.locate("A03")
    with pytest.raises(InputError, match="odd columns low"):
        load_map(FAULTS / "doubled-rows.csv", shifted="even")


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("parity", [0, 1])
@pytest.mark.parametrize("first", [-3, 0, 1, 2])
def test_doubled_numbers_in_every_layout(orientation, parity, first, tmp_path):
    hexes = chessboard(parity, first)
    world = read(key_of(hexes), orientation=orientation)
    for column, row in hexes:
        across, along = abs(column - hexes[0][0]), abs(row - hexes[0][1])
        lanes, halves = (across, along) if orientation == "flat" else (along, across)
        expected = lanes + max(0, (halves - lanes) // 2)
        assert steps(world, "{},{}".format(*hexes[0]), f"{column},{row}") == expected
    for name in ("map.toml", "key.csv"):
        save_map(world, tmp_path / name)
        again = load_map(tmp_path / name, orientation=orientation)
        assert (again.grid, terrain(again)) == (world.grid, terrain(world))
    page = _grid(world)
    for cell in range(world.grid.size):
        row, column = divmod(cell, world.grid.columns)
        start = page["odd_columns" if row % 2 else "columns"][column]
        assert start + page["odd_rows" if column % 2 else "rows"][row] == world.grid.label(cell)


def test_a_diagonal_of_hexes_is_not_doubled():
    assert not read(key_of((it, it) for it in range(1, 9))).grid.labels.doubled


def test_an_overlay_and_a_game_use_the_doubled_numbers(cli, tmp_path):
    overlay = tmp_path / "overlay.toml"
    base = (FAULTS / "doubled-rows.csv").as_posix()
    overlay.write_text(f'format = 1\nbase = "{base}"\n[[roads]]\nthrough = ["A02", "A06"]\n')
    world = load_map(overlay)
    assert [world.grid.label(cell) for cell in world.roads[0].cells] == ["A02", "A04", "A06"]
    game = ("--game", tmp_path / "game.json")
    assert cli("play", "start", overlay, "A02", *game).code == 0
    assert cli("play", "go", "A04", *game).code == 0
    assert "A04" in cli("play", "status", *game).out


def test_a_path_that_is_denied_is_not_painted():
    worlds = [
        load_map(FAULTS / "negated.csv"),
        read("Hex,Terrain,Road\n0101,hills,no road\n0102,hills,NEIN\n"),
    ]
    assert [set(world.path.counts()) for world in worlds] == [{("uncharted",)}] * 2
    assert list(terrain(worlds[0]).values()) == ["forest", "hills", "forest"]
    assert not warned(read("Hex,Terrain\n0101,Forest (no river)\n"), "river")


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("Hills, no old road/trail", "uncharted"),
        ("Hills off the road", "uncharted"),
        ("Hills far from any road", "uncharted"),
        ("Road-free hills", "uncharted"),
        ("Hills, no road but a trail", "game trail"),
        ("Hills (no trees), road", "basic road"),
    ],
)
def test_a_denial_holds_to_the_end_of_its_clause(name, path):
    assert read(f'Hex,Terrain\n0101,"{name}"\n').path.at(0) == (path,)
