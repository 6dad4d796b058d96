"""Phrases that the readers' and writers' warnings share."""

from collections.abc import Iterable

from hexcrawl.world.grid import Grid


def listed(items: Iterable[str], at_most: int = 5) -> str:
    """Return the first few different items, and how many more there are.

    >>> listed("abcab", at_most=2)
    'a, b and 1 more'
    """
    different = list(dict.fromkeys(items))
    more = len(different) - at_most
    return ", ".join(different[:at_most]) + (f" and {more:,} more" if more > 0 else "")


def layout_in_words(grid: Grid) -> str:
    """Return a grid's layout as a game master would describe it."""
    if grid.orientation == "flat":
        return f"flat tops and {grid.shifted} columns low"
    return f"pointy tops and {grid.shifted} rows to the right"
