"""The states of the weather's chains, by name."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from hexcrawl.campaign.snapshot import Spell
from hexcrawl.expedition.climate import weather_chain
from hexcrawl.expedition.costs import Costs
from hexcrawl.march.state import State
from hexcrawl.names import find_name, match_name
from hexcrawl.rules import Ruleset


class _Climate(NamedTuple):
    name: str
    place: int  # in `State.air`
    states: dict[int, tuple[str, int]]  # each one's weather and depth of snow


class Air:
    """Turns the numbers in `State.air` into a weather and a depth of snow, and back."""

    def __init__(self, costs: Costs) -> None:
        self._step = costs.tables.figures.sky_step
        self._climates = list(_climates(costs))

    def spells(self, s: State) -> dict[str, Spell]:
        """Return the weather of each climate that the party has met."""
        return {
            name: Spell(weather=weather, snow=snow, until=s.air_steps[place] * self._step)
            for name, place, states in self._climates
            if s.air_steps[place]
            for weather, snow in [states[s.air[place]]]
        }

    def restore(self, s: State, spells: Mapping[str, Spell]) -> None:
        """Take up each climate's weather or, after a change of season or rules, the nearest to it."""
        for name, place, states in self._climates:
            if spell := spells.get(name):
                unlike = {
                    it: (kind != spell.weather, abs(snow - spell.snow)) for it, (kind, snow) in states.items()
                }
                s.air[place] = min(unlike, key=unlike.__getitem__)
                s.air_steps[place] = max(spell.until // self._step, 1)


def _climates(costs: Costs) -> Iterator[_Climate]:
    rules, season, first = costs.setup.rules, costs.setup.outlook.season, 0
    # The chains' states are numbered one chain after another, in the order of these skies.
    for kind in costs.sky_kinds:
        if kind.expected and season:
            states = _states(rules, kind.expected, season)
            yield _Climate(
                kind.expected, list(rules.climates).index(kind.expected), dict(enumerate(states, first))
            )
            first += len(states)


def _states(rules: Ruleset, climate: str, season: str) -> list[tuple[str, int]]:
    """Return the weather and the depth of snow in each state of a chain."""
    chain, cover = (
        weather_chain(rules, climate, season),
        match_name(rules.sky.snowcover, rules.weather, "weather"),
    )
    names = [next((name for name in stack if name != cover), cover) for stack in chain.stacks]
    thaw = rules.climates[climate][find_name(season, rules.climates[climate]) or season].thaw
    depths = [0] * len(names)
    for state, name in enumerate(names):
        # States are numbered as they are first reached, so an earlier one leads to each.
        before = depths[int(np.flatnonzero(chain.moves[:, state])[0])] if state else 0
        depths[state] = min(max(before + (rules.weather[name].snow or -thaw), 0), rules.sky.deepest_snow)
    return list(zip(names, depths, strict=True))
