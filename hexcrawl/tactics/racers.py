"""Who takes part in a chase, and what is asked of each game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from hexcrawl.common.errors import InputError
from hexcrawl.tactics.checks import ChaseCheck, Throw
from hexcrawl.tactics.figures import Figures
from hexcrawl.tactics.measures import LengthUnit

Thrower = Callable[[ChaseCheck], Throw]


class RoundMove(NamedTuple):
    """What one racer does in one round.

    Attributes:
        words: What happens, to follow the racer's name: "runs".
        hampered: Whether the racer starts the next round fatigued or fallen.
    """

    feet: float
    words: str
    hampered: bool = False


@dataclass(frozen=True, kw_only=True)
class Mover:
    """A racer with the game's figures filled in.

    The rules of a round are written once, in `move`. A rolled chase hands it real dice, and the
    exact odds try it with every result that they could give.

    Attributes:
        move: Plays a round, given its number from 1, whether the racer is hampered, and the dice.
        summary: The racer in a few words.
        unit: What the game measures in.
        round_name: What the game calls one step of the chase.
        steady: Whether `move` ignores the round's number.
        on_catching: What a pursuer does on reaching the quarry.
    """

    move: Callable[[int, bool, Thrower], RoundMove]
    summary: str
    round_seconds: float
    unit: LengthUnit = "ft"
    round_name: str = "round"
    steady: bool = False
    on_catching: str = ""


class Racer(ABC):
    """A pursuer or a fleeing quarry, under one game's rules."""

    system: ClassVar[str]

    @abstractmethod
    def mover(self, figures: Figures) -> Mover:
        """Return how this racer moves, or raise an InputError if the game has no such racer."""


def check_range(what: str, value: int, lowest: int, highest: int) -> int:
    """Return a whole number that lies within its limits."""
    if not isinstance(value, int) or not lowest <= value <= highest:
        raise InputError(f"{what} must be a whole number from {lowest} to {highest:,}, not {value}")
    return value
