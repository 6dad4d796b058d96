"""Each game's rules for a chase, against figures worked out from the book."""

import pytest

from hexcrawl.common.errors import InputError
from hexcrawl.tactics import AugurRacer, D20Racer, ScarterraRacer, TinyD10Racer, chase_odds, roll_chase
from hexcrawl.tactics.checks import BOTCH, PoolCheck


def sure_round(*args, **options):
    odds = chase_odds(*args, **options)
    assert odds.certain
    return odds.round_reaching(1)


def first_round(*args):
    return chase_odds(*args).caught_by_round[0]


@pytest.mark.parametrize(
    ("action", "rounds"), [("half", 24), ("Full Action", 12), ("charge", 12), ("run", 6)]
)
def test_d20_actions_over_longbow_range(action, rounds):
    assert sure_round("240 yd", D20Racer(action=action)) == rounds


def test_both_sides_move_before_the_gap_is_read():
    assert sure_round("120 ft", D20Racer(speed="40 ft"), D20Racer(speed="30 ft")) == 3


def test_an_equal_quarry_is_never_caught():
    assert chase_odds("5 ft", TinyD10Racer(), TinyD10Racer()).caught_by_round == (0,) * 60


@pytest.mark.parametrize(("gap", "speed", "rounds"), [("180 m", "9 m", 5), ("100 m", "5 km/h", 3)])
def test_metric_figures_lose_no_round_to_rounding(gap, speed, rounds):
    assert sure_round(gap, D20Racer(speed=speed)) == rounds


def test_the_first_running_save_is_dc_11_and_fatigue_halves_the_run():
    assert chase_odds("1320 ft", D20Racer(fortitude=2)).caught_by_round[9:] == pytest.approx([0, 0.6, 1])


def test_the_second_running_save_is_dc_12():
    assert chase_odds("2520 ft", D20Racer()).caught_by_round[20] == pytest.approx(0.5 * 0.45)


@pytest.mark.parametrize("trouble", ["rough", "hindered"])
def test_running_in_trouble_needs_dc_10_or_is_halved(trouble):
    assert chase_odds("120 ft", D20Racer(athletics=3, **{trouble: True})).caught_by_round == pytest.approx(
        [0.7, 1]
    )


def test_a_charge_needs_no_check_on_rough_ground():
    assert sure_round("120 ft", D20Racer(action="charge", rough=True)) == 2


def test_three_dice_at_difficulty_six():
    odds = PoolCheck(3, 10, 6).odds
    assert (float(odds.probability(">", 0)), float(odds.probability(BOTCH))) == (0.740, 0.061)


def test_longbow_range_takes_twelve_successes():
    racer = ScarterraRacer(pool=3)
    assert chase_odds("12 successes", racer).caught_by_round == chase_odds("240 yd", racer).caught_by_round
    assert chase_odds("240 yd", racer).caught_by_round[:2] == pytest.approx([0, 0.5**12])


@pytest.mark.parametrize(
    ("options", "difficulty", "yards"),
    [
        ({"load": "unburdened"}, 5, 20),
        ({"load": "gear"}, 6, 20),
        ({"load": "heavy"}, 8, 20),
        ({"folk": "Elves"}, 5, 20),
        ({"folk": "goblin"}, 5, 20),
        ({"folk": "tengku"}, 5, 20),
        ({"folk": "satyr"}, 5, 25),
        ({"folk": "gnome"}, 6, 15),
        ({"folk": "kobolds"}, 6, 15),
        ({"ground": ["crowd"]}, 7, 20),
        ({"ground": ["battlefield"]}, 8, 20),
        ({"ground": ["steep", "loose"]}, 8, 20),
        ({"ground": "uneven + very slippery"}, 9, 20),
        ({"downhill": 3}, 9, 35),
        ({"load": "heavy", "ground": ["battlefield", "crowd"]}, 10, 20),
        ({"difficulty": 2, "folk": "elf"}, 2, 20),
    ],
)
def test_scarterras_difficulties_and_strides(options, difficulty, yards):
    one_roll = ScarterraRacer(pool=1, action="defend", **options)
    assert first_round(f"{yards} yd", one_roll) == pytest.approx((11 - difficulty) / 10)
    assert first_round(f"{yards + 1} yd", one_roll) == 0


def test_a_botch_costs_the_next_action():
    # One die: half succeed, a tenth botch, and only the other four tenths get a second try.
    assert first_round("20 yd", ScarterraRacer(pool=1)) == pytest.approx(0.5 + 0.4 * 0.5)


def test_a_lost_action_carries_into_the_next_round():
    odds = chase_odds("20 yd", ScarterraRacer(pool=1, action="defend"))
    assert odds.caught_by_round[:3] == pytest.approx([0.5, 0.7, 0.7 + (0.1 + 0.4 * 0.4) * 0.5])


def test_a_fighter_moves_ten_yards_free():
    assert sure_round("30 yd", ScarterraRacer(action="fight")) == 3


def test_an_opponent_is_driven_back_two_to_five_yards():
    chances = [first_round(f"{yards} yd", ScarterraRacer(action="drive")) for yards in range(2, 7)]
    assert chances == [1, 0.75, 0.5, 0.25, 0]


@pytest.mark.parametrize(
    ("racer", "rounds"),
    [
        (TinyD10Racer(), 9),
        (TinyD10Racer(sprint=True), 7),
        (TinyD10Racer(speed="60-80 ft", sprint=True), 7),
        (TinyD10Racer(speed="horse"), 4),
        (TinyD10Racer(speed="20 ft", turn="1 min"), 6),
        (AugurRacer(), 6),
        (AugurRacer(limited=True), 12),
        (AugurRacer(pace="guarded"), 72),
        (AugurRacer(pace="guarded", scale="round"), 2),
    ],
)
def test_the_diceless_games_over_longbow_range(racer, rounds):
    assert sure_round("240 yd", racer) == rounds


def test_augurs_racer_slows_after_each_standard_duration():
    rolled = roll_chase("200 mi", AugurRacer(scale="round"), seed=0, rounds=250)
    yards = [one.pursuer_feet / 3 for one in rolled.rounds]
    assert yards == [2400] * 12 + [1200] * 24 + [400] * 48 + [200] * 144 + [0] * 22


@pytest.mark.parametrize(
    ("gap", "pursuer", "quarry", "message"),
    [
        ("240", D20Racer(), None, "needs a unit"),
        ("0 ft", D20Racer(), None, "more than nothing"),
        ("99999999999 yd", ScarterraRacer(), None, "at most 1,000 mi"),
        ("500 mi", ScarterraRacer(), None, "over 1,000 rounds"),
        ("3 successes", D20Racer(), None, "only Scarterra"),
        ("9 yd", ScarterraRacer(pool=10**6), None, "pursuer: a pool must be .* 1 to 30"),
        ("9 yd", ScarterraRacer(), ScarterraRacer(folk="gobin"), 'quarry: .* did you mean "goblin"'),
        ("9 yd", ScarterraRacer(difficulty=11), None, "2 to 10"),
        ("9 yd", ScarterraRacer(difficulty=6, load="heavy"), None, "one or the other"),
        ("9 yd", ScarterraRacer(downhill=4), None, "0 to 3"),
        ("9 yd", TinyD10Racer(sprint=True, turn="10 min"), None, "combat only"),
        ("9 yd", TinyD10Racer(turn="0 s"), None, "too small"),
        ("9 yd", TinyD10Racer(), AugurRacer(), "the same game"),
    ],
)
def test_an_impossible_chase_is_explained(gap, pursuer, quarry, message):
    with pytest.raises(InputError, match=message):
        chase_odds(gap, pursuer, quarry)
