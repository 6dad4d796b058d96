import numpy as np
import pytest

from hexcrawl.output.figures import Scene
from hexcrawl.output.figures.maps import map_figure
from hexcrawl.output.figures.saving import figure_bytes
from hexcrawl.world import Barrier, Place, River, Road
from hexcrawl.world.players import players_map, players_text

SEEN = np.arange(48).reshape(6, 8) < 24
LAIR = Place("Dragon's Lair", 10, "cave", secret=True)


@pytest.fixture
def twins(plain_map):
    """Two maps that differ in every way, but only in what is secret or unseen."""
    known = Place("Home", 9, "town")
    bare = plain_map(places=(known,), roads=(Road((1, 9, 17)),), rivers=(River((4, 12, 20), "Wend"),))
    full = plain_map(
        terrain={25: ("water",), 26: ("ash",), 47: ()},
        weather={27: ("storm",)},
        path={28: ("game trail",)},
        places=(LAIR, known, Place("Faraway", 40, "city")),
        roads=(Road((1, 9, 17, 25, 33)), Road((30, 38), "paved road")),
        rivers=(River((4, 12, 20, 28, 36), "Wend"), River((39, 47), "Hidden Water")),
        barriers=(Barrier((22, 30), "cliff"),),
        like={"ash": "wasteland"},
        warnings=("Faraway is odd",),
    )
    return bare, full


def test_the_players_map_is_the_same_whatever_lies_unseen(twins):
    bare, full = (players_map(world, SEEN) for world in twins)
    assert full == bare
    assert (full.terrain.palette, full.like, full.warnings) == (((), ("plains",)), {}, ())


def test_a_road_that_leaves_sight_and_returns_is_two_stretches(plain_map):
    seen = np.ones((6, 8), dtype=bool)
    seen.flat[17] = False
    world = players_map(plain_map(roads=(Road((1, 9, 17, 25, 33)),)), seen)
    assert [road.cells for road in world.roads] == [(1, 9), (25, 33)]


@pytest.mark.parametrize("kind", ["svg", "pdf", "png"])
def test_the_players_file_is_the_same_whatever_is_secret_or_unseen(twins, kind):
    scenes = (Scene(players_map(world, SEEN), seen=SEEN, blank_unseen=True) for world in twins)
    bare, full = (figure_bytes(map_figure(scene), kind) for scene in scenes)
    assert bare == full


def test_the_game_master_sees_secrets_and_the_unseen_marked(twins, texts):
    written = texts(map_figure(Scene(twins[1], seen=SEEN)))
    assert {"Dragon's Lair", "secret place", "Faraway", "not yet seen"} <= set(written)


def test_a_secret_name_becomes_its_hex_and_leaves_longer_names_alone(plain_map):
    world = plain_map(places=(Place("Tower", 10, secret=True), Place("Black Tower", 3)))
    assert players_text("Black Tower to Tower (0302), Towering", world) == "Black Tower to 0302, Towering"
