"""One chase, with the dice rolled."""

import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import count, repeat
from typing import Any

from hexcrawl.tactics.chase import MAX_ROUNDS, TICKS_PER_FOOT, WITHIN_REACH, Chase, set_up, ticks
from hexcrawl.tactics.checks import ChaseCheck, Throw
from hexcrawl.tactics.figures import Figures
from hexcrawl.tactics.odds import chase_odds
from hexcrawl.tactics.racers import Mover, Racer, RoundMove, check_range


@dataclass(frozen=True)
class ChaseRound:
    """One round of a rolled chase.

    Attributes:
        pursuer: What the pursuer does, with the dice: "runs (9 7 2: 2 successes)".
        quarry: The same for the quarry, or None if it stands.
        gap_feet: The gap as the round ends; 0 if the quarry is caught.
    """

    round: int
    pursuer: str
    pursuer_feet: float
    quarry: str | None
    quarry_feet: float
    gap_feet: float


@dataclass(frozen=True)
class RolledChase:
    """A chase from its start until the quarry is caught or the rounds run out."""

    chase: Chase
    seed: int
    rounds: tuple[ChaseRound, ...]
    used_dice: bool

    @property
    def caught(self) -> bool:
        """Whether the last round ends with the quarry caught."""
        return self.rounds[-1].gap_feet == 0

    def to_dict(self) -> dict[str, Any]:
        """Return the chase as plain data."""
        return {"seed": self.seed, "caught": self.caught, "rounds": [asdict(one) for one in self.rounds]}


def roll_chase(
    gap: str,
    pursuer: Racer,
    quarry: Racer | None = None,
    *,
    seed: int,
    rounds: int | None = None,
    figures: Figures | None = None,
) -> RolledChase:
    """Roll one chase. The same seed gives the same dice, and each side has dice of its own.

    The other arguments and the errors are those of `chase_odds`.
    """
    chase = set_up(gap, pursuer, quarry, figures)
    if rounds is None:
        rounds = len(chase_odds(gap, pursuer, quarry, figures=figures).caught_by_round)
    numbers = range(1, check_range("rounds", rounds, 1, MAX_ROUNDS) + 1)
    dice = _Dice(f"{seed} pursuer"), _Dice(f"{seed} quarry")
    pursuit = _moves(chase.pursuer, dice[0])
    flight = _moves(chase.quarry, dice[1]) if chase.quarry else repeat(RoundMove(0.0, ""))
    left, played = ticks(chase.gap_feet), []
    for number, behind, ahead in zip(numbers, pursuit, flight, strict=False):
        left += ticks(ahead.feet) - ticks(behind.feet)
        feet = left / TICKS_PER_FOOT if left > WITHIN_REACH else 0.0
        played.append(ChaseRound(number, behind.words, behind.feet, ahead.words or None, ahead.feet, feet))
        if not feet:
            break
    return RolledChase(chase, seed, tuple(played), used_dice=any(side.used for side in dice))


class _Dice:
    """One side's dice."""

    def __init__(self, key: str) -> None:
        # Of the generator's methods, only random() is promised to repeat in later versions of Python.
        self._chance = random.Random(key).random
        self.used = False

    def throw(self, check: ChaseCheck) -> Throw:
        self.used = True
        return check.roll(lambda sides: int(self._chance() * sides) + 1)


def _moves(mover: Mover, dice: _Dice) -> Iterator[RoundMove]:
    hampered = False
    for number in count(1):
        move = mover.move(number, hampered, dice.throw)
        hampered = move.hampered
        yield move
