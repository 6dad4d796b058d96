"""Say what a ruleset adds to the one that it extends, so that its author can see a slip."""

from collections.abc import Iterator

from hexcrawl.rules.ruleset import Ruleset
from hexcrawl.wording import in_a_list

_NAMED = ("terrain", "path", "weather", "paces", "modes", "trailblazing", "seasons", "climates")
_NOT_RULES = ("format", "name", "summary", "lineage", "source")


def describe_changes(rules: Ruleset, base: Ruleset) -> Iterator[str]:
    """Yield a line for what `rules` adds to `base`, one for what it changes and one for what it drops."""
    found: dict[str, list[str]] = {"Adds": [], "Changes": [], "Drops": []}
    for section in Ruleset.model_fields:
        ours, theirs = getattr(rules, section), getattr(base, section)
        if section in _NAMED:
            names = {
                "Adds": [name for name in ours if name not in theirs],
                "Changes": [name for name in ours if name in theirs and ours[name] != theirs[name]],
                "Drops": [name for name in theirs if name not in ours],
            }
            for verb, items in names.items():
                found[verb] += [f"{section} ({', '.join(items)})"] if items else []
        elif section not in _NOT_RULES and ours != theirs:
            found["Changes"].append(section)
    yield from (f"{verb} {in_a_list(items)}." for verb, items in found.items() if items)
    if not any(found.values()):
        yield "Changes nothing."
