"""The one value that carries a map, its rules, a party and its orders."""

import dataclasses
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, get_args

from hexcrawl.expedition.costs import Costs
from hexcrawl.expedition.orders import Orders
from hexcrawl.expedition.setup import Setup
from hexcrawl.files import StrPath
from hexcrawl.formats import load_map
from hexcrawl.names import match_name
from hexcrawl.rules import Party, Ruleset, as_party, as_ruleset
from hexcrawl.units import Unit
from hexcrawl.world import HexMap


@dataclass(frozen=True, eq=False, init=False)
class Expedition:
    """A party on a map, with its rules and orders. Every question about travel starts from one."""

    world: HexMap
    party: Party
    rules: Ruleset
    orders: Orders
    units: Unit
    setup: Setup = field(init=False, repr=False)
    _costs: dict[object, Costs] = field(init=False, repr=False)

    def __init__(
        self,
        world: HexMap | StrPath,
        *,
        party: Party | StrPath | None = None,
        rules: Ruleset | StrPath | None = None,
        orders: Orders | None = None,
        units: str | None = None,
    ) -> None:
        """Take the map, the party and the rules as values, or by their files or bundled names.

        Args:
            world: The map.
            party: By default, one traveller at the ruleset's usual speed.
            rules: By default, the ruleset that the map names.
            orders: By default, none.
            units: "mi" or "km", for text and pictures; by default, the map's.

        Raises:
            InputError: If the orders make no sense on this map or under these rules.
        """
        world = world if isinstance(world, HexMap) else load_map(world, rules=rules)
        rules, orders = as_ruleset(rules or world.rules), orders or Orders()
        party = as_party(party, rules)
        units = match_name(units or world.units, get_args(Unit), "unit")
        setup = Setup(world, rules, party, orders)
        vars(self).update(
            world=world, party=party, rules=rules, orders=orders, units=units, setup=setup, _costs={}
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed for want of an order, and any order that changes nothing."""
        return tuple(self.setup.notes)

    def with_orders(self, **changes: Any) -> "Expedition":
        """Return this expedition with some of its `Orders` changed."""
        return dataclasses.replace(self, orders=dataclasses.replace(self.orders, **changes))

    def costs(self, stops: Collection[int] = (), *, starts: Collection[int] = ()) -> Costs:
        """Return the tables for a trip that calls at some cells, and may begin at any of some more.

        A vessel can land at the stops, and an avoided area or terrain
        never closes a stop, unless that very hex was named.
        """
        setup = self.setup
        lands = any(mode.vessel or mode.way.must_land for mode in setup.modes)
        landings, launches = (frozenset(cells if lands else ()) for cells in (stops, starts))
        spared = (
            frozenset(cell for cell in (*stops, *starts) if cell in setup.avoided) - setup.avoided_by_name
        )
        if (costs := self._costs.get((landings, launches, spared))) is None:
            costs = Costs(setup, landings=landings, launches=launches, spared=spared)
            self._costs.clear()  # the tables of a large map are too big to hoard
            self._costs[landings, launches, spared] = costs
        return costs
