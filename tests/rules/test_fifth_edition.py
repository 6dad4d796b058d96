"""5e and 5e-2024, against the System Reference Documents 5.1 and 5.2.1."""

import pytest
from rules.trips import across, events, field, first_day, mph, trip

from hexcrawl import Member, Party, travel

both = pytest.mark.parametrize("rules", ["5e", "5e-2024"])
DOOMED = Party((Member(bonuses={"constitution": -30}),))


@both
@pytest.mark.parametrize(("pace", "hourly", "daily"), [("fast", 4, 30), ("normal", 3, 24), ("slow", 2, 18)])
def test_the_daily_figure_governs_and_overtime_adds_the_hourly_one(rules, pace, hourly, daily):
    assert first_day(rules, pace=pace) == pytest.approx(daily)
    assert first_day(rules, pace=pace, hours_per_day=9) == pytest.approx(daily + hourly)


def test_48_miles_of_difficult_terrain():
    route = trip("5e", 48, "marsh")
    assert (route.march_hours, route.arrival.day) == (pytest.approx(32), 4)


def test_difficult_terrain_counts_once():
    assert first_day("5e", "forest + mountains", weather="snowcover") == pytest.approx(12)


@both
def test_an_eleven_hour_march(rules):
    route = trip(rules, 33, hours_per_day=11)
    assert route.elapsed_hours == pytest.approx(11)
    assert [event.details["dc"] for event in events(route.journey, "assumed")] == [11, 12, 13]


@both
def test_the_chance_of_two_saves(rules):
    assert trip(rules, 30, hours_per_day=10).chance_of_passing == pytest.approx(0.225)


def test_everyone_saves_and_tires_alone():
    party = Party((Member("Ox", bonuses={"constitution": 30}), Member("Wisp", bonuses={"fortitude": -30})))
    journey = travel(trip("5e", 30, party=party, hours_per_day=10), seed=1)
    assert [event.details["member"] for event in events(journey, "roll")] == ["Ox", "Wisp"] * 2
    assert [event.details for event in events(journey, "fatigue")] == [
        {"member": "Wisp", "level": 1},
        {"member": "Wisp", "level": 2},
    ]


def test_exhaustion_halves_speed_at_2_stops_at_5_and_lifts_a_level_a_night():
    days = travel(trip("5e", 100, party=DOOMED, hours_per_day=[16, 8]), seed=1).days
    assert days[0].march_hours == pytest.approx(13)
    assert [day.miles for day in days[:5]] == pytest.approx([24 + 3 + 3 + 1.5 * 3, 12, 12, 12, 24])


def test_exhaustion_of_2024_slows_the_pace_at_3_and_ends_a_forced_march_at_5():
    day = travel(trip("5e-2024", 100, party=DOOMED, hours_per_day=16), seed=1).days[0]
    assert (day.march_hours, day.miles) == pytest.approx((13, 24 + 3 * 3 + 2 * 2))


def test_exhaustion_of_2024_kills_at_6():
    starving = Party([Member(bonuses={"constitution": -100, "survival": -100})], rations=0)
    journey = travel(trip("5e-2024", 1000, party=starving, pace="fast"), seed=1)
    assert (journey.outcome, journey.events[-1].day) == ("collapsed", 10)


def test_exhaustion_of_2024_takes_2_a_level_off_saves():
    def totals(rules):
        journey = travel(trip(rules, 100, party=DOOMED, hours_per_day=11), seed=1)
        return [event.details["total"] for event in events(journey, "roll")[:3]]

    assert [old - new for old, new in zip(totals("5e"), totals("5e-2024"), strict=True)] == [0, 2, 4]


@pytest.mark.parametrize(("rules", "day"), [("5e", 4), ("5e-2024", 5)])
def test_the_first_level_from_fasting(rules, day):
    route = trip(rules, 200, party=Party(rations=0), pace="fast")
    assert events(route.journey, "fatigue")[0].day == day


@both
def test_a_gallop_is_8_miles_in_the_first_hour(rules):
    assert trip(rules, 8, mode="mount", pace="gallop").march_hours == pytest.approx(1)
    assert first_day(rules, mode="mount", pace="gallop") == pytest.approx(8 + 7 * 30 / 8)


@both
@pytest.mark.parametrize("mode", ["mount", "wagon", "riding horse", "mule"])
def test_riders_and_wagons_keep_the_pace_table(rules, mode):
    assert first_day(rules, mode=mode) == pytest.approx(24)


@both
def test_vessels(rules):
    book = {"galley": 4, "keelboat": 1, "longship": 3, "rowboat": 1.5, "sailing ship": 2, "warship": 2.5}
    assert {name: mph(rules, mode=name, pace="fast") for name in book} == pytest.approx(book)


@both
def test_a_keelboat_adds_the_current(tmp_path, rules):
    world = field(tmp_path, "plains", more='[[rivers]]\nthrough = ["0102", "0502"]')
    assert across(world, rules, mode="keelboat").march_hours == pytest.approx(24 / (1 + 3))


@pytest.mark.parametrize(
    ("terrain", "miles", "forage", "navigate"),
    [
        ("tundra", 30, 20, 10),
        ("coastal", 24, 10, 5),
        ("desert", 24, 20, 10),
        ("forest", 24, 10, 15),
        ("plains", 30, 15, 5),
        ("hills", 24, 15, 10),
        ("mountains", 18, 20, 15),
        ("marsh", 18, 10, 15),
        ("underdark", 24, 20, 10),
        ("urban", 24, 20, 15),
    ],
)
def test_the_terrain_table_of_2024(tmp_path, terrain, miles, forage, navigate):
    assert first_day("5e-2024", terrain, pace="fast") == pytest.approx(miles)
    world = field(tmp_path, terrain, hex_size="30 mi", more='rules = "5e-2024"')
    journey = travel(across(world, "5e-2024", hazards="lost").with_rations(9), seed=1)
    rolls = [(event.details["check"], event.details["dc"]) for event in events(journey, "roll")]
    assert rolls[:2] == [("navigation", navigate), ("foraging", forage)]


def test_a_good_road_lifts_the_cap_one_step():
    assert first_day("5e-2024", "mountains", "paved road", pace="fast") == pytest.approx(24)
    assert first_day("5e-2024", "forest", "maintained road", pace="fast") == pytest.approx(30)


@pytest.mark.parametrize(("pace", "miles"), [("normal", 48), ("fast", 64), ("slow", 32)])
def test_a_speed_of_sixty_in_the_air(pace, miles):
    assert first_day("5e-2024", "plains", mode="flight", pace=pace) == pytest.approx(miles)


def test_fliers_ignore_the_cap():
    assert first_day("5e-2024", "mountains", mode="flight") == pytest.approx(48)
    assert mph("5e-2024", "mountains", mode="airship") == pytest.approx(8)
