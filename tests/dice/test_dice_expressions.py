"""Dice expressions and rolled times in a ruleset, checked against every way that the dice can fall."""

import itertools
import pickle
import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from worlds import map_text

import hexcrawl
from hexcrawl.common.dice import parse_dice, parse_hours
from hexcrawl.engine.spreads import Spreads, outcome

BY_HAND = {
    "2d6+1": ([6, 6], lambda a, b: a + b + 1),
    "2d20kh1": ([20, 20], max),
    "2D20 KL": ([20, 20], min),
    "4d6dl1": ([6] * 4, lambda *faces: sum(faces) - min(faces)),
    "3d4dh2": ([4] * 3, min),
    "1d8 + 1d12": ([8, 12], lambda a, b: a + b),
    "d6−d4-1": ([6, 4], lambda a, b: a - b - 1),
    "d66": ([6, 6], lambda a, b: 10 * a + b),
    "d%": ([100], int),
    "(1d4+1) × 10": ([4], lambda a: 10 * a + 10),
}
RULES = """format = 1
extends = "standard"
[hindrances]
ford = "1d4 h"
[modes.mount]
change_time = "1d6x10 min"
[trailblazing.survival]
dice = "2d20kh1"
[endurance]
dice = "2d10+1"
[lost]
dice = "3 in 6"
costs = "1d3 h"
"""


@pytest.mark.parametrize("text", BY_HAND)
def test_the_odds_are_those_of_every_throw(text):
    sides, total = BY_HAND[text]
    throws = Counter(itertools.starmap(total, itertools.product(*(range(1, it + 1) for it in sides))))
    dice, chance = parse_dice(text), random.Random(1).random
    assert dice.exact_odds() == {it: Fraction(count, throws.total()) for it, count in throws.items()}
    assert dice.limits == (min(throws), max(throws))
    assert {dice.roll(chance) for _ in range(200)} <= throws.keys()
    if dice.terms:
        spreads = Spreads([parse_hours("1d4 h"), dice])
        evenly = ((step + 0.5) / throws.total() for step in range(throws.total()))
        assert Counter(outcome(spreads.outcomes, spreads.of(dice), it) for it in evenly) == throws


@pytest.mark.parametrize(
    "text", ["2d", "d1", "0d6", "21d6", "2d6kh3", "2d6dl2", "7 in 6", "1 2d6", "d6+1x2", "5", "20d100kh9"]
)
def test_what_cannot_be_rolled_is_refused(text):
    with pytest.raises(hexcrawl.InputError, match='"'):
        parse_dice(text)


def test_a_rolled_time_is_its_mean_and_never_less_than_nothing():
    assert [float(parse_hours(it)) for it in ("1d4 h", "1d4h", "1d4-2 h", "d2 days", "1d 4h")] == [
        2.5,
        2.5,
        0.75,
        36,
        28,
    ]
    assert pickle.loads(pickle.dumps(parse_hours("1d4 h"))) == parse_hours("1d4 hours") != 2.5


@pytest.fixture
def expedition(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules.toml").write_text(RULES)
    rivers = '[[rivers]]\nthrough = ["0301", "0303"]\n[[rivers]]\nthrough = ["0601", "0603"]\nford = "2.5 h"'
    Path("map.toml").write_text(map_text("F F F F F F F F\n" * 3, rivers))
    return hexcrawl.Expedition(
        "map.toml", rules="rules.toml", orders=hexcrawl.Orders(hazards="lost", hours_per_day=10)
    )


def test_a_plan_counts_the_mean_and_a_journey_rolls(expedition):
    route = hexcrawl.plan_route(expedition, "0102", "0802")
    assert [it.ford_hours for it in route.steps if it.ford_hours] == [2.5, 2.5]
    events = [it for seed in range(40) for it in hexcrawl.travel(route, seed=seed).events]
    assert {it.details["hours"] for it in events if it.kind == "ford"} == {1, 2, 2.5, 3, 4}
    assert {it.details["hours"] for it in events if it.kind == "found"} == {1, 2, 3}
    navigated = [it for it in events if it.details.get("check") == "navigation"]
    assert "a chance of 3 in 6" in navigated[0].text
    assert 0.35 < sum(it.details["passed"] for it in navigated) / len(navigated) < 0.65
    survival = [it.details["total"] for it in events if it.details.get("check") == "survival"]
    assert sum(survival) / len(survival) == pytest.approx(13.825, abs=1.2)


def test_a_game_asks_for_the_dice_as_they_are_written(expedition):
    game = hexcrawl.start_game(
        "game.json", "map.toml", "0102", rules="rules.toml", orders=expedition.orders, ask=["all"], seed=1
    )
    game.go("NE")
    survival = game.roll(10).question
    assert (survival.dice, survival.text.endswith("rolls 2d20kh1 against DC 15.")) == ("2d20kh1", True)
    assert game.roll(10).question.text.endswith("rolls d6, and needs 3 or less.")
    assert "lost" in [it.kind for it in game.roll(4).events]
