"""The rolls made in a chase. Each can be rolled, or asked for its exact odds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from icepool import Die

BOTCH = -1

RollDie = Callable[[int], int]
"""Rolls one die with so many sides."""


class Throw(NamedTuple):
    """A check's result, and the dice as they are read out."""

    result: int
    words: str = ""


class ChaseCheck(Protocol):
    """A roll whose result is a whole number."""

    @property
    def odds(self) -> Die[int]:
        """Every result, with its exact chance."""

    def roll(self, die: RollDie) -> Throw:
        """Roll the check once."""


@dataclass(frozen=True)
class D20Check:
    """A d20 plus a bonus. The result is 1 if that meets the DC, and 0 if not."""

    name: str
    bonus: int
    dc: int

    def _passes(self, face: int) -> int:
        return int(face + self.bonus >= self.dc)

    @cached_property
    def odds(self) -> Die[int]:
        import icepool

        return icepool.d(20).map(self._passes)

    def roll(self, die: RollDie) -> Throw:
        face = die(20)
        total = f"{face}{self.bonus:+} = {face + self.bonus}" if self.bonus else face
        return Throw(self._passes(face), f"{self.name} {total} against DC {self.dc}")


@dataclass(frozen=True)
class PoolCheck:
    """A Scarterra pool. The result is the net successes, or BOTCH."""

    dice: int
    sides: int
    difficulty: int

    @staticmethod
    def _net(hits: int, ones: int) -> int:
        return BOTCH if ones and not hits else max(hits - ones, 0)

    @cached_property
    def odds(self) -> Die[int]:
        import icepool

        one = icepool.d(self.sides).map(
            lambda face: icepool.Vector((int(face >= self.difficulty), int(face == 1)))
        )
        return (self.dice @ one).map(self._net, star=True)

    def roll(self, die: RollDie) -> Throw:
        faces = sorted((die(self.sides) for _ in range(self.dice)), reverse=True)
        hits = sum(face >= self.difficulty for face in faces)
        return Throw(self._net(hits, faces.count(1)), " ".join(map(str, faces)))


@dataclass(frozen=True)
class EvenCheck:
    """Any whole number from 0 to `most`, each as likely."""

    most: int

    @cached_property
    def odds(self) -> Die[int]:
        import icepool

        return icepool.Die(range(self.most + 1))

    def roll(self, die: RollDie) -> Throw:
        return Throw(die(self.most + 1) - 1)
