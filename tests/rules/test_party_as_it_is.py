"""Traits, members' own speeds, water, buying and foraging, and a canoe."""

import pytest
from worlds import drawn, map_text, route_on

from hexcrawl import InputError, Member, NoRouteError, Party, load_ruleset, simulate, start_game, travel
from hexcrawl.rules.party import parse_party, party_text

ROW = 'orientation = "pointy"'


def along(row, party=None, more="", top="", **options):
    world = drawn(" ".join(row), more, f"{top}\n{ROW}")
    return route_on(world, "0101", f"{len(row):02}01", party=party, **options)


def with_traits(*traits):
    return Party([Member("Plain"), Member("Special", traits=traits)])


def place(name, at, kind="village"):
    return f'[[places]]\nname = "{name}"\nhex = "{at}"\nkind = "{kind}"\n'


def test_a_ranger_ignores_forest_and_is_never_lost_there():
    assert along("FFFF", with_traits("ranger")).march_hours == pytest.approx(along("....").march_hours)
    assert along("hhhh", with_traits("ranger")).march_hours == pytest.approx(along("hhhh").march_hours)
    woods = drawn("\n".join([" ".join("F" * 7)] * 5))
    lost = [
        simulate(route_on(woods, "0103", "0703", party=it, hazards=["lost"]), runs=40, seed=1).mishaps["lost"]
        for it in (with_traits(), with_traits("ranger"))
    ]
    assert lost[0] > 0.5
    assert lost[1] == 0


def test_a_member_can_choose_the_terrain_of_a_trait():
    party = with_traits("ranger (hills, mountains), slowed")
    assert party.members[1].traits == ("ranger (hills, mountains)", "slowed")
    assert along("hMhM", party).march_hours == pytest.approx(2 * along("....").march_hours)
    with pytest.raises(InputError, match='"ranger"'):
        along("..", with_traits("rangr"))


def test_a_slowed_member_holds_the_pace_down():
    route = along("....", with_traits("slowed"), rules="5e", pace="fast")
    assert route.march_hours == along("....", rules="5e", pace="slow").march_hours
    assert "A member's trait holds the party to the slow pace." in route.expedition.notes


def test_the_slowest_of_the_members_own_speeds_counts():
    def flier(*speeds):
        return Party([Member(f"Member {n}", mode_speeds=it) for n, it in enumerate(speeds)])

    usual = along("....", mode="flight").march_hours
    party = flier({"flight": "30 ft", "swim": "2 mph"}, {"flight": "90 ft", "swim": "3 mph"})
    assert along("....", party, mode="flight").march_hours == pytest.approx(2 * usual)
    assert "swim" in {step.mode for step in along("..~..", party, mode="foot, swim").steps}
    with pytest.raises(InputError, match="Member 1 cannot go by swim"):
        along("..~..", flier({"swim": "30 ft"}, {}), mode="foot, swim")


def test_a_canoe_is_carried_between_waters_at_half_speed():
    route = along("~~...~~", mode="canoe")
    assert [step.mode for step in route.steps] == ["canoe"] * 2 + ["carried canoe"] * 2 + ["canoe"] * 2
    assert route.steps[2].hours == pytest.approx(2 * along("..").march_hours)
    with pytest.raises(NoRouteError):
        along("~~...~~", mode="foot, boat")


def test_a_canoe_is_not_found_on_a_wild_shore():
    steps = along("....~~..", more=place("Yard", "0201"), mode="foot, canoe").steps
    assert "foot" not in [step.mode for step in steps[1:5]]
    assert steps[-1].mode == "foot"


def test_a_house_mode_of_the_same_name_keeps_its_meaning(tmp_path):
    own = '[modes]\ncanoe = { travels = "water", speed = "3 mph" }\nswims = "10 ft"'
    (tmp_path / "house.toml").write_text(f'format = 1\nextends = "standard"\n{own}', encoding="utf-8")
    for rules in (tmp_path / "house.toml", "bx"):
        assert load_ruleset(rules).modes["canoe"].carried is None


def desert(length, water, more=""):
    text = map_text(" ".join("d" * length), more, ROW).replace('F = "forest"', 'd = "desert"')
    return text, Party([Member("One"), Member("Two")], water=water)


def across(text, party, length):
    from hexcrawl.formats import read_map

    return route_on(read_map(text.encode(), "dry.toml"), "0101", f"{length:02}01", party=party)


def test_water_runs_out_in_the_desert_and_a_settlement_fills_the_skins():
    events = across(*desert(12, 8), 12).journey.events
    assert [it.details["water"] for it in events if it.kind == "drink"] == [4, 0]
    assert any("fatigued from thirst" in it.text for it in events)
    kinds = [it.kind for it in across(*desert(12, 8, place("Well", "0701")), 12).journey.events]
    assert "refill" in kinds
    assert "thirst" not in kinds
    assert "drink" not in [it.kind for it in along("." * 12, Party(water=0)).journey.events]


def test_a_batch_tells_of_thirst_only_if_water_is_counted():
    route = across(*desert(12, 8), 12)
    batch = simulate(route, runs=6, seed=2)
    thirsts = [sum(it.kind == "thirst" for it in travel(route, seed=2, run=n).events) for n in range(6)]
    assert batch.columns["days_thirsty"].tolist() == thirsts
    assert batch.mishaps["thirsty"] > 0
    assert "days_thirsty" not in simulate(along(".."), runs=2).columns


def test_a_game_counts_water_and_forages_for_a_day(tmp_path):
    text, party = desert(3, 8)
    (tmp_path / "map.toml").write_text(text, encoding="utf-8")
    party = Party(party.members, water=8, rations=10)
    game = start_game(tmp_path / "game.json", tmp_path / "map.toml", "0101", party=party, seed=1)
    assert [it.kind for it in game.forage("1d").events].count("forage") == 2
    game.camp()
    assert game.status().water == 4
    game.change(water=1)
    game.camp()
    assert (game.status().water, game.status().days_dry) == (0, 1)


def test_a_party_buys_up_to_a_chosen_amount():
    def bought(**orders):
        route = along("." * 12, Party(rations=3), more=place("Mill", "0901"), **orders)
        return [it.details["rations"] for it in route.journey.events if it.kind == "resupply"]

    assert (bought(), bought(restock=9), bought(restock=0)) == ([3], [9], [])
    with pytest.raises(InputError, match="counts its food"):
        along("..", restock=4)


def test_a_party_can_forage_through_a_stay():
    party = Party([Member(bonuses={"survival": 20})], rations=2)
    routes = [along("FFF", party, via=["0201:5d"], forage=it) for it in (False, True)]
    assert [simulate(it, runs=5, seed=1).mishaps["hungry"] for it in routes] == [1, 0]


def test_a_party_file_keeps_all_of_it():
    member = Member("Ash", traits=["ranger (marsh)"], mode_speeds={"swim": "30 ft"})
    party = Party([member], name="Reeds", water=6)
    assert parse_party(party_text(party), "") == party
