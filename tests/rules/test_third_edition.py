"""3.5e, against the revised System Reference Document."""

import pytest
from rules.trips import across, events, field, first_day, mph, trip

from hexcrawl import Member, Party, travel

HIGHWAY = "paved road"


@pytest.mark.parametrize(
    ("feet", "walk", "hustle", "daily"), [(15, 1.5, 3, 12), (20, 2, 4, 16), (30, 3, 6, 24), (40, 4, 8, 32)]
)
def test_movement_and_distance(feet, walk, hustle, daily):
    how = {"path": HIGHWAY, "speed": f"{feet} ft"}
    found = mph("3.5e", **how), mph("3.5e", pace="hustle", **how), first_day("3.5e", **how)
    assert found == pytest.approx((walk, hustle, daily))


@pytest.mark.parametrize(
    ("terrain", "highway", "road", "trackless"),
    [
        ("desert", 1, 1 / 2, 1 / 2),
        ("forest", 1, 1, 1 / 2),
        ("hills", 1, 3 / 4, 1 / 2),
        ("jungle", 1, 3 / 4, 1 / 4),
        ("moor", 1, 1, 3 / 4),
        ("mountains", 3 / 4, 3 / 4, 1 / 2),
        ("plains", 1, 1, 3 / 4),
        ("marsh", 1, 3 / 4, 1 / 2),
        ("tundra", 1, 3 / 4, 3 / 4),
    ],
)
def test_terrain_by_path(terrain, highway, road, trackless):
    found = [mph("3.5e", terrain, path) / 3 for path in (HIGHWAY, "basic road", "game trail", "uncharted")]
    assert found == pytest.approx([highway, road, road, trackless])


def test_a_day_in_the_jungle():
    assert [first_day("3.5e", "jungle", it) for it in (None, "game trail", HIGHWAY)] == pytest.approx(
        [6, 18, 24]
    )


def test_a_trail_is_no_help_to_a_wagon():
    assert [
        first_day("3.5e", "forest", it, mode="wagon") for it in ("game trail", "basic road")
    ] == pytest.approx([8, 16])


def test_one_hour_of_hustle_is_free():
    route = trip("3.5e", 27, path=HIGHWAY, pace="hustle")
    assert route.elapsed_hours == pytest.approx(8)
    assert not events(route.journey, "harm")


@pytest.mark.parametrize(("hours", "harm"), [(4, [1, 2, 4]), (5, [1, 2, 4, 8])])
def test_hustling_on_hurts(hours, harm):
    route = trip("3.5e", 6 * hours, path=HIGHWAY, pace="hustle", at_limit="push")
    assert route.elapsed_hours == pytest.approx(hours)
    assert [event.details["points"] for event in events(route.journey, "harm")] == harm


def test_a_forced_march_is_a_constitution_check_rising_by_2():
    party = Party((Member(bonuses={"constitution": -30, "fortitude": 30}),))
    journey = travel(trip("3.5e", 33, path=HIGHWAY, party=party, hours_per_day=11), seed=1)
    rolls = events(journey, "roll")
    assert [roll.details["dc"] for roll in rolls] == [12, 14, 16]
    assert all("1d6 nonlethal" in roll.text for roll in rolls)
    assert journey.elapsed_hours == pytest.approx(11)


@pytest.mark.parametrize(
    ("mount", "daily", "loaded"),
    [
        ("light horse", 48, 32),
        ("light warhorse", 48, 32),
        ("heavy horse", 40, 28),
        ("heavy warhorse", 40, 28),
        ("pony", 32, 24),
        ("warpony", 32, 24),
        ("donkey", 24, 16),
        ("mule", 24, 16),
        ("riding dog", 32, 24),
    ],
)
def test_mounts(mount, daily, loaded):
    found = [first_day("3.5e", path=HIGHWAY, mode=it) for it in (mount, f"loaded {mount}")]
    assert found == pytest.approx([daily, loaded])


@pytest.mark.parametrize(
    ("mode", "hourly", "daily"),
    [
        ("cart", 2, 16),
        ("wagon", 2, 16),
        ("raft", 0.5, 5),
        ("barge", 0.5, 5),
        ("keelboat", 1, 10),
        ("rowboat", 1.5, 15),
        ("sailing ship", 2, 48),
        ("warship", 2.5, 60),
        ("longship", 3, 72),
        ("galley", 4, 96),
    ],
)
def test_vehicles(mode, hourly, daily):
    assert (
        mph("3.5e", mode=mode, path=HIGHWAY),
        first_day("3.5e", mode=mode, path=HIGHWAY),
    ) == pytest.approx((hourly, daily))


def test_a_keelboat_makes_82_miles_a_day_downstream(tmp_path):
    world = field(tmp_path, "plains", hex_size="41 mi", more='[[rivers]]\nthrough = ["0102", "0502"]')
    assert across(world, "3.5e", mode="keelboat").elapsed_hours == pytest.approx(48)


@pytest.mark.parametrize(("terrain", "dc"), [("moor", 10), ("hills", 10), ("mountains", 12), ("forest", 15)])
def test_getting_lost_without_a_map(tmp_path, terrain, dc):
    world = field(tmp_path, terrain, more='rules = "3.5e"')
    assert events(travel(across(world, "3.5e", hazards="lost"), seed=1), "roll")[0].details["dc"] == dc


def test_foraging_is_dc_10_at_half_speed_and_feeds_one_more_for_each_2():
    route = trip("3.5e", 240, path=HIGHWAY, pace="foraging", party=Party(rations=99))
    rolls = [event.details for event in events(travel(route, seed=1), "roll")]
    assert route.days[0].miles == pytest.approx(12)
    assert {roll["dc"] for roll in rolls} == {10}
    assert [roll["rations_found"] for roll in rolls] == [max(0, (roll["total"] - 8) // 2) for roll in rolls]
