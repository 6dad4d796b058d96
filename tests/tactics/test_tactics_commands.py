import pytest
from matplotlib.figure import Figure

from hexcrawl.output.figures.chase import draw_chase
from hexcrawl.tactics import ScarterraRacer, chase_odds, load_figures


def test_speed_as_json(cli):
    data = cli("speed", "30", "ft", "--json").json
    assert data["mph"] == pytest.approx(30 * 600 / 5280)
    assert data["d20"]["feet_by_action"]["run"] == {"low": 120, "high": 120}


def test_speed_shows_every_system(cli):
    shown = " ".join(cli("speed", "horse", "--turn", "1min").out.split())
    for part in (
        "12 mph",
        "run 422.4 ft",
        "sprint 540 ft",
        "44 mph",
        "your turn 1,080 ft",
        "brisk 60 ft 1,200 yd",
    ):
        assert part in shown


@pytest.mark.parametrize(("game", "rounds"), [("d20", 6), ("Tiny_D10", 9), ("augur", 6)])
def test_chase_needs_only_a_gap(cli, game, rounds):
    assert cli("chase", game, "--gap", "240yd", "--json").json["caught_by_round"] == [0] * (rounds - 1) + [1]


def test_options_reach_the_side_that_they_name(cli):
    options = ["--pool", 6, "--quarry-folk", "gnome", "--ground", "crowd", "--rounds", 5]
    sides = ScarterraRacer(pool=6, ground=["crowd"]), ScarterraRacer(folk="gnome", ground=["crowd"])
    data = cli("chase", "scarterra", "--gap", "80yd", *options, "--json").json
    assert data["caught_by_round"] == list(chase_odds("80 yd", *sides, rounds=5).caught_by_round)


@pytest.mark.parametrize("option", [["--flee"], ["--quarry-hindered"], ["--quarry-fortitude", "-1"]])
def test_any_quarry_option_makes_it_flee(cli, option):
    assert "run at ×4" in cli("chase", "d20", "--gap", "90ft", *option, "--json").json["quarry"]


def test_the_printed_seed_replays_the_chase(cli):
    first = cli("chase", "scarterra", "--gap", "240yd").out
    seed = first.split("--seed ")[1].split()[0]
    assert cli("chase", "scarterra", "--gap", "240yd", "--seed", seed).out == first


def test_a_charge_is_read_aloud_with_its_attack(cli):
    assert cli("chase", "d20", "--gap", "100ft", "--action", "charge").out.splitlines()[-2:] == [
        "Rounds 1-2. The pursuer charges: 60 ft a round.",
        "Caught in round 2 (12 s). The charge ends in one attack.",
    ]


def test_a_long_chase_stays_short_on_the_screen(cli):
    shown = cli("chase", "scarterra", "--gap", "5mi", "--seed", 1).out.splitlines()
    assert len(shown) < 65
    assert shown[-1].startswith("Caught in round")


def test_an_unknown_game_gets_the_nearest(cli):
    result = cli("chase", "scartera", "--gap", "9yd")
    assert result.code == 2
    assert 'did you mean "scarterra"' in result.err


@pytest.mark.parametrize("command", ["speed", "chase"])
def test_the_printed_figures_can_be_read_back(cli, tmp_path, command):
    (tmp_path / "mine.toml").write_text(cli(command, "--print-figures").out, encoding="utf-8")
    assert load_figures(tmp_path / "mine.toml") == load_figures()


def test_a_chase_goes_by_the_figures_given(cli, tmp_path):
    (tmp_path / "mine.toml").write_text("format = 1\n[d20.actions]\nrun = 8")
    data = cli("chase", "d20", "--gap", "240yd", "--figures", tmp_path / "mine.toml", "--json").json
    assert (data["median_round"], len(data["rolled"]["rounds"])) == (3, 3)


@pytest.mark.parametrize("options", [["--gap", "9ft"], ["--gap", "9ft", "--flee"]])
def test_a_chart_is_written_even_when_nothing_is_in_doubt(cli, tmp_path, options):
    assert cli("chase", "augur", *options, "-o", tmp_path / "chase.svg").code == 0
    assert "Closing a gap of 9 ft" in (tmp_path / "chase.svg").read_text(encoding="utf-8")


def test_the_chart_draws_the_odds():
    odds = chase_odds("20 yd", ScarterraRacer(pool=1, action="defend"), rounds=3)
    ax = draw_chase(odds, ax=Figure().add_subplot())
    assert list(ax.lines[0].get_ydata()) == pytest.approx([0.5, 0.7, 0.83])
    assert [bar.get_height() for bar in ax.patches] == pytest.approx([0.5, 0.2, 0.13])
