import pytest

from hexcrawl.common.errors import InputError
from hexcrawl.tactics import convert_speed


@pytest.mark.parametrize(
    ("feet", "mph"),
    list(
        zip(
            range(20, 121, 10),
            [2.27, 3.41, 4.55, 5.68, 6.82, 7.95, 9.09, 10.23, 11.36, 12.50, 13.64],
            strict=True,
        )
    ),
)
def test_the_d20_table_of_feet_and_mph(feet, mph):
    assert round(convert_speed(f"{feet} ft").mph, 2) == mph


def test_d20_actions_are_multiples_of_base_speed():
    feet = {action: band.high for action, band in convert_speed("30 ft").d20.items()}
    assert feet == {"half action": 30, "full action": 60, "charge": 60, "run": 120}


@pytest.mark.parametrize(
    ("creature", "average", "feet", "burst", "top"),
    [
        ("human", 5.5, 80, 11, 15),
        ("bear", 10, 150, 20, 30),
        ("horse", 12, 180, 24, 44),
        ("wolf", 12, 180, 24, 35),
    ],
)
def test_the_tiny_d10_table_of_creatures(creature, average, feet, burst, top):
    speed = convert_speed(creature)
    tiny = speed.tiny_d10
    assert (speed.mph, tiny.combat_feet, tiny.burst_mph, tiny.top_mph) == (average, (feet, feet), burst, top)


def test_tiny_d10_feet_are_fifteen_times_mph():
    assert convert_speed("5.5 mph").tiny_d10.combat_feet.high == pytest.approx(82.5)


def test_tiny_d10_rates_scale_with_the_turn():
    tiny = convert_speed("100 ft", system="tiny-d10", turn="1 min").tiny_d10
    assert (tiny.combat_feet.high, tiny.turn_feet.high, tiny.dungeon_feet.high) == (100, 600, 6000)


@pytest.mark.parametrize("band", ["60-80 ft", "60–80ft", "60 ft to 80 ft", "80-60", "60'-80'"])
def test_a_sprint_is_triple_the_top_of_a_band(band):
    tiny = convert_speed(band, system="tiny-d10").tiny_d10
    assert (tiny.combat_feet, tiny.sprint_feet) == ((60, 80), 240)


@pytest.mark.parametrize(
    ("pace", "turn_feet", "round_yards", "cycle_miles"),
    [("guarded", 10, 200, 3), ("leisurely", 20, 400, 6), ("brisk", 60, 1200, 12), ("hurried", 120, 2400, 24)],
)
def test_augurs_table_of_paces_is_halved_in_limited_conditions(pace, turn_feet, round_yards, cycle_miles):
    feet = {"turn": turn_feet, "round": round_yards * 3, "cycle": cycle_miles * 5280}
    halved = {scale: length / 2 for scale, length in feet.items()}
    assert convert_speed("30 ft").augur[pace] == {"standard": feet, "limited": halved}


@pytest.mark.parametrize(("speed", "pace"), [("5 ft", "guarded"), ("30 ft", "brisk"), ("horse", "hurried")])
def test_the_nearest_of_augurs_paces(speed, pace):
    assert convert_speed(speed).augur_pace == pace


@pytest.mark.parametrize(
    ("typed", "mph"),
    [
        ("3 MPH", 3),
        ("4,828032 km/h", 3),
        ("26.4", 3),
        ("26.4 ft/round", 3),
        ("26.4 feet per round", 3),
        ("9.144 m", 3.409091),
        ("2-4 mph", 3),
        ("Wolves", 12),
    ],
)
def test_speeds_as_people_type_them(typed, mph):
    assert convert_speed(typed).mph == pytest.approx(mph)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("hoarse", 'did you mean "horse"'),
        ("0 ft", "from 0.1"),
        ("-30 ft", "negative"),
        ("", "expected a speed"),
    ],
)
def test_a_bad_speed_is_explained(typed, message):
    with pytest.raises(InputError, match=message):
        convert_speed(typed)
