"""The route that is chosen when the season turns on the way."""

import dataclasses

import pytest
from worlds import KINGDOM, SHUT_IN_WINTER, drawn

from hexcrawl import Expedition, NoRouteError, Orders, plan_route, travel
from hexcrawl.world.players import players_view


@pytest.fixture
def plan(tmp_path):
    """Plan along a row of 30 hexes with a pass in one column, and perhaps a long way round it."""
    (rules := tmp_path / "alpine.toml").write_text(SHUT_IN_WINTER)

    def route(column, changes, *, season="autumn", way_round=True, **stops):
        wall = " ".join("X" if it == column else "." for it in range(1, 31))
        plain = " ".join("." * 30)
        world = drawn("\n".join([plain, *[wall] * 7, plain if way_round else wall]))
        world = dataclasses.replace(world, climate=world.climate.painted({column - 1: ("alpine",)}))
        expedition = Expedition(world, rules=rules, orders=Orders(season=season), season_changes=changes)
        return plan_route(expedition, "0101", "3001", **stops)

    return route


def test_a_pass_that_closes_before_the_party_gets_there_is_not_used(plan):
    assert "2501" in plan(25, {}).hexes
    route = plan(25, {4: "winter"})
    assert "2509" in route.hexes
    assert route.arrival.day < 30


def test_a_pass_that_is_crossed_before_it_closes_is_used(plan):
    assert "0301" in plan(3, {4: "winter"}).hexes
    assert "0309" in plan(3, {}, season="winter").hexes


def test_a_stay_on_the_way_counts_towards_the_turn(plan):
    assert "0301" not in plan(3, {4: "winter"}, via=["0201:5d"]).hexes


def test_a_pass_that_opens_before_the_party_gets_there_is_used(plan):
    assert "2501" in plan(25, {4: "spring"}, season="winter").hexes
    assert "2501" in plan(25, {4: "spring"}, season="winter", way_round=False).hexes


def test_a_pass_that_closes_with_no_way_round_leaves_no_route(plan):
    with pytest.raises(NoRouteError, match="winter closes the way at 2501"):
        plan(25, {4: "winter", 94: "spring"}, way_round=False)


@pytest.mark.parametrize("day", [2, 4, 6, 8])
def test_the_route_is_no_slower_than_that_of_either_season(day):
    def route(**more):
        return plan_route(Expedition(KINGDOM, **more), "Aldermouth", "Vessary")

    turning = route(orders=Orders(season="summer"), season_changes={day: "winter"})
    for season in ("summer", "winter"):
        other = dataclasses.replace(turning, legs=route(orders=Orders(season=season)).legs)
        assert turning.elapsed_hours <= other.elapsed_hours + 1e-9
    assert travel(players_view(turning), seed=1).events == travel(turning, seed=1).events
