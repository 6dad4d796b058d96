"""The states of the weather's chains, by name."""

from collections.abc import Mapping
from typing import NamedTuple

from hexcrawl.campaign.snapshot import SavedSpell
from hexcrawl.engine.state import State
from hexcrawl.trip.costs import Costs


class _Climate(NamedTuple):
    name: str
    place: int  # in `State.air`
    states: dict[int, tuple[str, int]]  # each one's weather and depth of snow


class Air:
    """Turns the numbers in `State.air` into a weather and a depth of snow, and back."""

    def __init__(self, costs: Costs) -> None:
        self._step = costs.tables.parameters.sky_step
        order = list(costs.expedition.rules.climates)
        self._climates = [_Climate(name, order.index(name), it) for name, it in costs.forecast.states.items()]

    def spells(self, state: State) -> dict[str, SavedSpell]:
        """Return the weather of each climate that the party has met."""
        return {
            name: SavedSpell(weather=weather, snow=snow, until=state.air_steps[place] * self._step)
            for name, place, states in self._climates
            if state.air_steps[place]
            for weather, snow in [states[state.air[place]]]
        }

    def restore(self, state: State, spells: Mapping[str, SavedSpell]) -> None:
        """Take up each climate's weather or, after a change of season or rules, the nearest to it."""
        for name, place, states in self._climates:
            if spell := spells.get(name):
                unlike = {
                    it: (kind != spell.weather, abs(snow - spell.snow)) for it, (kind, snow) in states.items()
                }
                state.air[place] = min(unlike, key=unlike.__getitem__)
                state.air_steps[place] = max(spell.until // self._step, 1)
