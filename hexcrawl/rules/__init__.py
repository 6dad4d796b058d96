"""Rulesets and parties, as data."""

from hexcrawl.rules.lexicon import Lexicon, load_lexicon
from hexcrawl.rules.loading import (
    STANDARD,
    as_ruleset,
    bundled_rulesets,
    load_ruleset,
    locate_ruleset,
    ruleset_text,
)
from hexcrawl.rules.party import Member, Party, as_party, load_party
from hexcrawl.rules.ruleset import Ruleset

__all__ = [
    "STANDARD",
    "Lexicon",
    "Member",
    "Party",
    "Ruleset",
    "as_party",
    "as_ruleset",
    "bundled_rulesets",
    "load_lexicon",
    "load_party",
    "load_ruleset",
    "locate_ruleset",
    "ruleset_text",
]
