"""The odds of a chase as a chart."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hexcrawl.common.wording import percent
from hexcrawl.output.figures.lettering import Face, wrapped, write
from hexcrawl.output.figures.page import Page
from hexcrawl.output.figures.scene import ThemeName
from hexcrawl.output.figures.style import Style
from hexcrawl.tactics import ChaseOdds
from hexcrawl.tactics.measures import format_seconds
from hexcrawl.tactics.narration import describe_sides, verdict

_WIDTH, _HEIGHT, _MARGIN = 660, 420, 24
_MOST_DOTS, _MOST_FIGURES = 40, 14
# The last few catches would squeeze all the others into a corner.
_SHOWN_SHARE = 0.99


def draw_chase(odds: ChaseOdds, *, ax: Axes, theme: ThemeName = "colour") -> Axes:
    """Draw the chance of a catch in each round as bars, and by each round as a line."""
    style, name = Style.of(theme), odds.chase.pursuer.round_name
    shown = odds.round_reaching(_SHOWN_SHARE * odds.caught) if odds.caught > 0.001 else None
    so_far = odds.caught_by_round[:shown]
    numbers = np.arange(1, len(so_far) + 1)
    ax.bar(numbers, odds.caught_in_round[:shown], color=style["bars"], label=f"caught in this {name}")
    marker = "o" if len(so_far) <= _MOST_DOTS else ""
    ax.plot(
        numbers,
        so_far,
        color=style["curve"],
        marker=marker,
        markersize=4,
        clip_on=False,
        label=f"caught by the end of this {name}",
    )
    if len(so_far) <= _MOST_FIGURES:
        for number, chance in enumerate(so_far, 1):
            if chance:
                write(ax, number, chance + 0.03, percent(chance), Face(7.5), style["curve"], ha="right")

    length = format_seconds(odds.chase.pursuer.round_seconds)
    ax.set(xlim=(0.4, len(so_far) + 0.6), ylim=(0, 1), facecolor="none", axisbelow=True)
    ax.set_xlabel(f"{name.capitalize()}s of {length}", color=style["muted"], fontsize=9)
    ax.xaxis.set_major_locator(
        MaxNLocator(_MOST_FIGURES + 1, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
    )
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(axis="y", color=style["rule"], linewidth=0.6)
    ax.tick_params(colors=style["ink"], labelsize=8, length=0, pad=5)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(style["ink"])
    ax.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1.05),
        borderaxespad=0,
        ncols=2,
        reverse=True,
        frameon=False,
        fontsize=8,
    )
    return ax


def chase_figure(odds: ChaseOdds, *, theme: ThemeName = "colour") -> Figure:
    """Return the chart on a page, under the answer and who is running."""
    page = Page.blank(_WIDTH, _HEIGHT, Style.of(theme))
    width, face = _WIDTH - 2 * _MARGIN, Face(8)
    y = page.heading(
        _MARGIN,
        _MARGIN,
        width,
        f"Closing a gap of {odds.chase.length(odds.chase.gap_feet)}",
        verdict(odds),
        18,
    )
    for side in describe_sides(odds.chase):
        for line in wrapped(side, face, width, 2):
            y += face.size * 1.45
            write(page.ax, _MARGIN, y, line, face, page.style["muted"])
    top = y + 44
    draw_chase(
        odds, ax=page.put(None, _MARGIN + 30, top, width - 30, _HEIGHT - top - 2 * _MARGIN), theme=theme
    )
    return page.figure
