"""What a party can see from where it stands, and the places that the game master reveals to it."""

import dataclasses
from contextlib import suppress

from hexcrawl.campaign.party_state import cell_of
from hexcrawl.campaign.record import Record
from hexcrawl.common.errors import InputError, Keyword
from hexcrawl.common.names import plain, quoted, suggestion
from hexcrawl.engine.environment import is_dark
from hexcrawl.engine.state import ENTERING, State
from hexcrawl.trip.costs import Costs
from hexcrawl.world import HexMap
from hexcrawl.world.grid import OFF_MAP


class Lookout:
    """Works out lines of sight from the ruleset's figures for terrain and weather."""

    def __init__(self, costs: Costs) -> None:
        self._costs, self._world = costs, costs.expedition.world
        expedition, rules = costs.expedition, costs.expedition.rules
        stacks = [
            [rules.terrain[expedition.priced(name, rules.terrain, "terrain")] for name in stack]
            for stack in self._world.terrain.palette
        ]
        # On wooded hills the trees spoil the view, and the hills still hide what is behind them.
        self._sight = [min((it.sight for it in stack), default=0) for stack in stacks]
        self._height = [max((it.height for it in stack), default=0) for stack in stacks]
        self._from_the_air = max(it.sight for it in rules.terrain.values())

    def vantage(self, state: State) -> tuple[int, int, bool]:
        """Return the cell that the party looks out from, how many hexes it can see, and whether it flies."""
        costs, flying = self._costs, self._costs.expedition.modes[state.mode].rules.travels == "air"
        # A new hex gives its view only once the party reaches the middle.
        if is_dark(costs.tables, state.clock) or state.part == ENTERING:
            return state.here, 0, flying
        weathers = (
            costs.expedition.rules.weather[name].sight for name in costs.weather_at(state.here, state.sky)
        )
        clear = self._from_the_air if flying else self._sight[self._world.terrain.codes.flat[state.here]]
        return state.here, min([clear, *(it for it in weathers if it is not None)]), flying

    def in_sight(self, cell: int, hexes: int, flying: bool) -> list[int]:
        """Return the cells that can be seen from a vantage."""
        world = self._world
        near = (it for it in world.grid.within(cell, hexes).tolist() if world.terrain.at(it))
        return [it for it in near if flying or not self._hidden(cell, it)]

    def _hidden(self, eye: int, target: int) -> bool:
        """Tell whether a hex on the way is above the party, and no lower than what it looks at."""
        grid = self._world.grid
        line = grid.line(grid.hex(eye), grid.hex(target), self._world.exists)
        between = (self._height_of(cell) for cell in map(grid.cell, line[1:-1]) if cell != OFF_MAP)
        return any(it > self._height_of(eye) and it >= self._height_of(target) for it in between)

    def _height_of(self, cell: int) -> int:
        return self._height[int(self._world.terrain.codes.flat[cell])]


def with_revealed(world: HexMap, record: Record) -> HexMap:
    """Return a map on which the places that a game has revealed are secret no more."""
    known = {
        (name, move.revealed_at and cell_of(world, move.revealed_at))
        for move in record.moves
        for name in move.revealed
    }
    places = (
        dataclasses.replace(it, secret=False) if known & {(it.name, None), (it.name, it.cell)} else it
        for it in world.places
    )
    return dataclasses.replace(world, places=tuple(places))


def means_a_place(world: HexMap, where: str) -> bool:
    """Tell whether some words are a place's name. Any that could be a hex of the map are only that hex."""
    if not world.places_named(plain(where)):
        return False
    with suppress(InputError):
        world.parse(plain(where))
        return plain(where)[0].isalpha() and not world.grid.labels.lettered  # "B2" among numbered hexes
    return True


def named_places(world: HexMap, name: str, at: str | None) -> tuple[tuple[str, ...], int, bool]:
    """Return the names meant, their cell, and whether another hex has a place with the same name."""
    named = world.places_named(plain(name))
    if not named:
        hint = suggestion(name, (place.name for place in world.places))
        raise InputError(f"{world.name} has no place {quoted(name)}{hint}")
    cells = list(dict.fromkeys(place.cell for place in named))
    labels = ", ".join(map(world.grid.label, cells[:8]))
    if not at and len(cells) > 1:
        raise InputError(
            f"{quoted(name)} is in {len(cells)} hexes ({labels}); say which with ", Keyword("at")
        )
    cell = world.parse(at) if at else cells[0]
    if cell not in cells:
        raise InputError(f"{quoted(name)} is not in {world.grid.label(cell)}, but in {labels}")
    return tuple(dict.fromkeys(it.name for it in named if it.cell == cell)), cell, len(cells) > 1
