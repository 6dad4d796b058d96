"""A one-page handout: the map, the itinerary and the odds."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from hexcrawl.output.figures import pens
from hexcrawl.output.figures.charts import draw_odds
from hexcrawl.output.figures.lettering import Face, shortened, width_of, wrapped, write
from hexcrawl.output.figures.maps import paint_scene
from hexcrawl.output.figures.page import SCALE_WIDTH, Legend, Page, draw_scale
from hexcrawl.output.figures.scene import Arrivals, Scene, ThemeName
from hexcrawl.output.figures.style import Style
from hexcrawl.output.text.table import Table

Rows = Sequence[Sequence[str]]

# Sizes in points, on A4.
_WIDTH, _HEIGHT, _MARGIN = 595.276, 841.89, 34.0
_INNER = _WIDTH - 2 * _MARGIN
_LEGEND_AT_MOST, _CHART_HEIGHT, _ROW_HEIGHT, _GUTTER, _PADDING = 78.0, 112.0, 10.5, 14.0, 8.0
_CELL, _HEADER, _NOTE = Face(7.2), Face(7.2, bold=True), Face(6.8)
_MOST_ROWS, _TWO_COLUMNS_FROM, _MOST_NOTE_LINES = 20, 9, 6


def handout_figure(
    scene: Scene,
    *,
    itinerary: Table,
    arrivals: Arrivals,
    deadline_hours: float | None,
    notes: Sequence[str],
    theme: ThemeName = "colour",
    crop: bool = True,
) -> Figure:
    """Return an A4 page under the scene's title and subtitle. The map takes the room that the rest leaves.

    Args:
        itinerary: A long one is set in two columns, or loses its middle.
        arrivals: The odds to chart, with `deadline_hours` from departure.
        notes: Footnotes, of which six lines fit.
    """
    page = Page.blank(_WIDTH, _HEIGHT, Style.of(theme, scene.world))
    page.figure.set_facecolor(page.style["white"])  # tinted paper would cost a page of ink
    title = scene.title or scene.world.name
    top = page.heading(_MARGIN, _MARGIN, _INNER - SCALE_WIDTH, title, scene.subtitle, 18)
    top = max(top, _MARGIN + 30) + 12
    bottom = _draw_notes(page, notes, _HEIGHT - _MARGIN) - _CHART_HEIGHT - 26
    ax = page.put(None, _MARGIN + 38, bottom, _INNER - 76, _CHART_HEIGHT)
    draw_odds(arrivals, ax=ax, deadline_hours=deadline_hours, theme=theme)
    bottom -= 12
    if itinerary.rows:
        bottom = _draw_itinerary(page, itinerary.headers, itinerary.rows, bottom) - 6
    ax = page.put(None, _MARGIN, top, _INNER, bottom - _legend_room(scene) - 6 - top)
    sheet = paint_scene(scene, ax, theme=theme, crop=crop)
    draw_scale(page, sheet, scene.units or scene.world.units, _WIDTH - _MARGIN, top - 12)
    ax.set_anchor("N")
    legend_top = top + sheet.window.height * sheet.points + 6
    legends = (Legend.fitted(sheet.keys, _INNER, size) for size in np.arange(7, 1, -0.4).tolist())
    next(legend for legend in legends if legend.height <= bottom - legend_top).draw(
        page, sheet, _MARGIN, legend_top
    )
    return page.figure


def _legend_room(scene: Scene) -> float:
    """Guess the legend's height, which is known only once the map is drawn."""
    kinds = {place.kind for place in scene.world.places} | {road.kind for road in scene.world.roads}
    return min(
        2.0 * (len(scene.world.terrain.counts()) + len(kinds) + len(scene.tracks) + 8), _LEGEND_AT_MOST
    )


def _draw_notes(page: Page, notes: Sequence[str], bottom: float) -> float:
    lines = [line for note in notes for line in wrapped(note, _NOTE, _INNER, 2)][:_MOST_NOTE_LINES]
    for line in reversed(lines):
        write(page.ax, _MARGIN, bottom, line, _NOTE, page.style["muted"])
        bottom -= _NOTE.size * 1.35
    return bottom


def _elided(rows: Rows, most: int) -> Rows:
    if len(rows) <= most:
        return rows
    last = most // 3
    return [*rows[: most - last - 1], [f"… {len(rows) - most + 1:,} more rows …"], *rows[-last:]]


def _column_widths(headers: Sequence[str], rows: Rows) -> list[float]:
    whole = [row for row in rows if len(row) == len(headers)]
    return [
        max([width_of(header, _HEADER), *(width_of(row[column], _CELL) for row in whole)]) + _PADDING
        for column, header in enumerate(headers)
    ]


def _draw_itinerary(page: Page, headers: Sequence[str], rows: Rows, bottom: float) -> float:
    """Draw the table upwards from `bottom`, in two columns if it is long and narrow. Return its top."""
    half = (_INNER - _GUTTER) / 2
    doubled = _elided(rows, 2 * _MOST_ROWS)
    if len(rows) >= _TWO_COLUMNS_FROM and sum(_column_widths(headers, doubled)) <= half:
        middle = math.ceil(len(doubled) / 2)
        parts, width = [doubled[:middle], doubled[middle:]], half
    else:
        parts, width = [_elided(rows, _MOST_ROWS)], _INNER
    widths = _shared_out(_column_widths(headers, [row for part in parts for row in part]), width)
    top = bottom - (len(parts[0]) + 1) * _ROW_HEIGHT
    for number, part in enumerate(parts):
        _draw_table(page, [headers, *part], widths, _MARGIN + number * (half + _GUTTER), top)
    return top


def _shared_out(needs: Sequence[float], room: float) -> list[float]:
    """Return widths that fill the room. If it is short, only the widest columns give way."""
    widths = list(needs)
    for done, column in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        widths[column] = min(needs[column], room / (len(needs) - done))
        room -= widths[column]
    return [width + room / len(widths) for width in widths]


def _draw_table(page: Page, rows: Rows, widths: Sequence[float], left: float, top: float) -> None:
    style, right = page.style, left + sum(widths)
    for number, row in enumerate(rows):
        y, face = top + number * _ROW_HEIGHT, _CELL if number else _HEADER
        if number % 2:
            stripe = pens.path_of(
                [np.array([(left, y), (right, y), (right, y + _ROW_HEIGHT), (left, y + _ROW_HEIGHT)])]
            )
            pens.paint(page.ax, stripe, fill=style["stripe"], zorder=1)
        x = left + 3
        for cell, width in zip(row, widths if len(row) > 1 else [right - left], strict=False):
            write(
                page.ax,
                x,
                y + _ROW_HEIGHT * 0.75,
                shortened(cell, face, width - _PADDING),
                face,
                style["ink"],
            )
            x += width
    rules = [np.array([(left, y), (right, y)]) for y in (top + _ROW_HEIGHT, top + len(rows) * _ROW_HEIGHT)]
    pens.paint(page.ax, pens.path_of(rules), edge=style["ink"], linewidth=0.6, zorder=2)
