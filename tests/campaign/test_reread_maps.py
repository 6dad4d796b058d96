"""Games that 1.0.0 stored on maps that it misread. Never edit their files."""

import shutil
from pathlib import Path

import pytest

from hexcrawl import open_game, start_game

FAULTS = Path(__file__).parents[1] / "faults"


@pytest.fixture
def games(tmp_path):
    return shutil.copytree(FAULTS, tmp_path / "faults") / "games"


def whereabouts(game):
    status = game.status().to_dict()
    step = status["step"]
    return status["hex"], step and (step["from"], step["to"]), status["believed_hex"]


@pytest.mark.parametrize("name", sorted(file.name for file in (FAULTS / "games").glob("*.json")))
def test_it_opens_unchanged_and_goes_on(games, name):
    game = open_game(games / name)
    before = game.status().elapsed_hours
    assert game.view(players=True).seen.any()
    assert (games / name).read_bytes() == (FAULTS / "games" / name).read_bytes()
    while game.waiting:
        game.roll()
    game.camp()
    assert game.status().elapsed_hours > before
    assert open_game(games / name).status().to_dict() == game.status().to_dict()


@pytest.mark.parametrize(
    ("name", "where"),
    [
        ("offsets-mid-step", ("11.02", ("11.02", "12.02"), None)),  # stored as 01.12 and 02.12
        ("offsets-lost", ("13.04", None, "13.03")),
        ("icy-mid-step", ("001.001", ("001.001", "002.002"), None)),
        ("river-split-mid-step", ("002.001", ("001.000", "002.001"), None)),
        ("doubled-rows-mid-step", ("C04", ("C04", "D03"), None)),
    ],
)
def test_the_party_is_in_the_same_real_hex_before_and_after_saving(games, name, where):
    game = open_game(games / f"{name}.json")
    assert whereabouts(game) == where
    game.note("Saved again")
    assert whereabouts(open_game(game.path)) == where


def test_the_journal_the_orders_and_the_past_follow_the_right_numbers(games):
    game = open_game(games / "offsets-mid-step.json")
    assert [move.command for move in game.moves] == ["start at 10.00", "go 17.05"]
    assert game.moves[1].events[0].text == "Set out from 10.00."
    assert list(game.expedition.orders.avoid) == ["12.01:0"]
    game.undo()
    assert open_game(game.path).status().hex == "10.00"


def test_a_waiting_move_keeps_its_goal(games):
    assert open_game(games / "offsets-question.json").waiting.command == "go 17.05"


def test_a_new_game_is_not_renumbered(games):
    assert start_game(games / "new.json", games.parent / "offsets.hexfriend", "11.02").status().hex == "11.02"


def test_an_overlay_that_numbers_the_hexes_itself_keeps_its_game_as_it_was(games):
    (games.parent / "mine.toml").write_text('format = 1\nbase = "offsets.hexfriend"\nfirst_hex = "00.10"\n')
    file = games / "offsets-lost.json"
    file.write_text(file.read_text().replace("offsets.hexfriend", "mine.toml"))
    assert whereabouts(open_game(file)) == ("03.14", None, "03.13")


def test_the_journal_says_that_a_renamed_place_is_no_longer_avoided(games):
    assert (
        open_game(games / "label-still.json").moves[-1].note.startswith('The party no longer avoids "Town"')
    )


def test_a_party_that_believed_in_a_gap_between_doubled_rows_goes_on(games):
    file = games / "doubled-rows-mid-step.json"
    lost = '"lost": {"veer": "left", "believed_hex": "C05", "believed_next": "C06"}'
    file.write_text(file.read_text().replace('"halt": {', f'{lost}, "halt": {{'))
    game = open_game(file)
    assert (game.status().hex, game.view(players=True).hex) == ("C04", "C06")
    assert game.go("N").elapsed_hours > 5
