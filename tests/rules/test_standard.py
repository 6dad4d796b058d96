"""The standard ruleset, against the figures of Pathrunner and Augur's Path."""

import pytest
from rules.trips import events, mph, trip

from hexcrawl import Member, Party

SPEEDS = {20: 2.27, 30: 3.41, 40: 4.55, 50: 5.68, 60: 6.82, 70: 7.95, 80: 9.09, 90: 10.23, 100: 11.36}
SPEEDS |= {110: 12.50, 120: 13.64}
TERRAIN = {"plains": 0, "tundra": 0, "desert": 10, "badlands": 20, "forest": 20, "wasteland": 30}
TERRAIN |= {"hills": 50, "mountains": 100, "jungle": 100, "marsh": 100}
PATHS = {"uncharted": 50, "game trail": 30, "basic road": 10, "maintained road": 0, "paved road": -10}
WEATHER = {"calm": 0, "windy": 0, "light rain": 10, "heavy rain": 30, "storm": 50, "light fog": 20}
WEATHER |= {"heavy fog": 50, "light snow": 20, "heavy snow": 50, "snowcover": 100, "blizzard": 200}
OPEN = "maintained road"
WALK = 30 * 600 / 5280


def added(terrain="plains", path=OPEN, **orders):
    """The percentage added to the time over open ground."""
    return pytest.approx(100 * (WALK / mph("standard", terrain, path, **orders) - 1), abs=1e-6)


@pytest.mark.parametrize(("feet", "book"), SPEEDS.items())
def test_speed(feet, book):
    assert round(mph("standard", path=OPEN, speed=f"{feet} ft"), 2) == book


@pytest.mark.parametrize(("moves_at", "book"), [(None, 3.41), ("slowest", 2.27)])
def test_a_party_moves_at_its_mean_speed_unless_it_says_otherwise(moves_at, book):
    party = Party((Member(speed="20 ft"), Member(speed="40 ft")), moves_at=moves_at)
    assert round(mph("standard", path=OPEN, party=party), 2) == book


def test_terrain_modifiers():
    assert {name: added(name) for name in TERRAIN} == TERRAIN


def test_path_modifiers():
    assert {name: added(path=name) for name in PATHS} == PATHS


def test_weather_modifiers():
    assert {name: added(weather=name) for name in WEATHER} == WEATHER


def test_modifiers_add():
    assert added("forest + hills", "uncharted") == 120
    assert added("forest + hills", "uncharted", weather="light rain + light fog") == 150


@pytest.mark.parametrize(
    ("terrain", "path", "hours"),
    [("plains", OPEN, 29.33), ("badlands", None, 49.87), ("wasteland", None, 52.80)],
)
def test_a_hundred_miles(terrain, path, hours):
    assert round(trip("standard", 100, terrain, path).march_hours, 2) == hours


@pytest.mark.parametrize(("total", "left"), [(9, 50), (10, 40), (19, 40), (20, 30), (30, 20), (90, 0)])
def test_geography_takes_points_off_terrain(total, left):
    assert added("hills", rolls={"geography": total}) == left


@pytest.mark.parametrize(("total", "left"), [(14, 80), (15, 60), (19, 60), (20, 40), (30, 10), (35, 0)])
def test_survival_takes_points_off_path_and_weather_each(total, left):
    assert added(path="uncharted", weather="heavy rain", rolls={"survival": total}) == left


def test_a_paved_road_keeps_its_bonus():
    assert added(path="paved road", rolls={"survival": 30}) == -10


def test_survival_is_no_help_in_a_hurry():
    assert mph("standard", pace="hurried", rolls={"survival": 30}) == pytest.approx(2 * WALK / 1.5)


@pytest.mark.parametrize(
    ("pace", "multiple", "standard", "effort"),
    [("guarded", 1 / 4, 4, 1), ("leisurely", 1 / 2, 8, 1), ("brisk", 1, 4, 1), ("hurried", 2, 2, 2)],
)
def test_paces(pace, multiple, standard, effort):
    assert mph("standard", path=OPEN, pace=pace) == pytest.approx(multiple * WALK)
    assert events(trip("standard", 60, pace=pace, hours_per_day=12).journey, "rest")[0].hour == standard
    assert trip("standard", 60, pace=pace).days[0].march_hours == pytest.approx(8 / effort)


@pytest.mark.parametrize("rules", ["standard", "augur"])
@pytest.mark.parametrize(
    ("pace", "hours"), [("guarded", 24), ("leisurely", 32), ("brisk", 16), ("hurried", 8)]
)
def test_nobody_passes_the_maximum(rules, pace, hours):
    day = trip(rules, 200, pace=pace, at_limit="push", hours_per_day=32).days[0]
    assert day.march_hours == pytest.approx(hours)
