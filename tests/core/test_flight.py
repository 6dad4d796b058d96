"""Fliers over water, where they cannot rest. A hex takes them 0.88 h."""

import math

import pytest
from worlds import drawn, route_on

import hexcrawl
from hexcrawl import Expedition, NoRouteError, Orders


def strait(before, width, after=1):
    return drawn(". " * before + "~ " * width + ". " * after)


def fly(world, start="0101", goal=None, **orders):
    return route_on(world, start, goal or world.grid.label(world.grid.size - 1), mode="flight", **orders)


def test_fliers_camp_on_the_shore_if_the_crossing_would_not_fit_in_the_day():
    route = fly(strait(9, 4, 9))
    assert (route.days[0].hex, route.days[0].reason, route.tests_assumed) == ("0901", "before_crossing", 0)


def test_a_crossing_that_fits_is_flown_at_once():
    assert len(fly(strait(3, 4)).days) == 1


@pytest.mark.parametrize(("rules", "tests"), [("standard", 3), ("5e", 5)])
def test_flying_on_past_the_days_limit_is_a_forced_march(rules, tests):
    route = fly(strait(1, 12), rules=rules)
    assert route.tests_assumed == tests
    assert hexcrawl.simulate(route, runs=200, seed=1).mishaps["fatigued"] > 0.5


@pytest.mark.parametrize("rules", ["standard", "5e", "5e-2024", "3.5e", "bx", "pf2e", "augur"])
def test_a_crossing_too_long_to_survive_is_no_route(rules):
    with pytest.raises(NoRouteError, match="too wide to fly"):
        fly(strait(1, 60), rules=rules)


def test_the_longest_crossing_is_the_rulesets():
    assert fly(strait(1, 15)).days[0].hex == "1701"
    with pytest.raises(NoRouteError, match="at most 14 h"):
        fly(strait(1, 16))


def test_reach_stops_where_routes_do():
    hours = hexcrawl.reach(Expedition(strait(1, 60), orders=Orders(mode="flight")), "0101").march_hours
    assert hours[0, 5] < math.inf == hours[0, -1]


@pytest.mark.parametrize("row", [1, 3, 7, 11])
def test_a_route_turns_aside_to_an_island_to_rest(row):
    rows = [[".", *"~" * 21, "."] for _ in range(11)]
    rows[row - 1][11] = "."
    route = fly(drawn("\n".join(map(" ".join, rows))), "0106", "2306")
    assert (route.days[0].hex, route.arrival.day) == (f"12{row:02}", 2)


def test_a_route_keeps_to_the_coast_rather_than_force_the_march():
    rows = [". " + "~ " * 13 + "."] * 2 + [". " * 15]
    route = fly(drawn("\n".join(rows)), "0101", "1501")
    assert route.tests_assumed == 0
    assert any(label.endswith("03") for label in route.hexes)


def test_nobody_flies_past_the_paces_maximum_and_a_batch_agrees():
    route = fly(strait(1, 15))
    batch = hexcrawl.simulate(route, runs=40, seed=1)
    journeys = [hexcrawl.travel(route, seed=1, run=run) for run in range(40)]
    assert [it.outcome for it in journeys] == batch.columns["outcome"].tolist()
    assert [it.elapsed_hours for it in journeys] == batch.columns["elapsed_hours"].tolist()
    assert {it.outcome for it in journeys} == {"arrived", "collapsed"}
    assert max(day.march_hours for it in journeys for day in it.days) <= 16
