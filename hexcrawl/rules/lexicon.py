"""The names that a map may use."""

from collections.abc import Mapping
from dataclasses import dataclass

from hexcrawl.rules.loading import STANDARD, load_ruleset
from hexcrawl.rules.ruleset import likenesses


@dataclass(frozen=True)
class Lexicon:
    """Every name that some rulesets know, by layer.

    Attributes:
        like: For each name that is not a standard one, the standard name that it is like. A terrain
            that does not say is like water or impassable if its rules make it so.
    """

    terrain: tuple[str, ...]
    path: tuple[str, ...]
    weather: tuple[str, ...]
    climate: tuple[str, ...]
    like: Mapping[str, str]


def load_lexicon(*references: str) -> Lexicon:
    """Return the standard names, and those of some more rulesets as `locate_ruleset` gives them."""
    rulesets = [load_ruleset(reference) for reference in dict.fromkeys([STANDARD, *references])]
    standard = {*rulesets[0].terrain, *rulesets[0].path, *rulesets[0].weather}
    like = {
        name: model
        for rules in rulesets
        for entries in (rules.terrain, rules.path, rules.weather)
        for name in entries.keys() - standard
        for model in reversed(likenesses(entries, name))
        if model in standard
    }
    implied = {
        name: "water" if terrain.water else "impassable"
        for rules in rulesets
        for name, terrain in rules.terrain.items()
        if name not in standard and (terrain.water or not terrain.cost.speed)
    }
    return Lexicon(
        terrain=tuple(dict.fromkeys(name for rules in rulesets for name in rules.terrain)),
        path=tuple(dict.fromkeys(name for rules in rulesets for name in rules.path)),
        weather=tuple(dict.fromkeys(name for rules in rulesets for name in rules.weather)),
        climate=tuple(dict.fromkeys(name for rules in rulesets for name in rules.climates)),
        like=implied | like,
    )
