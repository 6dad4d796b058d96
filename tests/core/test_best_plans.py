"""The search for the best plan."""

import itertools
import shlex

import pytest
from worlds import KINGDOM, drawn

from hexcrawl import Expedition, Orders, best_plans, plan_route, simulate, start_game

STILTBY = shlex.split('kingdom Aldermouth Stiltby --rules 5e --season summer --mode "foot, boat" --seed 1')
MAPS = [
    ". . F F . . h . .\n. F F . . h h . .\n. . . . F . . . .",
    ". h h M . . F\n. . h . F F .\n. F . . . F .",
]


def test_a_fast_pace_on_its_own_route_beats_a_forced_march(cli):
    found = cli("compare", *STILTBY, "--deadline", "day 2", "--json").json
    (best,) = (it for it in found["plans"] if it["name"] == found["recommended"])
    assert (best["changes"], best["on_time"], best["mishaps"]["fatigued"]) == ({"pace": "fast"}, 1, 0)
    assert best["hexes"] != found["plans"][0]["hexes"]
    assert "fast pace" in best["orders"]


def test_each_plans_command_gives_its_odds(cli):
    trip = ["kingdom", "Aldermouth", "Vessary", "--hazards", "lost", "--season", "autumn"]
    dice = ["--deadline", "day 8", "--runs", "2000", "--seed", "5", "--json"]
    plans = cli("compare", *trip, *dice).json["plans"]
    assert len(plans) > 1
    for plan in plans:
        again = cli("simulate", *plan["arguments"], *dice).json
        assert (again["on_time"], again["elapsed_hours"]) == (plan["on_time"], plan["elapsed_hours"])


def test_a_hopeless_deadline_is_said_first_with_the_earliest_day(cli):
    said = cli("compare", "kingdom", "Aldermouth", "Vessary", "--deadline", "day 3", "--runs", "2000").out
    assert said.startswith(
        "No plan is likely to arrive by the end of day 3. The earliest likely arrival is on day "
    )


@pytest.mark.parametrize(("grid", "rules"), list(itertools.product(MAPS, ["standard", "5e"])))
def test_no_plan_of_a_brute_force_is_clearly_better(grid, rules):
    world, goal = drawn(grid), f"0{len(grid.splitlines()[0].split())}03"
    expedition = Expedition(world, rules=rules, orders=Orders(climate="none"))
    route = plan_route(expedition, "0101", goal)
    deadline = f"day {route.arrival.day - 1}"

    def chance(pace, hours, hour):
        orders = {"pace": pace, "hours_per_day": hours, "day_start": hour}
        own = plan_route(expedition.with_orders(**orders), "0101", goal)
        return simulate(own, runs=4000, seed=3, deadline=deadline).on_time

    paces = [it for it in expedition.paces if not expedition.rules.paces[it].mounted]
    brute = max(itertools.starmap(chance, itertools.product(paces, range(8, 15), ["06:00", "08:00"])))
    best = best_plans(route, deadline=deadline, runs=4000, seed=3)
    assert brute > 0.05
    assert best.batches[best.recommended].on_time >= brute - 0.04


def test_the_plans_shown_really_differ():
    route = plan_route(Expedition(KINGDOM, orders=Orders(season="summer")), "Aldermouth", "Vessary")
    best = best_plans(route, deadline="day 7", runs=4000, seed=1)
    chosen = [best.batches[name] for name, plan in best.plans.items() if plan.best_for]
    assert len(chosen) > 1
    for one, other in itertools.combinations(chosen, 2):
        medians = [it.route.journey.departure + it.elapsed_hours.p50 for it in (one, other)]
        assert abs(medians[0] - medians[1]) > 0.5 or abs(one.mean_fatigue - other.mean_fatigue) > 0.02


def test_a_game_is_given_a_plan_each_morning_that_it_can_follow(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = start_game("game.json", "kingdom", "Aldermouth", rules="5e", orders=Orders(climate="none"), seed=4)
    assert "Plan " not in cli("play", "camp").out
    game.change(goal="Stiltby", deadline="day 3")
    said = cli("play", "status").out
    assert "Best plan: fast." in said
    (command,) = (line for line in said.splitlines() if "hexcrawl play set" in line)
    assert cli(*shlex.split(command)[1:]).code == 0
    assert "Plan " not in cli("play", "go", "S").out
    game.refresh()
    assert game.prospect().batch.on_time == 1


def test_the_verdict_agrees_with_the_table_beside_it():
    route = plan_route(Expedition("valley"), "Thornby", "Stonewatch")
    for hours in range(12, 60, 6):
        best = best_plans(route, deadline=f"{hours}h", runs=100, seed=hours)
        assert best.recommended in best.equally_good or not best.can_be_on_time
        assert all(it.best_for for it in list(best.plans.values())[1:])
