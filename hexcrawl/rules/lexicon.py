"""The names that a map may use."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Lexicon:
    """Every name that some rulesets know, by layer.

    Attributes:
        like: For each name that is not a standard one, the standard name that it is like.
    """

    terrain: tuple[str, ...]
    path: tuple[str, ...]
    weather: tuple[str, ...]
    climate: tuple[str, ...]
    like: Mapping[str, str] = field(default_factory=dict)
