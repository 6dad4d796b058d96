"""An order that points at a secret place does not show it to the players, or the game master is warned."""

import shlex
from pathlib import Path

import pytest

import hexcrawl
from hexcrawl.output.figures.pictures import scene_of
from hexcrawl.world.players import players_view

PLACES = [("West", "0102", False), ("East", "0702", False), ("Lair", "0406", True)]
PLACES += [("Town", "0106", False), ("Cellar", "0106", True), ("Farm", "0706", False)]


@pytest.fixture(autouse=True)
def _map(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("map.toml").write_text(
        'format = 1\n[terrain]\nlegend = { "." = "plains", F = "forest" }\ngrid = """\n'
        + ". . . . . . .\n" * 6
        + 'F . . . . . .\n"""\n[[roads]]\nkind = "paved road"\nthrough = ["0106", "0406", "0706"]\n'
        + "".join(f'[[places]]\nname = "{a}"\nhex = "{b}"\nsecret = {str(c).lower()}\n' for a, b, c in PLACES)
    )


def expedition(*avoid):
    return hexcrawl.Expedition("map.toml", orders=hexcrawl.Orders(avoid=avoid))


@pytest.mark.parametrize(
    "command",
    [
        "route map.toml West East -o out.svg",
        "route map.toml West East -o out.md --json --handout out.svg --runs 5 --seed 1",
        "travel map.toml West East --seed 1 -o out.svg --json",
        "simulate map.toml West East --runs 5 --seed 1 --heatmap out.svg --json",
        "reach map.toml West -o out.svg",
        "reach map.toml West --within 3d --every 1d --json",
    ],
)
def test_the_players_get_the_same_whether_or_not_a_secret_is_avoided(cli, command):
    def everything(*more):
        result = cli(*shlex.split(command), "--players", *more)
        assert result.code == 0, result.err
        assert "Lair" not in result.err
        return result.out, [it.read_bytes() for it in sorted(Path().glob("out.*"))]

    assert everything("--avoid", "Lair:1") == everything()


@pytest.mark.parametrize(
    ("avoid", "shown"),
    [
        (["lair"], []),
        (["0406"], []),
        (["4,6:1"], []),
        (["Cellar"], []),
        (["0106"], []),
        (["Town"], ["Town"]),
        (["Lair", "forest", "Farm:1", "0505"], ["forest", "Farm:1", "0505"]),
        (["0306", "0406", "0506", "Farm"], ["Farm"]),
    ],
)
def test_only_what_is_public_is_hatched_for_the_players(avoid, shown):
    route = hexcrawl.plan_route(expedition(*avoid), "West", "East")
    assert (scene_of(players_view(route)).avoided == expedition(*shown).avoided_mask).all()
    assert (scene_of(route).avoided == expedition(*avoid).avoided_mask).all()


@pytest.mark.parametrize(
    ("words", "warning"),
    [
        ("route map.toml West East --via Lair:2d", "the route stays at 0406"),
        ("travel map.toml West East --via 0406", "the route calls at 0406"),
        ("simulate map.toml Lair East --runs 5", "the route starts at 0406"),
        ("compare map.toml West Lair --runs 5", "the route ends at 0406"),
        ("route map.toml Town Farm --avoid Lair", "the route goes round 0406"),
        (
            "simulate map.toml West East --avoid Lair --hazards lost --runs 5 --heatmap h.svg",
            "parties that stray keep out of 0406",
        ),
        ("distances map.toml --place West --place Lair", "the table includes 0406"),
        ("distances map.toml --place West --place Cellar", None),
        ("distances map.toml", None),
        ("reach map.toml Lair", "the reach starts at 0406"),
        ("route map.toml West East --avoid Lair", None),
        ("route map.toml West East --via Cellar:2d", None),
        ("route map.toml Town Farm", None),
    ],
)
def test_the_game_master_is_warned_when_the_route_itself_gives_a_secret_away(cli, words, warning):
    result = cli(*words.split(), "--players")
    said = [line.partition(",")[0] for line in result.err.splitlines() if "give away" in line]
    assert (result.code, said) == (0, [f"Warning: {warning}"] if warning else [])
    assert "give away" not in result.out + cli(*words.split()).err
