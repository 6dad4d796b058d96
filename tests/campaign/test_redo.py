"""Undo has a way back, and a move can name the state that it was meant for."""

import pytest

from hexcrawl import InputError, open_game


def test_redo_brings_back_every_kind_of_move_byte_for_byte(begin, company):
    game = begin(seed=5, party=company, hazards="all", season="autumn")
    moves = [
        lambda: game.go("Owl Tower"),
        lambda: game.note("the guide lies"),
        lambda: game.reveal("Hollow Barrow"),
        game.explore,
        lambda: game.change(ask="players", goal="Owl Tower"),
        game.explore,  # which waits for its roll
    ]
    files = []
    for move in moves:
        move()
        files.append(game.path.read_bytes())
    undone = [open_game(game.path).undo().command for _ in moves]
    assert [it.name for it in open_game(game.path).secrets] == ["Hollow Barrow"]
    assert [open_game(game.path).redo().command for _ in moves] == undone[::-1]
    assert game.path.read_bytes() == files[-1]
    with pytest.raises(InputError, match="nothing to redo"):
        game.redo()


@pytest.mark.parametrize("ask", [(), "players"])
def test_a_new_move_ends_the_chance_to_redo(begin, ask):
    game = begin(ask=ask)
    game.note("first")
    game.undo()
    assert game.undone.note == "first"
    game.go("NE")
    assert game.undone is None


def test_the_terminal_says_what_undo_takes_back(begin, cli):
    game = begin()
    game.note("They owe 3 gp")
    assert 'Took back the note "They owe 3 gp".' in cli("play", "undo", "--game", game.path).out
    assert 'Brought back the note "They owe 3 gp".' in cli("play", "redo", "--game", game.path).out
    assert open_game(game.path).moves[-1].note == "They owe 3 gp"


def test_a_total_is_never_taken_for_the_next_roll(begin):
    game = begin(ask="trailblazing")
    game.go("NE")
    behind = open_game(game.path)
    version = behind.version
    with game.only_on(version):
        assert game.roll(12).question.check == "survival"
    with pytest.raises(InputError, match="already moved on"), behind.only_on(version):
        behind.roll(17)
    assert open_game(game.path).waiting.question.check == "survival"
