"""The key as it comes from sheets, Markdown and other tools, and as `convert` keeps it."""

import csv
import json
import os
from pathlib import Path

import pytest
from worlds import map_text

from hexcrawl import InputError, hex_entry, load_map, save_map
from hexcrawl.formats import read_map
from hexcrawl.world import KeyEntry

SHEET = """Hex,Terrain,Place,Secret,Description,Read aloud,Region,Themes
0101,plains,Mill,,"Flour, and rats.",A wheel turns.,"Downs, March",Decay
0101,plains,,,=1+1,,,
,,,,A cellar.,,,
0102,forest,Lair,yes,A wyrm.,Bones.,Downs,
0201,hills,,,none,,,
"""
NOTE = """---
title: 0909
---
# Our campaign

1 hex = 12 miles

## Region: Downs

Sheep.

### 0101 The Mill (plains)

> A wheel turns.

Rats.

#### A1 Cellar

> Damp.

### Hex 0102: Forested Hills
**Region:** March
> [!secret] A wyrm.

> GM: it sleeps.

#### Read aloud
Bones.
%% and a ring %%

## Black Fen (0201)
Terrain:: swamp
Secret: no
```
## 0202 in a fence
```
## d100 rumours
None.
"""


def read(text, name="key.csv"):
    return read_map(text.encode(), name)


def test_a_sheets_description_is_the_hexs_notes_and_its_rows_are_joined():
    world = read(SHEET)
    mill, lair = hex_entry(world, "Mill"), hex_entry(world, "Lair")
    assert mill["notes"] == "Flour, and rats.\n\nThemes: Decay\n\n=1+1\n\nA cellar."
    assert (mill["description"], mill["regions"]) == ("A wheel turns.", ["March", "Downs"])
    assert (lair["notes"], lair["description"], lair["places"][0]["description"]) == ("A wyrm.", "", "Bones.")
    assert "Bones" not in str(hex_entry(world, "0102", players=True))
    assert hex_entry(world, "0201")["notes"] == ""


def test_a_sheet_without_headings_keeps_its_prose():
    world = read(
        "0101,forest,Two owls argue about a mouse.\n0102,hills,\n0201,forest,It is very dark here.\n"
    )
    assert hex_entry(world, "0201")["notes"] == "It is very dark here."


@pytest.mark.parametrize("suffix", [".toml", ".csv"])
@pytest.mark.parametrize("text", [SHEET, NOTE.replace("Sheep.", "")])
def test_convert_keeps_the_key(tmp_path, text, suffix):
    world = read(text)
    save_map(world, tmp_path / f"copy{suffix}")
    copy = load_map(tmp_path / f"copy{suffix}")
    assert (copy.key, copy.places, set(copy.regions)) == (world.key, world.places, set(world.regions))


def test_a_saved_note_is_no_formula_and_text_mapper_owns_up_to_losing_it(tmp_path):
    world = read("Hex,Terrain,Notes\n0101,plains,=1+1\n")
    save_map(world, tmp_path / "copy.csv")
    assert ",'=1+1" in (tmp_path / "copy.csv").read_text()
    assert load_map(tmp_path / "copy.csv").key == {0: KeyEntry("=1+1")}
    assert "notes and descriptions" in save_map(world, tmp_path / "copy.txt")[0]


def test_markdown_is_a_map_of_its_own():
    world = read(NOTE, "key.md")
    mill, wood, fen = (hex_entry(world, it) for it in ("0101", "0102", "0201"))
    assert (world.hex_count, world.hex_miles) == (3, 12)
    assert [it["terrain"] for it in (mill, wood, fen)] == ["plains", "forest + hills", "marsh"]
    assert (mill["description"], mill["notes"]) == ("A wheel turns.", "Rats.\n\n#### A1 Cellar\n\n> Damp.")
    assert (wood["description"], wood["regions"]) == ("Bones.", ["March", "Downs"])
    assert all(it in wood["notes"] for it in ("wyrm", "sleeps", "ring"))
    assert (fen["regions"], fen["notes"]) == ([], "```\n## 0202 in a fence\n```")
    assert [(it.name, it.secret) for it in world.places] == [("The Mill", True), ("Black Fen", False)]
    assert world.regions[0].notes == "Sheep."


@pytest.mark.parametrize(
    "heading",
    [
        "# 0102",
        "##0102",
        "## **01.02**",
        "## [[0102]]",
        "## Hex #0102 - Forest",
        "0102\n----",
        "**0102:**",
        "## 1,2",
    ],
)
def test_a_heading_may_be_typed_in_many_ways(heading):
    assert hex_entry(read(f"{heading}\nWolves.\n", "key.md"), "0102")["notes"] == "Wolves."


def test_comments_in_other_formats_are_no_headings():
    assert read("# 0101 is home\n0101 forest\n0102 hills\n", "map.txt").source_format == "Text Mapper"
    assert read("# 0101 is home\nHex,Terrain\n0101,forest\n").source_format == "spreadsheet"
    both = read("```text-mapper\n0101 forest\n```\n## 0101\nOwls.\n", "note.md")
    assert (both.terrain.at(0), both.key) == (("forest",), {0: KeyEntry("Owls.")})


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("map.toml").write_text(map_text("F F\nh h", '[[places]]\nname = "Mill"\nhex = "0101"'))
    Path("key.md").write_text("## 0101 The Mill (desert)\nRats.\n## 0909\nFar.\n## Mill\n> A wheel.\n")
    Path("key.csv").write_text("Hex,Notes,Region\n0101,Mice.,Downs\n0202,Owls.,Downs\n")


def test_keys_lie_over_a_map_that_keeps_its_terrain(folder):
    Path("over.toml").write_text('format = 1\nbase = "map.toml"\nkey = ["key.md", "key.csv"]')
    world = load_map("over.toml")
    assert world == load_map("map.toml", key=["key.md", "key.csv"])
    assert world.terrain == load_map("map.toml").terrain
    assert world.key == {0: KeyEntry("Rats.\n\nMice."), 3: KeyEntry("Owls.")}
    assert [(it.name, it.secret, it.description) for it in world.places] == [("Mill", False, "A wheel.")]
    assert world.regions[0].cells == {0, 3}
    assert world.warnings == ("left out what the key says of 1 hex off the map: 0909",)


def mill_under(name, text):
    Path(name).write_text(text)
    return load_map("map.toml", key=name)


@pytest.mark.parametrize(
    ("heading", "cell", "secret"),
    [
        ("Secret", "yes, until found", True),
        ("Secret", "DC 15", True),
        ("Secret?", "no, until day 3", True),
        ("Hidden", "yes", True),
        ("GM only", "x", True),
        ("Known to players", "no", True),
        ("Known", "after day 3", True),
        ("Visibility", "GM only", True),
        ("Tags", "cave, hidden", True),
        ("Secret", "no", False),
        ("Hidden", "public", False),
        ("Known to players", "yes", False),
        ("Known for", "its flour", False),
    ],
)
def test_the_same_words_hide_a_place_in_markdown_and_in_a_sheet(folder, heading, cell, secret):
    note = mill_under("key.md", f"## 0101 Mill\n**{heading}:** {cell}\n\n> A wheel.\n")
    sheet = mill_under("key.csv", f'Hex,Place,{heading},Read aloud\n0101,Mill,"{cell}",A wheel.\n')
    for world in (note, sheet):
        shown = str(hex_entry(world, "0101", players=True))
        assert ("Mill" in shown, "wheel" in shown) == (not secret, not secret)


@pytest.mark.parametrize(
    "text",
    [
        "## 0101 Mill (GM only)",
        "## 0101 Mill [secret, DC 15] (forest)",
        "## Mill (0101) (hidden)",
        "## 0101 Mill - secret",
        "## 0101 Secret: Mill",
        "## 0101 (secret)",
        "## 0101\nSecret: yes",
        "## 0101 Mill\n#secret",
        "## 0101 Mill\nSecret: no\nHidden: yes",
        "## 0101 Mill\nSecret: yes, " + "and more " * 20,
        "## Mill (GM only)",
    ],
)
def test_any_mark_of_secrecy_hides_a_place_and_its_description(folder, text):
    world = mill_under("key.md", text + "\n\n> A wheel.\n")
    assert [(it.name, it.secret) for it in world.places] == [("Mill", True)]
    assert "wheel" in str(hex_entry(world, "0101"))
    assert "wheel" not in str(hex_entry(world, "0101", players=True))


def test_a_tag_in_a_sheet_hides_the_maps_own_place(folder):
    assert [it.secret for it in mill_under("key.csv", "Hex,Place\n0101,Mill (secret)\n").places] == [True]


@pytest.mark.parametrize("line", ["Secret door: no", "Found: a ring", "Treasure: 5 gp (hidden)"])
def test_a_note_about_something_else_neither_hides_nor_shows(folder, line):
    world = mill_under("key.md", f"## 0101 Mill\n{line}\n## 0102 Lair\n{line}\n")
    assert ([it.secret for it in world.places], world.key[0].notes) == ([False, True], line)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("key.csv", "Hex,Terrain,Region\n0101,forest,Cult Lands (secret)\n0102,hills,Cult Lands"),
        ("key.csv", 'Hex,Terrain,Region\n0101,forest,"Cult Lands (hidden, for now)"'),
        ("key.csv", 'Hex,Terrain,Region\n0101,forest,"Cult Lands, GM only"'),
        ("key.md", "## Region: Cult Lands (GM only)\n### 0101"),
        ("key.md", "## Cult Lands (region) (secret)\n### 0101"),
        ("key.md", "## Region: Cult Lands\nHidden: yes\n### 0101"),
        ("key.md", "## 0101\nRegion: Cult Lands (secret)"),
    ],
)
def test_a_region_is_secret_by_the_same_words(folder, name, text):
    for world in (mill_under(name, text), read(text, name)):
        assert [(it.name, it.secret) for it in world.regions] == [("Cult Lands", True)]


def test_an_upload_opens_no_key(folder):
    with pytest.raises(InputError, match="cannot open another file"):
        read(map_text("F", "").replace("format = 1", 'format = 1\nkey = "key.md"'), "map.toml")


def test_worldographers_notes_go_to_their_feature_or_their_hex():
    note = (
        '<note title="{}" {}><notetext><![CDATA[<html><p>{} &amp; <b>more</b></p></html>]]></notetext></note>'
    )
    world = read(
        '<map hexOrientation="COLUMNS"><terrainmap>Hills\t0</terrainmap><tiles tilesWide="1" tilesHigh="2">'
        '<tilerow>0\n0</tilerow></tiles><features><feature type="Town" uuid="u"><location x="150" y="150"/>'
        "<label>Mill</label></feature></features><notes>"
        + note.format("Mill", 'parent="u"', "Rats")
        + note.format("Cairn", 'key="WORLD,150.0,450.0"', "Stones")
        + "</notes></map>"
    )
    assert (world.places[0].notes, world.key) == ("Rats & more", {1: KeyEntry("Cairn\n\nStones & more")})


def test_tileds_properties_are_notes_and_its_areas_regions():
    objects = [
        {"name": "Mill", "x": 16, "y": 16, "properties": {"Notes": "Rats.", "Read aloud": "A wheel."}},
        {"name": "Downs", "type": "region", "x": 0, "y": 0, "width": 64, "height": 32},
    ]
    size = {"width": 3, "height": 1}
    layers = [{"name": "terrain", "data": [1, 1, 1], **size}, {"objects": objects}]
    tiled = {"orientation": "hexagonal", "tilewidth": 32, "tileheight": 32, "hexsidelength": 16, **size}
    world = read(json.dumps(tiled | {"layers": layers}), "map.tmj")
    assert (world.places[0].notes, world.places[0].description) == ("Rats.", "A wheel.")
    assert [(it.name, it.cells) for it in world.regions] == [("Downs", {0, 1})]


@pytest.mark.skipif("HEXCRAWL_SAMPLE_MAPS" not in os.environ, reason="needs the sample maps")
@pytest.mark.parametrize("name", ["barbarian", "gongburg", "scorchedcoast"])
def test_every_description_of_a_real_key_is_in_its_hex(name):
    path = Path(os.environ["HEXCRAWL_SAMPLE_MAPS"], "csv", f"{name}.csv")
    world = load_map(path)
    with path.open(encoding="utf-8") as file:
        rows = [row for row in csv.reader(file) if row[3].isdecimal() and row[8].strip()]
    assert rows
    for row in rows:
        assert " ".join(row[8].split()) in " ".join(world.key[world.parse(row[3])].notes.split())


def test_a_markdown_key_may_mix_numbers_with_and_without_a_stop(tmp_path):
    (key := tmp_path / "key.md").write_text("## 0504 Well\nWet.\n### 01.02\nA room.\n## 06.04 Mill\nDry.\n")
    world = load_map("valley", key=key)
    assert world.key[world.grid.parse("0604")].notes == "Dry."
    assert "A room." in world.key[world.grid.parse("0504")].notes
