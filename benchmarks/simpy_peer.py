"""The standard rules as anyone would first write them in SimPy: a process that yields each hour.

It takes only the route's hexes from hexcrawl, and has its own figures, dice and clock, so equal
means are a check on both. It covers a party that leaves at the day's start and rests or pushes.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import simpy

from hexcrawl import Route

TERRAIN = {"desert": 0.1, "badlands": 0.2, "forest": 0.2, "wasteland": 0.3, "hills": 0.5}
TERRAIN |= {"mountains": 1.0, "jungle": 1.0, "marsh": 1.0, "plains": 0.0, "tundra": 0.0, "water": 0.0}
PATH = {"uncharted": 0.5, "game trail": 0.3, "basic road": 0.1, "maintained road": 0.0, "paved road": -0.1}
WEATHER = {"light rain": 0.1, "heavy rain": 0.3, "storm": 0.5, "light fog": 0.2, "heavy fog": 0.5}
WEATHER |= {
    "light snow": 0.2,
    "heavy snow": 0.5,
    "snowcover": 1.0,
    "blizzard": 2.0,
    "calm": 0.0,
    "windy": 0.0,
}
# Speed, standard duration, maximum, effort an hour
PACES = {
    "guarded": (0.25, 4, 24, 1),
    "leisurely": (0.5, 8, 32, 1),
    "brisk": (1, 4, 16, 1),
    "hurried": (2, 2, 8, 2),
}
DAY_START = 8


@dataclass
class Stretch:
    """Half a hex, or a ford."""

    hours: float
    terrain: float = 0.0
    path: float = 0.0
    weather: float = 0.0
    ford: bool = False


def stretches(route: Route, mph: float) -> list[Stretch]:
    """Return a route as a list of half hexes and fords."""
    world, found = route.expedition.world, []
    for step in route.steps:
        for half in (step.leaving, step.entering):
            cell = world.grid.parse(half.hex)
            path = next(PATH[name] for term in half.terms if (name := term.rpartition(" ")[0]) in PATH)
            terrain = sum(TERRAIN[name] for name in world.terrain.at(cell))
            weather = sum(WEATHER[name] for name in world.weather.at(cell))
            found.append(Stretch(world.hex_miles / 2 / mph, terrain, path, weather))
        if step.ford_hours:
            found.insert(-1, Stretch(step.ford_hours, ford=True))
    return found


@dataclass
class Party:
    """Bonuses and orders."""

    geography: int
    survival: int
    fortitude: int
    pace: str = "brisk"
    pushes: bool = False
    limit: int = 8


def points_off(total: int, dc: int, again_every: int) -> float:
    """Return what a trailblazing total takes off."""
    return 0.1 * (1 + (total - dc) // again_every) if total >= dc else 0.0


class Journey:
    """One party on its way. SimPy's clock reads hours since the first midnight."""

    def __init__(self, env: simpy.Environment, way: list[Stretch], party: Party, dice: random.Random) -> None:
        self.env, self.way, self.party, self.dice = env, way, party, dice
        self.index, self.share_left = 0, 1.0
        self.geography = points_off(dice.randint(1, 20) + party.geography, 10, 10)
        self.survival, self.pace, self.fatigued = 0.0, party.pace, False

    @property
    def arrived(self) -> bool:
        """Whether the journey is over."""
        return self.index == len(self.way)

    def travel(self) -> Iterator[simpy.Event]:
        """March and camp until the way is done."""
        while True:
            began = self.env.now
            yield from self.march_a_day()
            if self.arrived:
                return
            yield self.env.timeout(max((began // 24 + 1) * 24 + DAY_START - self.env.now, 8))

    def march_a_day(self) -> Iterator[simpy.Event]:
        """March until it is time to camp, or the party arrives."""
        party, tired = self.party, self.fatigued
        self.survival = points_off(self.dice.randint(1, 20) + party.survival, 15, 5)
        self.pace = "brisk" if tired and party.pace == "hurried" else party.pace
        _, standard, maximum, hourly_effort = PACES[self.pace]
        stint = spell = effort = 0
        while effort < (min(party.limit, 8) if tired else party.limit) and spell < maximum:
            must_rest = stint >= standard and (tired or not party.pushes)
            past_stint, past_day = stint + 1 - standard, effort + hourly_effort - 8
            if not must_rest and max(past_stint, past_day) > 0:
                missed_by = 10 + max(past_stint, past_day) - self.dice.randint(1, 20) - party.fortitude
                if missed_by > 0 and past_day > 0:
                    self.fatigued = missed_by >= 5
                    return
                must_rest = missed_by > 0
            if must_rest:
                stint = 0
                yield self.env.timeout(1)
                continue
            stint, spell, effort = stint + 1, spell + 1, effort + hourly_effort
            yield self.env.timeout(self.march_an_hour())
            if self.arrived:
                return
        self.fatigued = False

    def march_an_hour(self) -> float:
        """Move on for an hour, or until the party arrives. Return the time taken."""
        time_left = 1.0
        while self.index < len(self.way):
            hours = self.hours_for(self.way[self.index])
            if self.share_left * hours > time_left + 1e-9:
                self.share_left -= time_left / hours
                return 1
            time_left -= self.share_left * hours
            self.index, self.share_left = self.index + 1, 1.0
        return 1 - time_left

    def hours_for(self, stretch: Stretch) -> float:
        """Return the time for a whole stretch, as things now stand."""
        if stretch.ford:
            return stretch.hours
        survival = 0.0 if self.pace == "hurried" else self.survival
        path = max(stretch.path - survival, 0) if stretch.path > 0 else stretch.path
        dark = 0.0 if 6 <= self.env.now % 24 < 20 else 0.5
        added = max(stretch.terrain - self.geography, 0) + path + max(stretch.weather - survival, 0) + dark
        return stretch.hours * (1 + added) / PACES[self.pace][0] / (0.75 if self.fatigued else 1)


def elapsed_hours(way: list[Stretch], party: Party, runs: int, seed: int) -> list[float]:
    """Return the elapsed hours of some journeys."""
    dice, hours = random.Random(seed), []
    for _ in range(runs):
        env = simpy.Environment(initial_time=DAY_START)
        env.process(Journey(env, way, party, dice).travel())
        env.run()
        hours.append(env.now - DAY_START)
    return hours
