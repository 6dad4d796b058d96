"""The best date to set out."""

import dataclasses
import json

import pytest
from worlds import SHUT_IN_WINTER, drawn

import hexcrawl
from hexcrawl import Expedition, InputError, NoRouteError, Orders, best_start
from hexcrawl.output.figures.lettering import Lettering
from hexcrawl.output.text.start_dates import findings
from hexcrawl.world import Place


@pytest.fixture
def pass_from(tmp_path):
    """An expedition along a row of 12 hexes, whose tenth is a pass that winter shuts."""
    (rules := tmp_path / "alpine.toml").write_text(SHUT_IN_WINTER)

    def expedition(date, *, way_round=True):
        wall, plain = " ".join(".........X.."), " ".join("." * 12)
        world = drawn("\n".join([plain, *[wall] * 5, plain if way_round else wall]))
        lair = Place(name="Dragon Lair", cell=11, secret=True)
        world = dataclasses.replace(world, climate=world.climate.painted({9: ("alpine",)}), places=(lair,))
        return Expedition(world, rules=rules, orders=Orders(start=date))

    return expedition


def test_it_finds_the_very_days_on_which_the_pass_closes_and_opens(pass_from):
    found = best_start(pass_from("1 December 2022"), "0101", "1201", until="1 April", every=40, runs=5)
    closes, opens = found.changes
    assert (closes.closed_at, closes.opens, opens.closed_at, opens.opens) == ("1001", False, None, True)
    for change, uses_the_pass in ((closes, [True, False]), (opens, [False, True])):
        dates = [it.date.text for it in found.dates if it.day in (change.day - 1, change.day)]
        routes = [hexcrawl.plan_route(pass_from(it), "0101", "1201") for it in dates]
        assert ["1001" in it.hexes for it in routes] == uses_the_pass
    assert f"from {closes.date}, way 1 is closed at 1001, and way 2 is best" in findings(found)[0]
    assert found.best.way == 0
    texts = [it.get_text() for it in hexcrawl.odds_page(found, players=True).findobj(Lettering)]
    assert "way 1 closed" in texts
    assert "Dragon" not in " ".join(texts)


def test_dates_with_no_route_are_shown_unless_all_are(pass_from):
    def find(first):
        return best_start(pass_from(first, way_round=False), "0101", "1201", until="9 January", runs=5)

    found = find("10 December 2022")
    assert [it.after for it in found.changes] == [None]
    assert found.to_dict()["dates"][-1]["arrived"] == 0
    with pytest.raises(NoRouteError):
        find("1 January 2023")


def test_each_date_has_the_odds_that_simulate_gives(pass_from):
    dice = {"runs": 25, "seed": 3}
    for deadline in ("day 3", "20 September 2022"):
        found = best_start(
            pass_from("16 Sep 2022"), "0101", "1201", until="20 Sep", deadline=deadline, **dice
        )
        routes = [hexcrawl.plan_route(pass_from(it.date.text), "0101", "1201") for it in found.dates]
        batches = [hexcrawl.simulate(it, deadline=deadline, **dice) for it in routes]
        assert [it.on_time for it in found.dates] == [it.on_time for it in batches]
    assert (found.dates[0].on_time, found.dates[-1].on_time) == (1, 0)
    assert found.last_safe.on_time >= 0.95 > found.dates[found.last_safe.day].on_time


@pytest.mark.parametrize(
    ("date", "options", "message"),
    [
        (None, {}, "first date"),
        ("1 May 2022", {"until": "1 April 2022"}, "before day 1"),
        ("1 May 2022", {"every": 0}, "at least 1"),
        ("1 May 2022", {"until": "1 May 2030", "every": 1}, "the most is 400"),
        ("1 May 2022", {"runs": 10**7}, "runs in all"),
    ],
)
def test_a_range_that_makes_no_sense_is_refused(pass_from, date, options, message):
    with pytest.raises(InputError, match=message):
        best_start(pass_from(date), "0101", "1201", **options)


def test_a_game_begins_with_its_next_morning_and_keeps_its_deadline(tmp_path, cli):
    file = tmp_path / "game.json"
    game = hexcrawl.start_game(file, "valley", "Thornby", orders=Orders(start="1 May 2022"), seed=1)
    game.change(goal="Owl Tower", deadline="9 May")
    game.wait("day 3 noon")
    told = json.loads(
        cli("when", "Owl Tower", "--game", file, "--until", "10 May", "--runs", 9, "--json").out
    )
    assert [it["date"]["day"] for it in told["dates"]] == [4, 5, 6, 7, 8, 9, 10]
    assert (told["dates"][0]["on_time"], told["dates"][-1]["on_time"]) == (1, 0)


@pytest.mark.parametrize("until", ["10 May 1496", "day 10"])
def test_a_closure_stays_on_its_dates_whenever_the_party_sets_out(until):
    orders = Orders(start="1 May 1496", closed=[f"0301 until {until}"])
    found = best_start(
        Expedition(drawn(". . ."), orders=orders), "0101", "0301", until="20 May", every=4, runs=3
    )
    assert [it.arrival.date.day for it in found.dates] == [11, 11, 11, 13, 17, 20]


def test_a_games_closure_that_has_ended_holds_nobody_up(tmp_path):
    game = hexcrawl.start_game(
        tmp_path / "game.json", drawn(". . ."), "0101", orders=Orders(start="1 May 1496")
    )
    game.close("0301", until="day 30")
    game.close("0201", begins="day 42", until="day 43")
    game.wait("day 40")
    found = game.best_start("0301", until="13 June", runs=3)
    assert [it.arrival.date.day for it in found.dates] == [9, 10, 13, 13, 13]
