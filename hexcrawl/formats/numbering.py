"""Give a grid the numbers that another tool prints on it."""

from dataclasses import replace

from hexcrawl.world.grid import Grid, Hex, LabelStyle


def renumbered(grid: Grid, first: Hex, labels: LabelStyle) -> Grid:
    """Return the same picture under other numbers. Counting from 1 in place of 0 swaps even and odd."""
    lane = 0 if grid.orientation == "flat" else 1
    swapped = (first[lane] - grid.first[lane]) % 2 == 1
    return replace(
        grid, first=first, labels=labels, shifted="even" if (grid.shifted == "even") != swapped else "odd"
    )


def label_style(separator: str, digits: int) -> LabelStyle:
    """Return the nearest that we can print to a tool's way of numbering hexes."""
    if not separator:
        return LabelStyle("", max(digits, 2))
    return LabelStyle("," if "," in separator else ".", digits)
