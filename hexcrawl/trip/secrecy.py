"""An expedition as the players may know it."""

import copy
from dataclasses import replace

from hexcrawl.common.names import name_key
from hexcrawl.trip.costs import Costs, costs_of
from hexcrawl.trip.expedition import Expedition
from hexcrawl.trip.orders import listed
from hexcrawl.world.players import builds_view, only, players_view


def without_secret_orders(expedition: Expedition) -> Expedition:
    """Return the expedition with no order to avoid a secret; itself if it has none."""
    spots = expedition.avoided.spots
    hidden = {it.order for it in spots if it.secret}
    if not hidden:
        return expedition
    if any(it.secret and it.by_number for it in spots):  # a gap in a patch of hexes would point at it too
        hidden |= {it.order for it in spots if it.by_number}
    return expedition.with_orders(avoid=[it for it in listed(expedition.orders.avoid) if it not in hidden])


def _without_secret_tables(expedition: Expedition) -> Expedition:
    """Drop each order that has an encounter table serve in a secret region."""
    secrets = [name_key(it.name) for it in expedition.world.regions if it.secret]
    orders = listed(expedition.orders.encounter_table)
    kept = [
        it
        for it in orders
        if not any(name.removeprefix("the") in name_key(it.replace(",", " ")) for name in secrets)
    ]
    return expedition if kept == orders else expedition.with_orders(encounter_table=kept)


@builds_view(Expedition)
def _expedition_view(expedition: Expedition) -> Expedition:
    # The orders are read again on the players' map, which refuses any that still names a secret.
    world = players_view(expedition.world)
    known = _without_secret_tables(without_secret_orders(expedition))
    orders = replace(known.orders, closed=(), left=())  # they learn of a closure only by seeing it
    return only(known, "party rules units season_changes", world=world, orders=orders)


def players_costs(costs: Costs) -> Costs:
    """Return costs with the players' names and the true numbers, which make the very same journey."""
    view = copy.copy(costs_of(players_view(costs.expedition)))
    view.tables, view.sides, view.footholds = costs.tables, costs.sides, costs.footholds
    return view
