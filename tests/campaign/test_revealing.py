"""A secret is revealed by its name, and never along with its hex or another place."""

import json

import pytest

from hexcrawl import InputError, open_game

SECRETS = [("Crypt", "0201"), ("Vault 13", "0201"), ("0301", "0401"), ("B2", "0401"), ("451", "0501")]
SECRETS += [("Cave", "0101"), ("Cave", "0601")]


@pytest.fixture
def game(begin, small_map):
    places = "".join(f'[[places]]\nname = "{name}"\nhex = "{at}"\nsecret = true\n' for name, at in SECRETS)
    return begin(small_map(". . . . . .", more=places + '[[places]]\nname = "Town"\nhex = "0201"\n'), "0301")


def known(game):
    world = open_game(game.path).view(players=True).world
    return [(it.name, world.grid.label(it.cell)) for it in world.places if it.name != "Town"]


@pytest.mark.parametrize(
    ("words", "revealed"),
    [
        ("0201", []),
        ("Town", []),
        ("0301", []),
        ("vault 13", [("Vault 13", "0201")]),
        ("B2", [("B2", "0401")]),
        ("451", [("451", "0501")]),
        ("--place 0301", [("0301", "0401")]),
        ("Cave --at 0601", [("Cave", "0601")]),
        ("Cave --at 0101", [("Cave", "0101")]),
    ],
)
def test_only_the_secret_that_is_named_is_revealed(cli, game, words, revealed):
    game.reveal("0101"), game.reveal("0401"), game.reveal("0601")
    assert cli("play", "reveal", *words.split(), "--game", game.path).code == 0
    assert known(game) == revealed
    assert len(open_game(game.path).secrets) == len(SECRETS) - len(revealed)
    game.undo()
    assert known(game) == []


def test_the_game_master_is_told_what_a_hex_still_hides(cli, game):
    assert "Still secret there: Crypt and Vault 13." in cli("play", "reveal", "0201", "--game", game.path).out


@pytest.mark.parametrize(
    ("name", "at", "message"),
    [("Cave", None, "say which with at"), ("Cave", "0201", "not in 0201"), ("0201", None, "has no place")],
)
def test_a_doubtful_name_reveals_nothing(game, name, at, message):
    with pytest.raises(InputError, match=message):
        game.reveal_place(name, at=at)
    assert len(open_game(game.path).moves) == 1


def test_a_stored_game_keeps_what_its_hex_revealed(game):
    game.reveal("0401")
    stored = json.loads(game.path.read_text())
    stored["moves"][-1] |= {"command": "reveal 0301", "revealed": ["0301"]}
    game.path.write_text(json.dumps(stored))
    assert known(game) == [("0301", "0401")]


AREAS = """
[[places]]
name = "Den"
hex = "0701"
secret = true
[[roads]]
name = "Salt Road"
through = ["0601", "0801"]
[[regions]]
name = "The Marches"
hexes = ["0701", "0801", "0901"]
secret = true
[[regions]]
name = "Den"
hexes = ["0901"]
"""


@pytest.fixture
def strip(begin, small_map):
    return begin(small_map("F" * 9, more=AREAS), "0101")


@pytest.mark.parametrize(
    ("words", "columns", "line"),
    [
        (["0701:1"], [6, 7, 8], "the land within 1 hex of 0701"),
        (["Den:2"], [5, 6, 7, 8, 9], "the land within 2 hexes of 0701"),
        (["0901:6mi"], [8, 9], "the land within 1 hex of 0901"),
        (["salt", "road"], [6, 7, 8], "the course of Salt Road"),
        (["the marches"], [7, 8, 9], "the whole of The Marches"),
        (["Den", "--region"], [9], "the whole of Den"),
    ],
)
def test_an_area_is_revealed_without_its_secret_places(cli, strip, words, columns, line):
    assert cli("play", "reveal", *words, "--game", strip.path).code == 0
    strip.refresh()
    view = strip.view(players=True)
    assert view.to_dict()["seen"] == [f"0{it}01" for it in (1, 2, *columns)]
    assert view.world.places == ()
    assert ("The Marches" in [it.name for it in view.world.regions]) == (words == ["the marches"])
    assert strip.players_journal()[-1].text == f"The party's map now shows {line}."


@pytest.mark.parametrize(
    ("words", "message"),
    [("Salt Raod", 'did you mean "Salt Road"'), ("Salt Road:2", "takes no radius"), ("0701:far", "far")],
)
def test_an_area_that_is_not_understood_reveals_nothing(strip, words, message):
    with pytest.raises(InputError, match=message):
        strip.reveal(words)
    assert len(open_game(strip.path).moves) == 1
