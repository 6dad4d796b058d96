"""Augur's Path and Tiny d10, whose paces are the same for everyone."""

import pytest
from rules.trips import events, first_day, mph, trip

from hexcrawl import load_ruleset
from hexcrawl.common.units import FEET_PER_MILE
from hexcrawl.tactics.figures import load_figures

STANDARD = load_ruleset()
LAND = [name for name in STANDARD.terrain if name not in ("water", "impassable")]


@pytest.mark.parametrize(
    ("pace", "miles"), [("guarded", 3), ("leisurely", 6), ("brisk", 12), ("hurried", 24)]
)
def test_augur_miles_a_cycle(pace, miles):
    assert trip("augur", miles, pace=pace, speed="60 ft").march_hours == pytest.approx(4)


@pytest.mark.parametrize("pace", ["leisurely", "brisk", "hurried"])
def test_augur_covers_12_miles_in_a_standard_duration_and_48_in_a_maximum(pace):
    rest = events(trip("augur", 60, pace=pace, hours_per_day=12).journey, "rest")[0]
    assert rest.hour * mph("augur", pace=pace) == pytest.approx(12)
    assert first_day("augur", pace=pace, at_limit="push", hours_per_day=32) == pytest.approx(48)


def test_augur_limited_conditions():
    assert {it for it in LAND if mph("augur", it) != pytest.approx(3)} == {"forest", "jungle"}
    assert {it for it in STANDARD.weather if mph("augur", weather=it) != pytest.approx(1.5)} == {
        "calm",
        "windy",
    }
    assert [mph("augur", path=it) for it in STANDARD.path] == pytest.approx([3] * 5)


def test_augur_halves_only_once():
    assert mph("augur", "forest + jungle", weather="storm + heavy fog") == pytest.approx(1.5)


def test_augur_tests_are_3d6():
    assert trip("augur", 15, at_limit="push").chance_of_passing == pytest.approx(108 / 216)
    assert trip("augur", 18, at_limit="push").chance_of_passing == pytest.approx(108 / 216 * 81 / 216)


def test_an_augur_mode_multiplies_the_pace():
    assert mph("augur", mode="mount", pace="leisurely") == pytest.approx(2.25)


def test_tiny_d10_is_2_mph_everywhere():
    speeds = [mph("tiny-d10", it) for it in LAND] + [mph("tiny-d10", path=it) for it in STANDARD.path]
    speeds += [mph("tiny-d10", weather=it) for it in STANDARD.weather]
    assert speeds == pytest.approx([2] * 26)
    assert first_day("tiny-d10") == pytest.approx(16)


def test_journeys_and_chases_agree_on_augur():
    chase, rules = load_figures().augur, load_ruleset("augur")
    assert list(chase.paces) == list(rules.paces)
    assert chase.limited_multiple == rules.hindrances.limited
    for name, pace in chase.paces.items():
        assert rules.paces[name].speed.mph == pytest.approx(pace.cycle / FEET_PER_MILE / (chase.cycle / 3600))
        for ours in (rules.paces[name], STANDARD.paces[name]):
            assert ours.standard * 3600 == pytest.approx(chase.seconds(*pace.standard))
            assert ours.maximum * 3600 == pytest.approx(chase.seconds(*pace.maximum))


def test_journeys_and_speeds_agree_on_tiny_d10():
    assert mph("tiny-d10") == pytest.approx(load_figures().tiny_d10.overland)
