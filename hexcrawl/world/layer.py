"""One layer of a map: a palette of name stacks, and an array of indexes into it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexcrawl.common.errors import InputError

Stack = tuple[str, ...]
"""Sorted names that hold together in one hex, such as ("forest", "hills"). Empty means nothing."""

_MAX_STACKS = 2**16


def stack_name(stack: Stack) -> str:
    """Return a stack as files and JSON spell it: "forest + hills"."""
    return " + ".join(stack)


@dataclass(frozen=True, eq=False)
class Layer:
    """A stack of names for every cell.

    Attributes:
        codes: Read-only indexes into `palette`, indexed [row, column].
    """

    palette: tuple[Stack, ...]
    codes: NDArray[np.uint16]

    def __post_init__(self) -> None:
        self.codes.flags.writeable = False

    @classmethod
    def of(cls, stacks: Sequence[Stack], codes: ArrayLike) -> Self:
        """Return the layer whose `codes` index `stacks`. Repeated stacks are merged."""
        merged: dict[Stack, int] = {}
        renumbered = [merged.setdefault(stack, len(merged)) for stack in stacks]
        if len(merged) > _MAX_STACKS:
            raise InputError(f"the map has more than {_MAX_STACKS:,} different kinds of hex")
        return cls(tuple(merged), np.array(renumbered, dtype=np.uint16)[np.asarray(codes)])

    @classmethod
    def uniform(cls, shape: tuple[int, int], stack: Stack) -> Self:
        """Return a layer with one stack everywhere."""
        return cls((stack,), np.zeros(shape, dtype=np.uint16))

    def painted(self, changes: Mapping[int, Stack]) -> "Layer":
        """Return a copy in which some cells hold other stacks."""
        return self.filled([(stack, cell) for cell, stack in changes.items()])

    def filled(self, areas: Sequence[tuple[Stack, int | NDArray[np.int64]]]) -> "Layer":
        """Return a copy in which each of some stacks fills its cells."""
        if not areas:
            return self
        codes = self.codes.astype(np.int32).ravel()
        for code, (_, cells) in enumerate(areas, len(self.palette)):
            codes[cells] = code
        return Layer.of([*self.palette, *(stack for stack, _ in areas)], codes.reshape(self.codes.shape))

    def at(self, cell: int) -> Stack:
        """Return one cell's stack."""
        return self.palette[int(self.codes.flat[cell])]

    def has(self, *names: str) -> NDArray[np.bool_]:
        """Return where the stack holds any of the names, indexed [row, column]."""
        return np.array([any(name in stack for name in names) for stack in self.palette])[self.codes]

    def counts(self) -> dict[Stack, int]:
        """Return how many cells hold each stack in use, commonest first, without the empty one."""
        tally = np.bincount(self.codes.ravel(), minlength=len(self.palette)).tolist()
        used = {stack: count for stack, count in zip(self.palette, tally, strict=True) if stack and count}
        return dict(Counter(dict(sorted(used.items()))).most_common())

    def differs_from(self, other: "Layer") -> NDArray[np.bool_]:
        """Return where a layer of the same shape holds another stack, indexed [row, column]."""
        theirs = {stack: code for code, stack in enumerate(other.palette)}
        translated = np.array([theirs.get(stack, -1) for stack in self.palette])[self.codes]
        return np.asarray(translated != other.codes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layer):
            return NotImplemented
        return self.codes.shape == other.codes.shape and not self.differs_from(other).any()
