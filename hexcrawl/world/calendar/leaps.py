"""The years in which a leap day or a leap month comes round."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from hexcrawl.common.errors import InputError

_LONGEST_CYCLE = 100_000


class Interval(NamedTuple):
    """The years that leave the same remainder as `offset` when divided by `every`."""

    every: int
    offset: int = 0
    leaps: bool = True


@dataclass(frozen=True)
class LeapRule:
    """Some of the years. The first interval that holds a year decides, and a year in none does not leap.

    >>> [year in GREGORIAN_LEAPS for year in (1900, 2000, 2023, 2024)]
    [False, True, False, True]
    """

    intervals: tuple[Interval, ...]

    def __post_init__(self) -> None:
        if any(it.every < 1 for it in self.intervals):
            raise InputError("leap years must be at least 1 year apart")
        if self._cycle > _LONGEST_CYCLE:
            raise InputError(f"leap years must repeat their pattern within {_LONGEST_CYCLE:,} years")

    def __contains__(self, year: int) -> bool:
        return next((it.leaps for it in self.intervals if (year - it.offset) % it.every == 0), False)

    def count_before(self, year: int) -> int:
        """Return how many there are from year 0 up to a year; for a year below 0, minus those from it."""
        cycles, rest = divmod(year, self._cycle)
        return cycles * self._counts[-1] + self._counts[rest]

    def other_years(self) -> "LeapRule":
        """Return the years that this rule leaves out."""
        return LeapRule((*(it._replace(leaps=not it.leaps) for it in self.intervals), Interval(1)))

    def latest(self, year: int) -> int:
        """Return the last of them up to a year, or that year if there are none."""
        return next((it for it in range(year, year - self._cycle, -1) if it in self), year)

    @cached_property
    def _cycle(self) -> int:
        return math.lcm(*(it.every for it in self.intervals))

    @cached_property
    def _counts(self) -> list[int]:
        return list(accumulate((year in self for year in range(self._cycle)), initial=0))


EVERY_YEAR = LeapRule((Interval(1),))
GREGORIAN_LEAPS = LeapRule((Interval(400), Interval(100, leaps=False), Interval(4)))
