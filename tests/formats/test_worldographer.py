import pytest
from formats.builders import (
    assumed,
    feature,
    labels,
    places,
    read,
    shape,
    terrain,
    warned,
    worldographer,
    worldographer_xml,
)

from hexcrawl.common.errors import InputError


def test_each_tilerow_is_a_column():
    world = read(worldographer())
    assert (world.grid.columns, world.grid.rows, world.grid.shifted) == (4, 3, "odd")
    assert (terrain(world)["00.01"], terrain(world)["03.00"]) == ("forest + hills", "water")
    assert warned(world, 'no terrain in 1 hex ("Blank")')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_uncompressed(encoding):
    assert read(worldographer_xml().encode(encoding)) == read(worldographer())


def test_numbering_from_one_keeps_the_picture():
    numbering = 'numberFirstCol="1" numberFirstRow="1" numberSeparator=""'
    world = read(worldographer(feature("Town", 375, 300, "Ash"), numbering=numbering))
    assert (world.grid.shifted, places(world)) == ("even", {"Ash": "0201"})


def test_rows_are_pointy():
    world = read(worldographer(feature("Town", 600, 375, "Ash"), layout="ROWS"))
    assert (world.grid.orientation, places(world)) == ("pointy", {"Ash": "01.01"})


def test_scale():
    assert warned(read(worldographer()), "--hex-size")
    world = read(worldographer(scale="1 Hex = 10 km"))
    assert (round(world.hex_miles, 2), world.units, warned(world, "--hex-size")) == (6.21, "km", False)


def test_features():
    rest = feature("Classic/Military Fort", 150, 150, "Hold&#1;fast", 'isGMOnly="true"')
    rest += feature("Classic/Symbol Anchor", 825, 900) + feature("Circle", 600, 150)
    rest += feature("Coasts Port 1", 150, 450) + feature("Town", -900, 0, "Far")
    world = read(worldographer(rest))
    found = [(it.name, world.grid.label(it.cell), it.kind, it.secret, it.port) for it in world.places]
    assert found == [("Hold fast", "00.00", "castle", True, False), ("Anchor", "03.02", "port", False, True)]
    assert assumed(world, '"Circle" at 02.00')
    assert warned(world, '1 place off the map: "Far"')


def test_a_free_label_names_the_feature_in_its_hex():
    label = '<labels><label><location x="380" y="390"/>Ash</label></labels>'
    world = read(worldographer(feature("Settlement Village", 375, 300) + label))
    assert [(place.name, place.kind) for place in world.places] == [("Ash", "village")]


@pytest.mark.parametrize(
    ("layer", "corner", "label", "expected"),
    [
        ("Top", "225,150", "01.00", "marsh"),
        ("Plans", "225,150", "01.00", "plains"),
        ("Under", "225,150", "01.00", "plains"),
        ("Under", "450,600", "02.02", "marsh"),
    ],
)
def test_the_topmost_visible_terrain_wins(layer, corner, label, expected):
    entry = f'<terrainAndLocation name="Classic/Flat Swamp" location="{corner}"/>'
    world = read(worldographer(f'<extraTerrain><mapLayer name="{layer}">{entry}</mapLayer></extraTerrain>'))
    assert terrain(world)[label] == expected


def test_a_road_through_centres():
    world = read(worldographer(shape([(150, 150), (825, 600)], 'tags="Old Road"')))
    assert [labels(world, road) for road in world.roads] == ["00.00 01.00 02.01 03.01"]


def test_a_clipped_corner_is_not_a_detour():
    world = read(worldographer(shape([(150, 150), (245, 300), (150, 450)])))
    assert labels(world, world.roads[0]) == "00.00 00.01"


def test_a_curve_is_followed():
    curve = '<p type="c" x="150" y="750" cx1="500" cy1="200" cx2="500" cy2="700"/>'
    world = read(worldographer(shape([(150, 150), curve], 'mapLayer="Trails"')))
    assert (labels(world, world.roads[0]), world.roads[0].kind) == ("00.00 01.00 01.01 00.02", "game trail")


def test_a_move_starts_another_piece():
    world = read(worldographer(shape([(150, 150), (150, 450), '<p type="m" x="600" y="150"/>', (600, 450)])))
    assert [labels(world, road) for road in world.roads] == ["00.00 00.01", "02.00 02.01"]


@pytest.mark.parametrize("layout", ["COLUMNS", "ROWS"])
def test_a_river_from_corner_to_corner_is_a_barrier(layout):
    turn = 1 if layout == "COLUMNS" else -1
    points = [point[::turn] for point in [(300, 150), (225, 300), (300, 450)]]
    world = read(worldographer(shape(points, 'tags="river"'), layout=layout))
    sides = [{world.grid.hex(cell)[::turn] for cell in barrier.cells} for barrier in world.barriers]
    assert (sides, world.rivers) == ([{(0, 0), (1, 0)}, {(0, 1), (1, 0)}], ())


def test_a_river_is_known_by_its_colour_and_runs_to_the_sea():
    world = read(worldographer(shape([(825, 300), (825, 900)], 'strokeColor="0.55,0.7,0.85,1.0"')))
    assert labels(world, world.rivers[0]) == "03.02 03.01 03.00"


def test_each_unrecognised_line_is_reported():
    black = shape([(150, 150), (150, 750)], 'strokeColor="0.0,0.0,0.0,1.0"')
    world = read(worldographer(black + shape([(600, 150), (600, 450)], 'tags="ley"')))
    assert world.roads == ()
    assert warned(world, "shape 1 from 00.00 to 00.02: not recognised")
    assert warned(world, 'shape 2 "ley" from 02.00 to 02.01')


def test_overriding_the_layout_warns_and_keeps_roads_unbroken():
    world = read(worldographer(shape([(150, 150), (825, 600)])), shifted="even")
    cells = world.roads[0].cells
    assert all(world.grid.side_between(*cells[at : at + 2]) is not None for at in range(len(cells) - 1))
    assert warned(world, "the file has flat tops and odd columns low")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (worldographer(layout="SQUARE"), "not a hex map"),
        (worldographer(columns=[[0, 0], [0]]), "<tilerow> 2: expected 2 hexes, not 1"),
        (worldographer(columns=[[9]]), 'terrain "9" is not in <terrainmap>'),
        (worldographer_xml().replace('tilesWide="4"', 'tilesWide="4e6"'), "past the limit"),
        (worldographer(feature("Town", "NaN", 0)), "<location> x: expected a number"),
        (worldographer(shape([(0, 0), (9000, 0)] * 5000)), "longer than the limit"),
        (worldographer()[:-20], "damaged or cut short"),
    ],
    ids=range(7),
)
def test_faults(content, message):
    with pytest.raises(InputError, match=message):
        read(content)
