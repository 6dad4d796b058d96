"""Looking a hex up, searching the key, arriving in play, and keeping out of a region."""

import json
from pathlib import Path

import pytest
from worlds import map_text

import hexcrawl

KEY = """
## 0101
> Long grass.

## 0201 Café Noir
Two wolves guard a [[0401|shelf]].

## 0401
> An elf waves.

She lies.

## Region: Fen
> It stinks.

### 0302
### 0301
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("map.toml").write_text(map_text(". . . . .\n. . . . .\n. . . . ."))
    Path("key.md").write_text(KEY, encoding="utf-8")


def test_the_command_and_python_give_one_entry(cli):
    entry = json.loads(cli("hex", "map.toml", "0401", "--key", "key.md", "--json").out)
    assert entry == hexcrawl.hex_entry(hexcrawl.load_map("map.toml", key="key.md"), "0401")
    assert (entry["description"], entry["notes"], entry["mentioned_in"]) == (
        "An elf waves.",
        "She lies.",
        ["0201"],
    )
    assert (
        "Read aloud\n  An elf waves.\n\nNotes\n  She lies."
        in cli("hex", "map.toml", "0401", "--key", "key.md").out
    )


@pytest.mark.parametrize(
    ("words", "players", "hexes"),
    [
        ("elves", False, ["0401"]),
        ("WOLF cafe", False, ["0201"]),
        ("wolf elf", False, []),
        ('"guard a"', False, ["0201"]),
        ('"a guard"', False, []),
        ("fen", False, ["0301", "0302"]),
        ("(.*", False, []),
        ("lies", True, []),
        ("cafe", True, []),
        ("waves", True, ["0401"]),
    ],
)
def test_a_search_needs_every_word(words, players, hexes):
    world = hexcrawl.load_map("map.toml", key="key.md")
    assert [it.hex for it in hexcrawl.find_hexes(world, words, players=players)] == hexes


def test_play_shows_an_entry_on_arrival_as_the_key_now_has_it(cli):
    assert "Long grass." in cli("play", "start", "map.toml", "0101", "--key", "key.md", "--no-dice").out
    Path("key.md").write_text(KEY.replace("wolves", "bears"), encoding="utf-8")
    moved = cli("play", "go", "0201")
    assert "Two bears" in moved.out
    assert "changed" not in moved.err
    assert "bears" not in cli("play", "rest").out
    assert "bears" in cli("play", "hex").out
    assert "It stinks." in cli("play", "go", "0301").out
    assert "It stinks." not in cli("play", "go", "0302").out


def test_a_long_move_names_the_keyed_hexes_that_it_passed():
    game = hexcrawl.start_game("game.json", "map.toml", "0501", key=["key.md"], dice=False)
    move = game.go("0301")
    assert (move.keyed, move.entry["hex"]) == (("0401",), "0301")


def test_a_route_keeps_out_of_a_region():
    world = hexcrawl.load_map("map.toml", key="key.md")
    expedition = hexcrawl.Expedition(world, orders=hexcrawl.Orders(avoid=["fen"]))
    assert "0303" in hexcrawl.plan_route(expedition, "0101", "0501").hexes
    with pytest.raises(hexcrawl.InputError, match='did you mean "Fen"'):
        hexcrawl.plan_route(expedition.with_orders(avoid=["Fenn"]), "0101", "0501")


def test_a_look_up_warns_of_doubled_numbers_but_not_of_a_missing_scale_or_layout(cli, tmp_path):
    hexes = [(column, row) for column in range(1, 7) for row in range(1, 13)]
    plain, doubled = tmp_path / "plain.csv", tmp_path / "doubled.csv"
    for file, those in ((plain, hexes), (doubled, [it for it in hexes if sum(it) % 2 == 0])):
        file.write_text("Hex,Terrain\n" + "".join(f"{column:02}{row:02},forest\n" for column, row in those))
    assert cli("hex", plain, "0202").err == ""
    (warning,) = cli("hex", doubled, "0202").err.splitlines()
    assert "uses every other" in warning
