"""The tables of a ruleset that govern the wilderness. docs/ruleset-file.md describes each key."""

from typing import Annotated, Literal

from pydantic import Field

from hexcrawl.common.schema import FormatNumber, Name, Section, Text, one_of
from hexcrawl.common.values import (
    Clock,
    Count,
    DiceValue,
    Factor,
    Figure,
    Hours,
    Mph,
    Names,
    RiverChance,
    SomeHours,
    Weight,
)

# Where an encounter can happen, besides a terrain.
SETTINGS = ("land", "road", "river", "air")

OneRoller = Annotated[Literal["best", "worst"], one_of("roller", "best", "worst")]


class Sky(Section):
    """How rolled weather moves on, and how snow comes to lie."""

    step: SomeHours
    climate: Text
    season: Text
    snowcover: Text
    snow_lies_at: Annotated[Count, Field(ge=1)]
    deepest_snow: Annotated[Count, Field(le=60)]


class Season(Section):
    """A season's daylight."""

    dawn: Clock
    dusk: Clock


class Mix(Section):
    """The long-run weather of one climate in one season."""

    weights: Annotated[dict[Text, Weight], Field(max_length=30)]
    thaw: Count = 60


class Check(Section):
    """A roll of the wilderness."""

    name: Name
    dice: DiceValue
    bonus: Names = ()
    who: OneRoller = "best"


class Lost(Check):
    """The daily check against a terrain's `lost_dc`."""

    most_hexes: Annotated[Count, Field(ge=1)]
    costs: Hours


class Fords(Check):
    """The test at a flooded ford, and again in each hex that the river carries the party to."""

    dc: Figure
    most_hexes: Count
    costs: Hours
    current: Annotated[Mph, Field(gt=0)]


class Supplies(Check):
    """Meals and hunger, and the foraging check against a terrain's `forage_dc`."""

    meal: Clock
    fasting_days: Count
    another_ration_every: Annotated[Count, Field(ge=1)]
    settlements: Names


class Encounter(Section):
    """One line of an encounter table."""

    name: Name
    weight: Weight = 1
    costs: Hours = 1.0
    where: Names = ("land",)
    when: Annotated[Literal["any", "day", "night"], one_of("time", "any", "day", "night")] = "any"
    meets: Annotated[Literal["front", "rear", "any"], one_of("end", "front", "rear", "any")] = "front"


EncounterTable = Annotated[tuple[Encounter, ...], Field(max_length=1000)]


class Encounters(Section):
    """How often the party meets something, and what."""

    every: SomeHours
    night: Factor
    river: RiverChance | None = None
    table: EncounterTable


class EncounterFile(Section):
    """A table that takes the place of the ruleset's."""

    format: FormatNumber
    encounters: EncounterTable
