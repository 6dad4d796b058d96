"""The numbers printed on a map's hexes: reading them, and writing them as the source does."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from hexcrawl.common.errors import InputError
from hexcrawl.common.names import quoted

_SEPARATED = re.compile(r"\(?(-?\d{1,5}) ?[.,] ?(-?\d{1,5})\)?")
_COMPACT = re.compile(r"(-?\d{1,2})(-?\d\d)|(\d{2,3})(\d{3})")
_LETTERED = re.compile(r"([A-Za-z]{1,3})[ -]?(\d{1,5})")


class Hex(NamedTuple):
    """A hex by its printed column and row. It may lie off the map."""

    column: int
    row: int


def looks_like_hex(text: str) -> bool:
    """Tell whether text is a hex number in any of the forms that `parse_hex` reads."""
    return any(form.fullmatch(text.strip()) for form in (_SEPARATED, _COMPACT, _LETTERED))


@lru_cache(maxsize=4096)  # a long game names the same hexes thousands of times
def parse_hex(text: str) -> Hex:
    """Return the hex that a label names, column first.

    >>> {parse_hex(label) for label in ["0407", "407", "04.07", "4,7", "D7"]}
    {Hex(column=4, row=7)}
    """
    label = text.strip()
    if match := _SEPARATED.fullmatch(label) or _COMPACT.fullmatch(label):
        return Hex(*(int(number) for number in match.groups() if number is not None))
    if match := _LETTERED.fullmatch(label):
        letters = reversed(match[1].upper())
        return Hex(sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters)), int(match[2]))
    raise InputError(f'expected a hex number such as "0407", "04.07" or "4,7", not {quoted(text)}')


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column > 0 else ""


@dataclass(frozen=True)
class LabelStyle:
    """How hex numbers are printed.

    Attributes:
        doubled: The number that counts half hexes, so that a column runs A2, A4 and the next B1, B3.
        shifted_parity: The remainder by 2 of the lanes whose doubled numbers are even. A grid sets it.
        row_first: Whether 0407 is row 4 and column 7, as on some drawn maps.
    """

    separator: str = ""
    digits: int = 2
    lettered: bool = False
    doubled: Literal["", "row", "column"] = ""
    shifted_parity: int = 0
    row_first: bool = False

    @classmethod
    def from_example(cls, example: str) -> Self:
        """Return the style of a label such as "0101", "01.01", "1,1" or "A1"."""
        if match := re.fullmatch(r"[A-Za-z](\d{1,5})", example):
            return cls(digits=len(match[1]), lettered=True)
        if match := re.fullmatch(r"(\d{1,5})([.,])\d{1,5}", example):
            return cls(match[2], len(match[1]))
        if re.fullmatch(r"\d{4}|\d{6}", example):
            return cls(digits=len(example) // 2)
        raise InputError(f'expected an example such as "0101", "01.01", "1,1" or "A1", not {quoted(example)}')

    def fitted(self, first: Hex, last: Hex) -> "LabelStyle":
        """Return this style, or a dotted one if it cannot print every hex from `first` to `last`."""
        if self.doubled:  # the other lanes start or end half a hex further out
            first, last = self._twice(first, less=1), self._twice(last, less=0)
        digits = max(2, *(len(str(abs(number))) for number in (*first, *last)))
        first, last = self.in_order(first), self.in_order(last)
        if self.lettered:
            fits = first.column >= 1 and first.row >= 0 and last.column < 26**3
        else:
            fits = bool(self.separator) or (min(first) >= 0 and digits <= self.digits)
        return self if fits else replace(self, separator=".", digits=digits, lettered=False)

    def in_order(self, hex_: Hex) -> Hex:
        """Swap a hex's numbers if the row is printed first. Doing so again swaps them back."""
        return Hex(hex_.row, hex_.column) if self.row_first else hex_

    def _twice(self, hex_: Hex, less: int) -> Hex:
        column, row = hex_
        return Hex(column, 2 * row - less) if self.doubled == "row" else Hex(2 * column - less, row)

    def printed(self, hex_: Hex) -> Hex:
        """Return the two numbers in a hex's label, which are its own unless one is doubled."""
        if not self.doubled:
            return hex_
        lane = hex_.column if self.doubled == "row" else hex_.row
        return self._twice(hex_, less=(lane + self.shifted_parity) % 2)

    def halved(self, printed: Hex) -> Hex:
        """Undo `printed`. Numbers that fall between two hexes give one of them."""
        column, row = printed
        if self.doubled == "row":
            return Hex(column, (row + 1) // 2)
        return Hex((column + 1) // 2, row) if self.doubled else printed

    def parse(self, label: str) -> Hex:
        """Return the hex that a typed label names."""
        printed = self.in_order(parse_hex(label))
        if self.printed(self.halved(printed)) != printed:
            raise InputError(
                f"there is no hex {label.strip()}, as the map uses every other {self.doubled} number"
            )
        return self.halved(printed)

    def stored(self, label: str) -> Hex:
        """Return the hex that a game's label names, though the map may since have been numbered anew."""
        return self.halved(self.in_order(parse_hex(label)))

    def format(self, hex_: Hex) -> str:
        """Return a hex's printed label."""
        hex_ = self.in_order(self.printed(hex_))
        column, row = (f"{'-' if number < 0 else ''}{abs(number):0{self.digits}}" for number in hex_)
        return _letters(hex_.column) + row if self.lettered else column + self.separator + row

    @property
    def example(self) -> str:
        """The text from which `from_example` gives this style back."""
        return replace(self, doubled="").format(Hex(1, 1))
