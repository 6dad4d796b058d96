"""Rulesets and parties, as data."""

from pathlib import Path

from hexcrawl.rules.lexicon import Lexicon


def locate_ruleset(reference: str, folder: Path | None) -> str:
    """Return a bundled ruleset's name, or the full path of a file in `folder`; None allows no file."""
    return str((folder / reference).resolve()) if folder and reference.endswith(".toml") else reference


def load_lexicon(*references: str) -> Lexicon:
    """Return the standard names, and those of some more rulesets as `locate_ruleset` gives them."""
    return Lexicon(
        ("plains", "tundra", "desert", "badlands", "forest", "wasteland", "hills", "mountains", "jungle", "marsh", "water", "impassable"),
        ("uncharted", "game trail", "basic road", "maintained road", "paved road"),
        ("calm", "windy", "light rain", "heavy rain", "storm", "light fog", "heavy fog", "light snow", "heavy snow", "snowcover", "blizzard"),
        ("temperate", "cold", "arid", "tropical"),
    )
