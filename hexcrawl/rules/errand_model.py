"""The keys of a ruleset for what a game's party does where it stands."""

from hexcrawl.common.schema import Section
from hexcrawl.common.values import Count, Delay
from hexcrawl.engine.hazards.hazard import CheckRules


class ErrandRules(Section):
    """How much of the day's march an errand takes."""

    time: Delay


class ExploreRules(CheckRules):
    """The search of a hex, and the check that finds its secret places."""

    time: Delay
    dc: Count
