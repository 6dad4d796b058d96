"""The tables of a ruleset that govern rolled weather. docs/ruleset-file.md describes each key."""

from typing import Annotated

from pydantic import Field

from hexcrawl.common.schema import Section, Text
from hexcrawl.common.values import (
    Clock,
    Count,
    SomeHours,
    Weight,
)


class SkyRules(Section):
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
