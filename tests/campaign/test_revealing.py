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
    [("Cave", None, "say which with --at"), ("Cave", "0201", "not in 0201"), ("0201", None, "has no place")],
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
