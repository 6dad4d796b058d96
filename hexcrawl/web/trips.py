"""A trip as the page asks for it, and the route and the command line that it stands for."""

import functools
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field

from hexcrawl.common.errors import InputError, located
from hexcrawl.common.limits import MAX_ALTERNATIVES
from hexcrawl.common.schema import Section, Text
from hexcrawl.common.wording import option_words
from hexcrawl.output.text.commands import file_word, order_words, place_word, shell_line
from hexcrawl.results.batch import DEFAULT_RUNS
from hexcrawl.results.route import Route
from hexcrawl.results.route_finder import plan_route
from hexcrawl.rules import Party, Ruleset
from hexcrawl.rules.party import parse_party
from hexcrawl.rules.party_writer import party_text
from hexcrawl.trip import Expedition, Orders
from hexcrawl.web.shelf import Shelf

MAX_PAGE_RUNS = 1_000_000
PARTY_FILE = "party.toml"

_REMEMBERED = 3


def _without_files(orders: Orders) -> Orders:
    if orders.encounters is not None:
        raise InputError("the page cannot open an encounter table; put it in a ruleset, and give --rules")
    return orders


class Company(Section):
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


class Errand(Company):
    """A company with somewhere to go."""

    start: Text = ""
    goal: Text = ""
    via: tuple[Text, ...] = ()
    any_order: bool = False
    alternative: Annotated[int, Field(ge=0, le=MAX_ALTERNATIVES)] = 0


class Trip(Errand):
    """An errand, with the dice to roll along it."""

    seed: int = 0
    runs: Annotated[int, Field(ge=1, le=MAX_PAGE_RUNS)] = DEFAULT_RUNS
    deadline: Text | None = None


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

    def route(self, errand: Errand) -> Route:
        """Return the best route, or the alternative to it that was chosen."""
        return self._routes(errand.model_dump_json(include=set(Errand.model_fields)))

    def plan(self, errand: Errand, *, alternatives: int) -> Route:
        """Return the best route, with up to some number of alternatives."""
        options: dict[str, Any] = {
            "via": errand.via,
            "any_order": errand.any_order,
            "alternatives": alternatives,
        }
        return plan_route(self.expedition(errand), errand.start, errand.goal, **options)

    def _expedition(self, asked: str) -> Expedition:
        company = Company.model_validate_json(asked)
        world = self.shelf.map(company.map).world
        rules = self.shelf.ruleset(world, company.rules)
        party = _party(company.party, rules)
        return Expedition(world, party=party, rules=rules, orders=company.orders, units=company.units)

    def _route(self, asked: str) -> Route:
        errand = Errand.model_validate_json(asked)
        return self.plan(errand, alternatives=errand.alternative).alternative(errand.alternative)

    def command(self, name: str, errand: Errand, **more: object) -> str:
        """Return the command line for an errand. Options in `more` that are None are left out."""
        opened = self.shelf.map(errand.map)
        options = {
            "party": PARTY_FILE if errand.party else None,
            "rules": self.shelf.rules_to_name(opened.world, errand.rules),
            "units": errand.units,
            "follow": errand.alternative or None,
        }
        return shell_line(
            [
                *(name, file_word(opened.words[0]), place_word(errand.start), place_word(errand.goal)),
                *option_words({"via": errand.via}),
                *["--any-order"] * errand.any_order,
                *opened.words[1:],
                *order_words(errand.orders),
                *option_words(options | more),
            ]
        )
