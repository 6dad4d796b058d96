"""What the party sees, and what the players are shown."""

import json

import pytest

from hexcrawl.campaign import open_game
from hexcrawl.output.figures.game import game_scene


def seen(game, **options):
    return game.view(**options).to_dict()["seen"]


@pytest.mark.parametrize(
    ("column", "orders", "hexes"),
    [
        (".....", {}, 3),
        ("F....", {}, 2),
        ("h....", {}, 4),
        ("M.....", {}, 5),
        (".F...", {}, 2),  # the wood hides the plain behind it
        (".FM..", {}, 3),  # but not the mountain
        ("hFF..", {}, 4),  # and from a hill one looks over it
        ("h....", {"weather": "light fog"}, 2),
        ("h....", {"weather": "heavy fog"}, 1),
        ("h....", {"depart": "22:00"}, 1),
        (".MMM..", {"mode": "flight"}, 5),
    ],
)
def test_sight_goes_by_terrain_weather_and_light(begin, small_map, column, orders, hexes):
    assert seen(begin(small_map(*column), "0101", **orders)) == [f"01{row + 1:02}" for row in range(hexes)]


def test_seen_is_more_than_visited_and_is_undone(begin, small_map):
    game = begin(small_map(*"......"), "0101")
    game.go("S")
    assert (seen(game)[-1], game.view().to_dict()["visited"]) == ("0104", ["0101", "0102"])
    game.undo()
    assert seen(game)[-1] == "0103"


def test_a_secret_place_is_told_to_the_game_master_alone_until_it_is_revealed(begin):
    game = begin("valley", "0207")
    assert [it.details["place"] for it in game.go("S").sightings] == ["Hollow Barrow"]
    assert "Hollow Barrow" not in [place.name for place in game.view(players=True).world.places]
    game.reveal("hollow barrow")
    assert "Hollow Barrow" in [place.name for place in game.view(players=True).world.places]


def test_the_players_picture_is_the_same_whatever_is_unseen_or_secret(cli, small_map, here):
    secret = '[[places]]\nname = "Crypt"\nhex = "0201"\nsecret = true\n'
    far = (
        '[[places]]\nname = "Farhold"\nhex = "0802"\n[[roads]]\nname = "Far Way"\nthrough = ["0701", "0802"]'
    )
    pictures = []
    for name, rows, more in [("a", ["." * 8] * 2, ""), ("b", [".....JM~"] * 2, secret + far)]:
        world = small_map(*rows, more=more)
        cli("play", "start", world, "0101", "--no-dice", "--game", f"{name}.json")
        cli("play", "go", "0201", "--game", f"{name}.json")
        shown = cli("play", "map", "--players", "-o", f"{name}.svg", "--game", f"{name}.json", "--json").json
        pictures.append(((here / f"{name}.svg").read_text(), shown | {"file": ""}))
    assert pictures[0] == pictures[1]
    assert [place.name for place in game_scene(open_game("b.json").view()).world.places] == [
        "Crypt",
        "Farhold",
    ]


@pytest.fixture
def walked(begin, small_map):
    """Two hexes north on open plains, passing or failing each check."""

    def walk(total):
        game = begin(small_map(*["." * 13] * 13), "0709", ask="lost", hazards="lost")
        for _ in range(2):
            move = game.go("N")
            while move.question:
                move = game.roll(total)
        game.camp()
        return game

    return walk


def test_lost_players_are_shown_just_what_they_would_be_if_they_were_right(walked):
    lost, right = walked(1), walked(20)
    assert (lost.status().believed_hex, right.status().hex) == ("0707", "0707")
    views = [game.view(players=True) for game in (lost, right)]
    assert json.dumps(views[0].to_dict()) == json.dumps(views[1].to_dict())
    assert views[0].world == views[1].world
    assert lost.view().hex == lost.status().hex != "0707"


def test_lost_players_read_just_the_journal_that_they_would_if_they_were_right(walked, cli):
    lost, right = walked(1), walked(20)
    assert "Reach 0707: plains." in [it.text for it in lost.players_journal()]
    for options in ([], ["--json"]):
        logs = [cli("play", "log", "--players", "--game", it.path, *options).out for it in (lost, right)]
        assert logs[0] == logs[1]


def test_the_players_journal_tells_of_a_mistake_once_it_is_found(walked):
    game = walked(1)
    move = game.go("0707")
    found = next(it for it in game.players_journal(first=move.move) if it.kind == "found")
    assert found.text == f"The party has gone astray, and finds that it is at {move.hex}."


def test_the_players_journal_never_reaches_a_place_that_was_not_there(begin, small_map):
    world = small_map(*["." * 5] * 5, more='[[places]]\nname = "Keep"\nhex = "0302"')
    game = begin(world, "0303", ask="lost", hazards="lost")
    game.go("N")
    move = game.roll(1)
    told = [(it.kind, it.hex) for it in game.players_journal() if it.kind in ("enter", "found")]
    assert told == [("found", move.hex)]


def test_the_players_journal_holds_nothing_of_the_game_masters(begin, cli, here):
    game = begin("valley", "0207")
    game.note("the guide is a spy")
    game.change(weather_on="day 9=blizzard", avoid="Owl Tower")
    game.go("Hollow Barrow"), game.wait("1h"), game.camp()

    def shared():
        out = cli("play", "log", "--players", "-o", "shared.md", "--json", "--game", game.path).out
        return (
            out + (here / "shared.md").read_text() + cli("play", "log", "--players", "--game", game.path).out
        )

    assert shared().count("Stay at 0208.") == 3
    assert [word for word in ("spy", "blizzard", "Owl Tower", "Hollow", "secret") if word in shared()] == []
    game.reveal("Hollow Barrow")
    assert shared().count("The party learns of Hollow Barrow.") == 3


def test_a_place_sighted_while_lost_gives_away_no_hex(begin, small_map):
    towers = "".join(f'[[places]]\nname = "Tower {it}"\nhex = "{it}"\n' for it in ("0408", "1008"))
    game = begin(small_map(*["." * 13] * 13, more=towers), "0709", ask="lost", hazards="lost")
    game.go("N"), game.roll(1)
    assert game.roll(1).sightings
    sighting = game.players_journal()[-1]
    assert (sighting.kind, sighting.hex, "(" in sighting.text) == ("sighting", "0708", False)


def test_the_game_masters_scene_has_both_positions(walked):
    game = walked(1)
    label = game.expedition.world.grid.label
    markers = {it.role: label(it.cell) for it in game_scene(game.view()).markers}
    assert markers == {"start": "0709", "party": game.status().hex, "believed": "0707"}
    assert [it.role for it in game_scene(game.view(players=True)).tracks] == ["route"]


def test_players_who_find_their_bearings_mend_their_map(walked):
    game = walked(1)
    game.go("0707")
    assert seen(game, players=True) == seen(game)
    assert game.view(players=True).hex == game.status().hex
