"""The registry of what can befall a party, and the moments of the march at which each can strike.

A hazard's module holds its keys in a ruleset, its table, its rule, its log entries and their wording.
In `on_leaving` and `on_reaching` a batch's clock may be some hours behind, on the same day.
"""

from collections import namedtuple

from hexcrawl.engine.environment import Environment
from hexcrawl.engine.hazards import encounters, fords, lost, supplies, thirst
from hexcrawl.engine.state import State
from hexcrawl.engine.tables import Tables

HAZARDS = (lost.HAZARD, fords.HAZARD, encounters.HAZARD, supplies.HAZARD, thirst.HAZARD)


def each_hour(tables: Tables, state: State) -> int:
    """See to what is due in this hour, on the march or not, and return the next hour that has anything."""
    next_check = encounters.keep_watch(tables, state)
    return min(next_check, supplies.keep_mealtime(tables, state), thirst.drink(tables, state))


def on_leaving(tables: Tables, state: State, meant: int) -> int:
    """Return the move that the party really makes from the middle of a hex."""
    return lost.move_made(tables, state, meant)


def at_ford(tables: Tables, environment: Environment, state: State) -> None:
    """See to a party that has just come to a ford."""
    fords.brave_the_flood(tables, environment, state)


def on_reaching(tables: Tables, state: State) -> None:
    """See to a party that has just reached the middle of a hex."""
    lost.doubt(tables, state)
    supplies.resupply(tables, state)
    thirst.refill(tables, state)


HazardTables = namedtuple("HazardTables", [it.section for it in HAZARDS])  # type: ignore[misc]
# The names that the orders can switch on. One that comes with the weather seldom needs naming, and is last.
OPTIONAL_HAZARDS = tuple(
    it.name for it in sorted(HAZARDS, key=lambda it: it.comes_with_weather) if it.optional
)
