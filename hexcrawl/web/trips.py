"""A trip as the page asks for it, and the route and the command line that it stands for."""

import functools
from typing import Annotated, Any, Literal

import tomlkit
from pydantic import AfterValidator, ConfigDict, Field

from hexcrawl.errors import InputError, located
from hexcrawl.expedition import Expedition, Orders
from hexcrawl.journey.batch import DEFAULT_RUNS
from hexcrawl.journey.route import Route, plan_route
from hexcrawl.limits import MAX_ALTERNATIVES
from hexcrawl.report.commands import order_words, shell_line
from hexcrawl.rules import Party, Ruleset
from hexcrawl.rules.party import parse_party
from hexcrawl.schema import FORMAT, Table, Text
from hexcrawl.web.shelf import Shelf

MAX_PAGE_RUNS = 1_000_000
PARTY_FILE = "party.toml"

_REMEMBERED = 3


def _without_files(orders: Orders) -> Orders:
    if orders.encounters is not None:
        raise InputError("the page cannot open an encounter table; put it in a ruleset, and give --rules")
    return orders


class Company(Table):
    """Who travels, where and how.

    Attributes:
        party: The tables of a party file, without its format.
    """

    model_config = ConfigDict(extra="forbid")

    map: Text
    rules: Text | None = None
    party: dict[str, Any] | None = None
    orders: Annotated[Orders, AfterValidator(_without_files)] = Field(default_factory=Orders)
    units: Literal["mi", "km"] | None = None


class Way(Company):
    """A company with somewhere to go."""

    start: Text = ""
    goal: Text = ""
    via: tuple[Text, ...] = ()
    any_order: bool = False
    alternative: Annotated[int, Field(ge=0, le=MAX_ALTERNATIVES)] = 0


class Trip(Way):
    """A way, with the dice to roll along it."""

    seed: int = 0
    runs: Annotated[int, Field(ge=1, le=MAX_PAGE_RUNS)] = DEFAULT_RUNS
    deadline: Text | None = None


def party_text(tables: dict[str, Any]) -> str:
    """Return the party file that has some tables."""
    try:
        return tomlkit.dumps({"format": FORMAT, **tables})
    except (TypeError, ValueError):
        raise InputError("a party holds only names, numbers and lists of members") from None


def party_tables(party: Party) -> dict[str, Any]:
    """Return the tables of the file that gives a party."""

    def filled(table: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in table.items() if value not in (None, {})}

    members = [
        filled({"name": it.name, "speed": it.speed, **it.bonuses, "speed_under": it.speed_under})
        for it in party.members
    ]
    return filled(vars(party) | {"members": members})


def _party(tables: dict[str, Any] | None, rules: Ruleset) -> Party:
    with located("the party"):
        return parse_party(party_text(tables), Party().name, rules=rules) if tables else Party()


class Trips:
    """Plans trips on a shelf's maps. It remembers the last few, as a click asks about each many times."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self._expeditions = functools.lru_cache(_REMEMBERED)(self._expedition)
        self._routes = functools.lru_cache(_REMEMBERED)(self._route)

    def expedition(self, company: Company) -> Expedition:
        """Return a company's expedition."""
        return self._expeditions(company.model_dump_json(include=set(Company.model_fields)))

    def route(self, way: Way) -> Route:
        """Return the best route, or the alternative to it that was chosen."""
        return self._routes(way.model_dump_json(include=set(Way.model_fields)))

    def plan(self, way: Way, *, alternatives: int) -> Route:
        """Return the best route, with up to some number of alternatives."""
        options: dict[str, Any] = {"via": way.via, "any_order": way.any_order, "alternatives": alternatives}
        return plan_route(self.expedition(way), way.start, way.goal, **options)

    def _expedition(self, asked: str) -> Expedition:
        company = Company.model_validate_json(asked)
        world = self.shelf.map(company.map).world
        rules, _ = self.shelf.ruleset(world, company.rules)
        party = _party(company.party, rules)
        return Expedition(world, party=party, rules=rules, orders=company.orders, units=company.units)

    def _route(self, asked: str) -> Route:
        way = Way.model_validate_json(asked)
        return self.plan(way, alternatives=way.alternative).alternative(way.alternative)

    def command(self, name: str, way: Way, **more: object) -> str:
        """Return the command line for a way. Options in `more` that are None are left out."""
        opened = self.shelf.map(way.map)
        _, rules = self.shelf.ruleset(opened.world, way.rules)
        options = {
            "party": PARTY_FILE if way.party else None,
            "rules": None if rules == opened.world.rules else rules,
            "units": way.units,
            "follow": way.alternative or None,
        }
        flags = [(f"--{key}", str(value)) for key, value in (options | more).items() if value is not None]
        return shell_line(
            [
                *(name, opened.words[0], way.start, way.goal),
                *(word for stop in way.via for word in ("--via", stop)),
                *["--any-order"] * way.any_order,
                *opened.words[1:],
                *order_words(way.orders),
                *(word for flag in flags for word in flag),
            ]
        )
