import datetime

import pytest
from formats.builders import assumed, ods, places, read, terrain, warned, xlsx

from hexcrawl.common.errors import InputError
from hexcrawl.world.grid import Hex

ROWS = [
    ["Hex", "Terrain", "Place"],
    ["0101", "Plains", "Mère"],
    ["0110", "Hills, Coast", ""],
    ["1002", "Sea", ""],
]
KEY = 'Hex,Terrain,Place\n0101,Plains,Mère\n0110,"Hills, Coast",\n1002,Sea,\n'
GRID = {"0101": "plains", "0201": "forest", "0102": "water", "0202": "hills"}


def key(*hexes):
    return "Hex;Terrain\n" + "".join(f"{label};Forest\n" for label in hexes)


@pytest.mark.parametrize(
    "content",
    [
        KEY.encode("utf-16"),
        KEY.encode("cp1252"),
        "\ufeff" + KEY.replace("\n", "\r\n"),
        *("\n".join(map(separator.join, ROWS)) for separator in (";", "\t", " | ")),
        "sep=;\n" + "\n".join(map(";".join, ROWS)),
        "The Marches, a key\n\n" + KEY.replace("\n", "\n,,\n"),
        KEY.replace("Hex,Terrain,Place", "HEX # (XXYY), terrain type ,Settlement"),
        KEY.replace("\n0", "\n"),
        KEY.replace("\n0101", "\n'0101").replace("\n0110", '\n"=""0110"""').replace("\n1002", "\nHex 1002"),
        KEY.replace("0101", "101.0").replace("0110", "110.0").replace("1002", "1002.0"),
        KEY.replace("\n0", "\n").replace("1002", '"1,002"'),
        KEY + "Hex,Terrain,Place\nThe South\n0101,,Mère\nTotal: 3,3,\n",
        'id,x,y,terrain,name\n1000,1,1,Plains,Mère\n1001,1,10,"Hills, Coast",Unnamed\n1002,1E+01,2.0,Sea,-\n',
        KEY.partition("\n")[2],
        KEY.replace("Hex,Terrain,Place", "Feld,Gelände,Ort"),
        '1,1,Plains,Mère\n1,10,"Hills, Coast",\n10,2,Sea,\n',
        xlsx(Notes=[["Read me"]], Key=[ROWS[0], *([int(row[0]), *row[1:]] for row in ROWS[1:])]),
        ods(ROWS),
    ],
    ids=range(20),
)
def test_a_key_as_people_save_it(content):
    assert read(content) == read(KEY)


def test_a_key_says_what_it_assumes():
    world = read(KEY)
    assert terrain(world) == {"0101": "plains", "0110": "hills", "1002": "water"}
    assert [it.option for it in world.assumptions] == ["orientation and shifted", "hex_size"]
    told = read(KEY, hex_size="1 mi", orientation="pointy", shifted="odd")
    assert (told.assumptions, told.warnings, told.grid.orientation) == ((), (), "pointy")


def test_the_second_column_sits_low():
    assert (read(key("0000", "0100")).grid.shifted, read(key("0101", "0201")).grid.shifted) == ("odd", "even")


def test_a_title_may_give_the_scale():
    assert read("1 hex = 12 miles,,\n" + KEY).hex_miles == 12


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (["A1", "b12"], ["A1", "B12"]),
        (["1,1", "2,10"], ["1,1", "2,10"]),
        (["01.01", "01.10"], ["01.01", "01.10"]),
        (["1.01", "1.1", "1.11"], ["01.01", "01.10", "01.11"]),
        (["1", "1.01"], ["01.00", "01.01"]),
        (["0", "1", "100", "101"], ["0000", "0100", "0001", "0101"]),
        (["1001", "120085"], ["001001", "120085"]),
        (["01-02", "1-10"], ["01.02", "01.10"]),
        (["H+17+00", "H+17-01"], ["17.-01", "17.00"]),
    ],
)
def test_numbering(typed, printed):
    assert list(terrain(read(key(*typed)))) == printed


def test_cube_coordinates():
    world = read("q,r,s,terrain\n0,0,0,hills\n2,-1,-1,sea\n")
    assert world.terrain.at(world.grid.cell(Hex(2, 0))) == ("water",)


def test_doubtful_rows_are_reported():
    world = read(KEY + "0101,Swamp,\n,Forest,\n")
    assert terrain(world)["0101"] == "plains"
    assert warned(world, '0101 is "Plains", not "Swamp" (row 5)')
    assert warned(world, "1 row with no hex number: row 6")


def test_a_hex_number_wins_over_a_pair_that_disagrees():
    world = read("x,y,hex,terrain\n40,90,0101,hills\n")
    assert (list(terrain(world)), warned(world, "disagree")) == (["0101"], True)


def test_further_columns():
    world = read(
        "Hex,Biome,Vegetation,Town,Road,Weather\n0101,Hills,Pines,Ash,yes,drizzle\n0102,Hills,,,trail,\n"
    )
    assert (terrain(world)["0101"], places(world), world.places[0].kind) == (
        "forest + hills",
        {"Ash": "0101"},
        "town",
    )
    assert (world.path.at(0), world.path.at(1)) == (("basic road",), ("game trail",))
    assert warned(world, 'not a known weather: "drizzle" (row 2)')


@pytest.mark.parametrize(
    "content",
    [
        "plains,forest\nsea,hills\n",
        "The Great Forest of Ash,\n\n,plains,forest\n,sea,hills\nDrawn in 1999\n",
        ",1,2\n1,plains,forest\n2,sea,hills\n",
        "y/x;01;02\n02;sea;hills\n01;plains;forest\n",
        "1\t2\nplains\tforest\nsea\thills\n",
        "1,plains,forest\n2,sea,hills\n",
        "plains,\x1b[32mforest\x1b[0m\nsea,hills\n",
        "0102 sea,0202 hills\n0101 plains,0201 forest\n",
        xlsx(Map=[[], [None, "plains", "forest"], [None, "sea", "hills"]]),
    ],
    ids=range(9),
)
def test_a_grid_as_people_save_it(content):
    assert terrain(read(content)) == GRID


def test_a_lettered_grid_with_gaps():
    assert terrain(read(",A,B\n3,_,forest\n4,sea,\n")) == {"B3": "forest", "A4": "water"}


def test_a_grid_of_symbols_needs_overrides():
    symbols = {"P": "plains", "F": "forest", "~": "water", "H": "hills"}
    assert terrain(read("P,F\n~,H\n", terrain_as=symbols)) == GRID


def test_an_empty_row_in_a_grid_is_skipped_aloud():
    world = read("plains,forest\n\nsea,hills\n")
    assert (terrain(world), warned(world, "skipped 1 empty row")) == (GRID, True)


def test_a_title_over_a_grid_is_listed():
    assert assumed(read("My Map\nplains,forest\nsea,hills\n"), 'titles or notes: "My Map"')


FAR_CELL = (
    '<table:table-row table:number-rows-repeated="900000"/><table:table-row>'
    '<table:table-cell table:number-columns-repeated="900"/><table:table-cell office:value-type="float"/>'
    "</table:table-row>"
)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (key(1, 2, 3), "in one run"),
        (key(*range(1, 150)), "in one run"),
        (key(1001, 2001, 3001), "could be 003001"),
        (key("1.1", "1.9", "1.1"), r"row 4: 1\.1 may be 1\.10"),
        (key("01.01", "1.1"), r"row 3: 1\.1 may be 1\.10"),
        (key("0101", "01-Feb"), "row 3: the spreadsheet made a hex number into the date"),
        (xlsx(Key=[ROWS[0], [datetime.date(2020, 2, 1), "Sea"]]), 'sheet "Key": row 2: .* date'),
        (key("0101", "0102-0105"), "row 3: expected a hex number"),
        (key("1,1", "9000,9000"), "past the limit"),
        ("x,y,terrain\n1,n/a,sea\n", "row 2: expected whole numbers"),
        ('Hex,Terrain\n0101,"Sea\n0102,Sea\n', "row 2: a quotation mark opens a cell"),
        ("Name,Terrain\nAsh,Forest\nElm,Hills\n", "none for the hex"),
        ("Hex,Terrain\n", "no hex numbers"),
        (",1,2,Secret\n1,sea,sea,yes\n2,sea,sea,\n", "a grid of terrain has no places"),
        (",1,2\n1,sea,sea,sea\n", 'row 2: "sea" has no column number'),
        (xlsx(Key=[["Gold", "Gems"]]), "no sheet has"),
        (xlsx(Key=[*ROWS, *[[]] * 2000, {"XFD": "x"}]), "stray cell"),
        (ods(ROWS, FAR_CELL), "stray cell"),
        (ods(ROWS)[:-30], "damaged"),
    ],
    ids=range(19),
)
def test_faults(content, message):
    with pytest.raises(InputError, match=message):
        read(content)
