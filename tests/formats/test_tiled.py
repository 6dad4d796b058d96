import base64
import gzip
import struct
import sys
import zlib
from pathlib import Path

import pytest
from formats.builders import TILES, labels, places, read, terrain, tiled, tiled_json, warned

from hexcrawl.common.errors import InputError
from hexcrawl.formats import load_map

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

EXPECTED = {"0,0": "plains", "1,0": "forest", "0,1": "forest", "1,1": "plains", "2,1": "plains"}
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def packed(compression, numbers=(1, 2, 0, 0xF0000002, 1, 3)):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(numbers)}I", *numbers))).decode()


def binary(compression, text):
    return tiled(f'<data encoding="base64" compression="{compression}">\n {text}\n</data>')


@pytest.mark.parametrize("compression", PACKERS)
def test_binary_data_with_flags(compression):
    assert terrain(read(binary(compression, packed(compression)))) == EXPECTED
    as_json = tiled_json(encoding="base64", compression=compression, data=packed(compression))
    assert terrain(read(as_json)) == EXPECTED


def test_listed_data():
    legacy = '<data><tile gid="1"/><tile gid="2"/><tile/><tile gid="2"/><tile gid="1"/><tile gid="3"/></data>'
    assert terrain(read(tiled())) == terrain(read(tiled_json())) == terrain(read(tiled(legacy))) == EXPECTED


def test_an_infinite_map_keeps_its_own_numbers():
    data = '<data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,2,0,1</chunk></data>'
    marker = '<objectgroup><object name="Ash" x="-10" y="-30"/></objectgroup>'
    world = read(tiled(data, marker, attributes='infinite="1"'))
    assert (terrain(world), world.grid.shifted) == ({"-1,-2": "forest", "-1,-1": "plains"}, "odd")
    assert places(world) == {"Ash": "-1,-2"}


@pytest.mark.parametrize(("typed", "label"), [("3", "2,1"), ("Tile 3", "2,1"), ("gid3", "2,1"), ("2", "1,0")])
def test_any_tile_can_be_overridden_by_number(typed, label):
    world = read(tiled(), terrain_as={typed: "marsh"})
    assert (terrain(world)[label], warned(world, "nothing was replaced")) == ("marsh", False)


def test_a_tileset_in_another_file_is_not_opened_for_an_upload(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = tiled(tileset='<tileset firstgid="1" source="my land.tsx"/>')
    (tmp_path / "map.tmx").write_text(text)
    assert warned(load_map("map.tmx"), '"my land.tsx" was not read: there is no such file')
    (tmp_path / "my land.tsx").write_text(f"<tileset>{TILES}</tileset>")
    assert terrain(load_map("map.tmx")) == EXPECTED
    assert set(terrain(read(text)).values()) == {"plains"}


def test_a_layer_named_terrain_wins_even_hidden():
    layer = '<layer name="Terrain" visible="0" width="3" height="2"><data>2,0,0,0,0,0</data></layer>'
    world = read(tiled(rest=f"<group>{layer}</group>"))
    assert (terrain(world), warned(world, 'not "Tile Layer 1"')) == ({"0,0": "forest"}, True)


def test_objects():
    objects = """<group offsetx="30"><objectgroup name="Roads">
      <object name="Ash" class="harbour" x="20" y="30" visible="0"><point/></object>
      <object name="Elm" gid="1" x="-30" y="60" width="40" height="30"/>
      <object name="Realm" x="0" y="0" width="99" height="99"/>
      <object name="Way" x="-10" y="15" rotation="90"><polyline points="0,0 30,0"/></object>
    </objectgroup></group>"""
    world = read(tiled(rest=objects))
    assert places(world) == {"Ash": "1,0", "Elm": "0,1"}
    assert (world.places[0].port, world.places[0].secret) == (True, True)
    assert [(road.name, labels(world, road)) for road in world.roads] == [("Way", "0,0 0,1")]


def test_scale_from_a_map_property():
    assert (
        read(tiled(rest='<properties><property name="hex_size" value="3 mi"/></properties>')).hex_miles == 3
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tiled().replace("hexagonal", "staggered"), "not a hex map"),
        (tiled('<data encoding="csv">1,2</data>'), 'layer "Tile Layer 1": expected 3 × 2 tiles, but found 2'),
        (tiled('<data encoding="csv">1,x,1,1,1,-1</data>'), "damaged"),
        (binary("zstd", packed("zlib")), "damaged"),
        (binary("zlib", packed("zlib", [1] * 10**5)), "but found more"),
        (tiled().replace('width="3" height="2" t', 'width="3000" height="2000" t'), "past the limit"),
        (f"<tileset>{TILES}</tileset>", "give the map that uses it"),
    ],
    ids=range(7),
)
def test_faults(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


CENTRED = Path(__file__).parents[1] / "faults" / "centred-object.tmx"
ASHBY = '<object id="1" name="Ashby" gid="2" x="224" y="196" width="64" height="56"/>'


@pytest.mark.parametrize("size", ['width="64" height="56"', ""])
@pytest.mark.parametrize(
    ("alignment", "x", "y"),
    [
        ("center", 224, 196),
        ("topleft", 192, 168),
        ("bottom", 224, 224),
        ("right", 256, 196),
        ("unspecified", 192, 224),
    ],
)
def test_the_tileset_says_where_a_tile_object_hangs_from(alignment, x, y, size):
    text = CENTRED.read_text().replace(ASHBY, f'<object name="Ashby" gid="2" x="{x}" y="{y}" {size}/>')
    assert places(read(text.replace('"center"', f'"{alignment}"'))) == {"Ashby": "4,3"}


def test_a_centred_object():
    assert places(load_map(CENTRED)) == {"Ashby": "4,3"}


@pytest.mark.parametrize(
    "template",
    [
        '<template><tileset firstgid="1" source="icons.tsx"/>'
        '<object name="Keep" gid="1" width="128" height="112"/></template>',
        '{"tileset": {"firstgid": 1, "source": "icons.tsx"},'
        '"object": {"name": "Keep", "gid": 1, "width": 128, "height": 112}}',
    ],
)
def test_an_object_takes_what_it_lacks_from_its_template(tmp_path, template):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/keep.tx").write_text(template)
    (tmp_path / "parts/icons.tsx").write_text(
        '<tileset objectalignment="topleft"><tile id="0" type="castle"/></tileset>'
    )
    objects = """<object template="parts/keep.tx" x="160" y="140"/>
      <object template="parts/keep.tx" name="Ashby" gid="2" x="32" y="28"/>"""
    (tmp_path / "map.tmx").write_text(CENTRED.read_text().replace(ASHBY, objects))
    world = load_map(tmp_path / "map.tmx")
    assert places(world) == {"Keep": "4,3", "Ashby": "0,0"}
    assert [place.kind for place in world.places] == ["castle", "town"]


def test_a_template_that_cannot_be_read_is_reported():
    world = read(
        CENTRED.read_text().replace(ASHBY, '<object template="keep.tx" name="Ashby" x="224" y="196"/>')
    )
    assert (places(world), warned(world, 'template "keep.tx" was not read')) == ({"Ashby": "4,3"}, True)
