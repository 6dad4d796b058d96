"""What people naturally pass from Python either works or raises InputError."""

from pathlib import Path

import pytest

import hexcrawl
from hexcrawl import Expedition, InputError, Member, Orders, Party

HEROES = Path(__file__).parents[2] / "examples" / "three-heroes.toml"


def hours(expedition):
    return hexcrawl.plan_route(expedition, "Thornby", "Stonewatch").march_hours


def test_a_name_a_path_and_a_value_are_the_same(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('format = 1\nextends = "standard"\n[path]\n"basic road" = "+90%"\n')
    rules, party = hexcrawl.load_ruleset(house), hexcrawl.load_party(HEROES, rules=house)
    found = {
        hours(Expedition(hexcrawl.load_map("valley"), party=party, rules=rules)),
        hours(Expedition("valley", party=HEROES, rules=house)),
        hours(Expedition("valley", party=str(HEROES), rules=str(house))),
        *(hours(Expedition(hexcrawl.load_map("valley", rules=it), party=party)) for it in (rules, house)),
    }
    assert len(found) == 1
    assert found.pop() > hours(Expedition("valley", party=party))
    assert hexcrawl.estimate("24 mi", path="basic road", rules="5e").march_hours == pytest.approx(8)


def test_a_bare_speed_is_feet():
    by_text = hours(Expedition("valley", orders=Orders(speed="25 ft")))
    assert hours(Expedition("valley", orders=Orders(speed=25))) == by_text
    assert hours(Expedition("valley", party=Party([Member(speed=25)]))) == by_text


def test_words_are_read_in_any_case():
    assert Expedition("valley", units="KM").units == "km"
    assert Party(moves_at="Slowest").moves_at == "slowest"


@pytest.mark.parametrize(
    "call",
    [
        lambda: Expedition("valley", orders=Orders(speed=0)),
        lambda: Expedition("valley", party=Party([Member(speed=0)])),
        lambda: Expedition("valley", units="leagues"),
        lambda: Party(moves_at="fastest"),
        lambda: hexcrawl.estimate(100),
        lambda: hexcrawl.reach(Expedition("valley"), "Thornby", within=3),
        lambda: hexcrawl.simulate(hexcrawl.plan_route(Expedition("valley"), "0205", "0404"), deadline=10),
    ],
)
def test_nonsense_is_an_input_error(call):
    with pytest.raises(InputError):
        call()


def test_arrays_are_indexed_by_the_maps_index_and_cannot_be_written():
    expedition = Expedition("valley")
    world, found = expedition.world, hexcrawl.reach(expedition, "Thornby")
    assert found.march_hours[world.index("Stonewatch")] == pytest.approx(hours(expedition))
    assert world.hex_at(*world.index("Hollow Barrow")) == "0208"
    for array in (found.march_hours, found.elapsed_hours, hexcrawl.distances(expedition).march_hours):
        assert not array.flags.writeable


def test_a_score_typed_for_a_bonus_gets_a_note():
    party = Party([Member(bonuses={"constitution": 16})])
    assert "constitution" in " ".join(Expedition("valley", party=party, rules="5e").notes)
