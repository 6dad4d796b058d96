"""Paint glyphs and lines on any Axes whose y runs down."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from hexcrawl.output.figures.curves import Points
from hexcrawl.output.figures.style import Glyph, Line

_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}
_THINNEST_POINTS = 0.3

Part = tuple[Path, str, str, float]
"""A path, its fill, its stroke, and the stroke's width in the path's own units."""


@lru_cache(maxsize=2048)
def _parsed(svg: str) -> Path:
    vertices, codes = [], []
    for letter, numbers in re.findall(r"([MLQCZ])([^A-Z]*)", svg):
        pairs = np.array(numbers.split() or [0, 0], dtype=float).reshape(-1, 2)
        vertices.append(pairs)
        codes += [_CODES[letter]] * len(pairs)
    return Path(np.concatenate(vertices), codes)


class Stamps(Artist):
    """The same few shapes at many points. Each is rendered, or written to the file, only once."""

    def __init__(self, parts: Sequence[Part], points: ArrayLike, scale: float, zorder: float) -> None:
        """`scale` is the length in data units of one unit of the parts' paths."""
        super().__init__()
        self.parts, self.points, self.scale = parts, np.reshape(points, (-1, 2)), scale
        self.set_zorder(zorder)

    def draw(self, renderer: RendererBase) -> None:
        """Paint each part at every point."""
        if not self.get_visible() or not len(self.points):
            return
        to_pixels = self.get_transform()
        origin, corner = to_pixels.transform([(0, 0), (self.scale, self.scale)])
        sized = Affine2D().scale(*(corner - origin))
        unit = abs(corner[0] - origin[0]) / float(renderer.points_to_pixels(1.0))  # type: ignore[arg-type]
        for path, fill, stroke, width in self.parts:
            gc = renderer.new_gc()
            gc.set_clip_rectangle(self.get_clip_box())
            gc.set_snap(False)
            gc.set_capstyle("round")
            gc.set_joinstyle("round")
            gc.set_foreground(stroke or fill)
            gc.set_linewidth(max(width * unit, _THINNEST_POINTS) if stroke else 0)
            renderer.draw_markers(
                gc, path, sized, Path(self.points), to_pixels, to_rgba(fill) if fill else None
            )
            gc.restore()


def stamp(ax: Axes, glyph: Glyph, points: ArrayLike, *, size: float, zorder: float) -> None:
    """Paint a glyph at each point, as if on a hex `size` data units across."""
    parts = [(_parsed(shape.path), shape.fill, shape.stroke, shape.width) for shape in glyph]
    stamps = Stamps(parts, points, size / 100, zorder)
    ax.add_artist(stamps)
    stamps.set_clip_box(ax.bbox)


def path_of(lines: Sequence[Points] | Points) -> Path:
    """Return many lines, or an array [line, point, xy] of equally long ones, as one path."""
    if isinstance(lines, np.ndarray):
        vertices, starts = lines.reshape(-1, 2), np.arange(len(lines)) * lines.shape[1]
    else:
        vertices = np.concatenate([np.empty((0, 2)), *lines])
        starts = np.cumsum([0, *map(len, lines)])[:-1]
    codes = np.full(len(vertices), Path.LINETO)
    codes[starts] = Path.MOVETO
    return Path(vertices, codes)


def paint(ax: Axes, path: Path, *, fill: str = "none", edge: str = "none", **settings: Any) -> PathPatch:
    """Fill or stroke a path. `settings` are those of matplotlib's Patch."""
    settings = {"linewidth": 0, "capstyle": "round", "joinstyle": "round", "snap": False, **settings}
    patch = PathPatch(path, facecolor=fill, edgecolor=edge, **settings)
    if len(np.asarray(path.vertices)):
        ax.add_artist(patch)  # add_patch would walk every vertex to update the limits
    return patch


def trace(ax: Axes, line: Line, path: Path, *, pen: float, zorder: float) -> None:
    """Draw a styled line, as if on hexes `pen` points across.

    Lines given one `zorder` are painted a stroke at a time, so that they merge where they meet.
    """
    for layer, stroke in enumerate(line):
        dashes = tuple(max(length, 0.01) / stroke.width for length in stroke.dashes)
        paint(
            ax,
            path,
            edge=stroke.colour,
            linewidth=max(stroke.width * pen / 100, _THINNEST_POINTS),
            linestyle=(0, dashes) if dashes else "solid",
            capstyle="butt" if dashes and stroke.dashes[0] else "round",
            zorder=zorder + layer / 100,
        )
