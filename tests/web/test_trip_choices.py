"""What the user has chosen on the page carries over to its answers and downloads."""

import pytest

import hexcrawl

TRIP = {"map": "kingdom", "start": "Aldermouth", "goal": "Vessary", "seed": 7, "runs": 2000}


def test_a_chosen_way_is_followed_whatever_its_number_or_else_said_to_be_lost(site):
    way = site.post("alternatives", TRIP).json()["routes"][2]["cells"]
    found = site.post("route", TRIP | {"alternative": 1, "way": way}).json()
    assert (found["cells"], found["alternative"], found["way_lost"]) == (way, 2, False)
    assert "--follow 2" in found["commands"]["route"]
    found = site.post("route", TRIP | {"alternative": 2, "way": [0, 1]}).json()
    assert (found["alternative"], found["way_lost"]) == (0, True)
    assert "--follow" not in found["commands"]["route"]


@pytest.mark.parametrize(
    ("deadline", "days", "moved"),
    [
        ("10d", 1, "11d"),
        ("36h", 1, "2d 12h"),
        ("two days", -1, "1d"),
        ("12h", -1, "12h"),
        ("Day 3 dusk", 1, "day 4 dusk"),
        ("day 1", -1, "day 1"),
    ],
)
def test_a_deadline_moves_by_a_day_in_its_own_manner(site, deadline, days, moved):
    assert site.post("deadline", TRIP | {"deadline": deadline}, days=days).json() == {"deadline": moved}


def test_a_picture_has_the_alternatives_and_the_reach_that_are_shown(site, monkeypatch):
    from hexcrawl.output.figures import handout, maps

    scenes = []

    def draw(scene, **options):
        scenes.append(scene)
        raise hexcrawl.InputError("drawn")

    monkeypatch.setattr(maps, "map_figure", draw)
    monkeypatch.setattr(handout, "handout_figure", draw)
    trip, shown = TRIP | {"runs": 10}, {"alternatives": True, "reach": True, "within": "3d"}
    site.post("picture.png", trip, **shown)
    site.post("handout.png", trip, players=True, **shown)
    site.post("picture.png", trip | {"goal": ""}, **shown)
    site.post("picture.png", trip)
    others = [sum(it.role == "alternative" for it in scene.tracks) for scene in scenes]
    assert others == [3, 3, 0, 0]
    assert [scene.bands and len(scene.bands.labels) for scene in scenes] == [3, 3, 3, None]
