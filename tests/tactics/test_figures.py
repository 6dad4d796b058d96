import pytest

from hexcrawl.common.errors import InputError
from hexcrawl.tactics import D20Racer, ScarterraRacer, chase_odds, convert_speed, load_figures


@pytest.fixture
def house(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "house.toml").write_text(f"format = 1\n{text}", encoding=encoding)
        return load_figures(tmp_path / "house.toml")

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_changes_only_what_it_names(house, encoding):
    speed = convert_speed("30 ft", figures=house("[D20.Actions]\nRun = 5", encoding))
    assert (speed.d20["run"].high, speed.d20["charge"].high) == (150, 60)


def test_a_new_creature_needs_only_its_average(house):
    figures = house('[tiny_d10.creatures]\ngriffin = { average = "20 mph" }')
    tiny = convert_speed("Griffin", figures=figures).tiny_d10
    assert (tiny.combat_feet.high, tiny.burst_mph, tiny.top_mph) == (300, 40, None)


def test_a_new_folk_can_give_chase(house):
    figures = house('[scarterra.folk]\ncentaur = { difficulty = -2, success = "40 yd" }')
    centaur = ScarterraRacer(pool=1, folk="centaur", action="defend")
    assert chase_odds("40 yd", centaur, figures=figures).caught_by_round[0] == pytest.approx(0.7)


def test_a_new_action_can_give_chase(house):
    figures = house("[d20.actions]\ndash = 3")
    assert chase_odds("180 ft", D20Racer(action="dash"), figures=figures).caught_by_round == (0, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[d20]\nrugh_dc = 12", 'house.toml: d20: unknown key "rugh_dc"; did you mean "rough_dc"'),
        ("[scarterra]\nsuccess = 20", "scarterra.success: expected a distance with its unit"),
        ("[scarterra]\nactions = 50", "scarterra.actions: expected less than or equal to 3"),
        ("[scarterra]\neasiest = 1", "from 2 to"),
        ('[tiny-d10]\nround = "0 s"', "tiny-d10.round: .* too small"),
        ('[augur.paces.brisk]\nstandard = "4 h"', "augur.paces.brisk.standard: unknown unit of time"),
        ('[augur.paces.flying]\nturn = "300 ft"', "augur.paces.flying.round: this key is required"),
    ],
)
def test_a_fault_names_its_key(house, text, message):
    with pytest.raises(InputError, match=message):
        house(text)
