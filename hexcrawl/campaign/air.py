"""The states of the weather's chains, by name."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexcrawl.campaign.snapshot import Spell
from hexcrawl.expedition.costs import Costs
from hexcrawl.march.state import State
from hexcrawl.names import match_name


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
    first = 0
    # The chains' states are numbered one chain after another, in the order of these skies.
    for kind in costs.sky_kinds:
        if kind.expected:
            states = _states(costs, kind.expected, first)
            yield _Climate(kind.expected, list(costs.setup.rules.climates).index(kind.expected), states)
            first += len(states)


def _states(costs: Costs, climate: str, first: int) -> dict[int, tuple[str, int]]:
    """Return the weather and the depth of snow in each state of a chain, by walking it from bare ground."""
    rules, t = costs.setup.rules, costs.tables
    cover, seasons = match_name(rules.sky.snowcover, rules.weather, "weather"), rules.climates[climate]
    thaw = seasons[match_name(costs.setup.outlook.season or "", seasons, "season")].thaw

    def after(depth: int, state: int) -> tuple[str, int]:
        name = next((it for it in costs.sky_kinds[t.spell_sky[state]].stack if it != cover), cover)
        return name, min(max(depth + (rules.weather[name].snow or -thaw), 0), rules.sky.deepest_snow)

    states, waiting = {first: after(0, first)}, [first]
    for state in waiting:
        for spell in t.next_spells[state]:
            if spell.state not in states:
                states[spell.state] = after(states[state][1], spell.state)
                waiting.append(spell.state)
            if spell.up_to == math.inf:  # the rest of the row is padding
                break
    return states
