"""Notes, descriptions and regions in our own map file."""

import dataclasses
import random

import pytest
from worlds import map_text

from hexcrawl import InputError, load_map, save_map
from hexcrawl.common.prose import prose
from hexcrawl.world import KeyEntry

KEYED = """
[hexes]
0101 = { notes = "A pit.", description = ["Long grass.", "A crow."], region = "The Downs" }
0201 = { weather = "storm", notes = "Wolves.", regions = ["the downs", "March"] }

[[places]]
name = "Inn"
hex = "0301"
notes = "A trap."

[[regions]]
name = "March"
hexes = ["Inn", "0102"]
secret = true
"""


@pytest.fixture
def keyed(tmp_path):
    (tmp_path / "map.toml").write_text(map_text(". . .\n. . .", KEYED))
    return load_map(tmp_path / "map.toml")


def test_hexes_places_and_regions_are_read(keyed):
    assert keyed.key == {0: KeyEntry("A pit.", "Long grass.\n\nA crow."), 1: KeyEntry("Wolves.")}
    assert keyed.places[0].notes == "A trap."
    assert [(it.name, it.cells, it.secret) for it in keyed.regions] == [
        ("The Downs", {0, 1}, False),
        ("March", {1, 2, 3}, True),
    ]


def test_any_text_is_saved_and_read_back(keyed, tmp_path):
    dice = random.Random(1)
    pieces = [
        '"',
        '"""',
        "'''",
        "\\",
        "\n",
        "\n  ",
        "\t",
        "é",
        "\x1b",
        "\xa0",
        "[hexes]",
        "a b",
        "```text-mapper",
    ]
    for _ in range(30):
        one, other = (prose("a" + "".join(dice.choices(pieces, k=8))) for _ in range(2))
        place = dataclasses.replace(keyed.places[0], description=one)
        world = dataclasses.replace(keyed, key={1: KeyEntry(one, other)}, places=(place,))
        save_map(world, tmp_path / "copy.toml")
        assert load_map(tmp_path / "copy.toml") == world


def test_an_overlay_changes_only_what_it_gives(keyed, tmp_path):
    (tmp_path / "over.toml").write_text(
        'format = 1\nbase = "map.toml"\n[hexes]\n0101 = { notes = "" }\n0201 = { notes = "", regions = [] }\n'
        '[[places]]\nname = "Inn"\ndescription = "Warm."\n[[regions]]\nname = "The Downs"\nremove = true'
    )
    world = load_map(tmp_path / "over.toml")
    assert world.key == {0: KeyEntry("", "Long grass.\n\nA crow.")}
    assert (world.places[0].notes, world.places[0].description) == ("A trap.", "Warm.")
    assert [(it.name, it.cells, it.secret) for it in world.regions] == [("March", {2, 3}, True)]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('[[regions]]\nname = "Moor"', 'no hex is in a region "Moor"'),
        ('[[regions]]\nname = "Moor"\nhexes = ["0909"]', "regions #1: hexes: hex 0909 is off the map"),
        ("[hexes]\n0101 = { notes = true }", "expected text in quotes"),
        ('[hexes]\n0101 = { notes = "a" }\n"1,1" = { notes = "b" }', "notes of hex 0101 is given twice"),
    ],
)
def test_a_slip_is_named(tmp_path, more, message):
    (tmp_path / "map.toml").write_text(map_text(". .", more))
    with pytest.raises(InputError, match=message):
        load_map(tmp_path / "map.toml")
