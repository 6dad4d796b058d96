"""The one value that carries a map, its rules, a party and its orders."""

import dataclasses
from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from hexcrawl.expedition.costs import Costs
from hexcrawl.expedition.orders import Orders
from hexcrawl.expedition.setup import Setup
from hexcrawl.rules import Party, Ruleset, load_ruleset
from hexcrawl.units import Unit
from hexcrawl.world import HexMap


@dataclass(frozen=True, eq=False)
class Expedition:
    """A party on a map, with its rules and orders. Every question about travel starts from one.

    Attributes:
        party: By default, one traveller at the ruleset's usual speed.
        rules: By default, the ruleset that the map names.
        units: "mi" or "km", for text and pictures; by default, the map's.

    Raises:
        InputError: If the orders make no sense on this map or under these rules.
    """

    world: HexMap
    _: KW_ONLY
    party: Party = field(default_factory=Party)
    rules: Ruleset | None = None
    orders: Orders = field(default_factory=Orders)
    units: Unit | None = None
    setup: Setup = field(init=False, repr=False)
    _costs: dict[object, Costs] = field(init=False, repr=False, default_factory=dict)

    def __post_init__(self) -> None:
        rules = self.rules or load_ruleset(self.world.rules)
        object.__setattr__(self, "setup", Setup(self.world, rules, self.party, self.orders))

    @property
    def unit(self) -> Unit:
        """The unit in which to show distances."""
        return self.units or self.world.unit

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed for want of an order, and any order that changes nothing."""
        return tuple(self.setup.notes)

    def with_orders(self, **changes: Any) -> "Expedition":
        """Return this expedition with some of its `Orders` changed."""
        return dataclasses.replace(
            self, rules=self.setup.rules, orders=dataclasses.replace(self.orders, **changes)
        )

    def costs(self, stops: Collection[int] = ()) -> Costs:
        """Return the tables for a trip that calls at some cells.

        A party with nothing but vessels can land at its stops, and an avoided area or terrain
        never closes a stop, unless that very hex was named.
        """
        setup = self.setup
        landings = frozenset(stops if all(mode.vessel for mode in setup.modes) else ())
        spared = frozenset(cell for cell in stops if cell in setup.avoided) - setup.avoided_by_name
        if (costs := self._costs.get((landings, spared))) is None:
            costs = Costs(setup, landings=landings, spared=spared)
            self._costs.clear()  # the tables of a large map are too big to hoard
            self._costs[landings, spared] = costs
        return costs
