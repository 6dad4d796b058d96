"""Mounts, wagons, boats, ships and flight."""

import pytest
from hypothesis import given
from worlds import KINGDOM, LONG_ROAD, drawn, labels, route_on, worlds

import hexcrawl
from hexcrawl import Expedition, InputError, NoRouteError, Orders, Party

RIVER = drawn("\n".join(["F"] * 17), '[[rivers]]\nthrough = ["0101", "0117"]')
SEA = drawn("~ " * 17)


def place(name, label, kind):
    return f'[[places]]\nname = "{name}"\nhex = "{label}"\nkind = "{kind}"\n'


def test_downstream_beats_upstream():
    down, up = (route_on(RIVER, *ends, mode="boat") for ends in (("0101", "0111"), ("0111", "0101")))
    assert (down.march_hours, up.march_hours) == pytest.approx((60 / 4, 60 / 1))
    assert down.days[0].miles == pytest.approx(40)


def test_a_partys_faster_boat_is_faster_upstream_too():
    route = route_on(RIVER, "0111", "0101", mode="boat", party=Party(mode_speeds={"boat": "4 mph"}))
    assert route.march_hours == pytest.approx(60 / 2)


def test_a_ship_sails_round_the_clock():
    route = route_on(SEA, "0101", "1701", mode="ship")
    assert route.elapsed_hours == pytest.approx(48)
    assert [day.miles for day in route.days] == pytest.approx([48, 48])


def test_a_raft_drifts_by_night_too_but_never_upstream():
    assert route_on(RIVER, "0101", "0117", mode="raft").elapsed_hours == pytest.approx(48)
    with pytest.raises(NoRouteError, match="raft"):
        route_on(RIVER, "0102", "0101", mode="raft")


def test_flight_ignores_the_ground_but_not_the_weather():
    world = drawn("M X ~ m", '[weather]\ndefault = "storm + snowcover"')
    assert route_on(world, "0101", "0401", mode="flight").march_hours == pytest.approx(3 * 0.88 * 1.5)


def test_fliers_never_camp_on_water():
    route = route_on(drawn(". " * 9 + "~ " * 4 + ". " * 9), "0101", "2201", mode="flight")
    assert route.days[0].hex == "1401"


def test_a_gallop_lasts_an_hour_a_day():
    route = route_on(LONG_ROAD, "0101", "2101", mode="mount", pace="gallop")
    mph = 50 * 600 / 5280
    assert route.days[0].miles == pytest.approx(3 * mph + 6 * mph)
    with pytest.raises(InputError, match="needs mounts"):
        route_on(LONG_ROAD, "0101", "2101", pace="gallop")


def test_mounts_are_led_through_trackless_mountains():
    world = drawn("M M")
    assert route_on(world, "0101", "0201", mode="mount").march_hours == pytest.approx(1.76 * 2.5)


def test_the_party_file_names_the_mode_and_its_speed():
    party = Party(mode="mount", mode_speeds={"mount": "60 ft"})
    assert route_on(LONG_ROAD, "0101", "0201", party=party).march_hours == pytest.approx(0.88)


def test_of_two_modes_at_once_the_slower_and_stricter_governs():
    assert route_on(LONG_ROAD, "0101", "0201", mode="mount + wagon").march_hours == pytest.approx(2.64)
    with pytest.raises(NoRouteError):
        route_on(drawn(". F"), "0101", "0201", mode="mount + wagon")


@given(world=worlds())
def test_a_wagon_never_enters_closed_ground_even_when_lost(world):
    expedition, start = (
        Expedition(world, orders=Orders(mode="wagon", hazards="all", weather="storm")),
        labels(world)[0],
    )
    hours = hexcrawl.reach(expedition, start).to_dict()["march_hours_by_hex"]
    route = hexcrawl.plan_route(expedition, start, max(hours, key=hours.get))
    roads = {cell for road in world.roads if "road" in road.kind for cell in road.cells}
    for run in range(4):
        for cell, _ in hexcrawl.travel(route, seed=1, run=run).visits[1:]:
            assert (
                world.terrain.at(cell) == ("plains",)
                or world.path.at(cell) == ("paved road",)
                or cell in roads
            )


def test_a_route_walks_boats_and_walks_and_each_change_takes_time():
    world = drawn(". . ~ ~ . .", place("Here", "0201", "village") + place("There", "0501", "village"))
    route = route_on(world, "0101", "0601", mode="foot, boat")
    assert [step.mode for step in route.steps] == ["foot", "boat", "boat", "boat", "foot"]
    assert route.march_hours == pytest.approx(2 * 2.64 + 9)
    assert route.journey.state.delay_hours == pytest.approx(2)


def test_a_ship_is_boarded_only_at_a_port():
    def crossing(kind):
        return route_on(
            drawn(". . ~ . .", place("A", "0201", kind) + place("B", "0401", "port")),
            "0101",
            "0501",
            mode="foot, ship",
        )

    assert [step.mode for step in crossing("port").steps] == ["foot", "ship", "ship", "foot"]
    with pytest.raises(NoRouteError):
        crossing("village")


def test_across_modes_best_means_fewest_days_not_fewest_hours():
    afoot, either = (
        route_on(KINGDOM, "Deepdelving", "The Ninth Cairn", mode=mode) for mode in ("foot", "foot, ship")
    )
    assert either.march_hours > afoot.march_hours
    assert either.elapsed_hours < afoot.elapsed_hours


def test_a_party_landed_by_night_waits_for_the_morning():
    world = drawn(". " + "~ " * 4 + ". .", place("A", "0101", "port") + place("B", "0601", "port"))
    days = route_on(world, "0101", "0701", mode="foot, ship").days
    assert [(day.end, day.text) for day in days] == [
        ("23:00", "waiting for the morning"),
        ("13:38", "arrived"),
    ]
