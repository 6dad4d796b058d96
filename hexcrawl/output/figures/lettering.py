"""Set users' text as it was typed, in a font that has its letters."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from hexcrawl.common.names import plain, quoted

# Both come with matplotlib, so pictures are the same on every machine.
SERIF, SANS = "DejaVu Serif", "DejaVu Sans"
_NO_LETTER = "□"
_LONGEST_TEXT = 600


@dataclass(frozen=True)
class Face:
    """A typeface, at a size in points."""

    size: float
    family: str = SANS
    bold: bool = False
    italic: bool = False


class Lettering(Text):
    """Text that remembers which of its letters no installed font has.

    Attributes:
        outline: Its letters' shapes in data coordinates, if they are already known.
    """

    missing = ""
    outline: Path | None = None

    def draw(self, renderer: RendererBase) -> None:
        """Fill a known outline on pixels, which saves setting the text twice. SVG and PDF keep text."""
        if self.outline is None or not isinstance(renderer, RendererAgg) or not self.get_visible():
            super().draw(renderer)
            return
        gc = renderer.new_gc()
        gc.set_linewidth(0)
        gc.set_snap(False)
        renderer.draw_path(gc, self.outline, self.get_transform(), to_rgba(self.get_color()))  # type: ignore[no-untyped-call]
        gc.restore()


def _font(face: Face, families: Iterable[str]) -> FontProperties:
    weight = "bold" if face.bold else "normal"
    return FontProperties(
        family=list(families), style="italic" if face.italic else "normal", weight=weight, size=face.size
    )


@lru_cache(maxsize=64)
def _letters_in(file: str) -> frozenset[int]:
    try:
        return frozenset(get_font(file).get_charmap())
    except (OSError, RuntimeError):  # removed or damaged since matplotlib listed it
        return frozenset()


@lru_cache(maxsize=4096)
def _family_with(letter: str) -> str | None:
    upright = {
        font.name: font.fname for font in fontManager.ttflist if (font.style, font.weight) == ("normal", 400)
    }
    # Last Resort has only a placeholder for each script. Families for East Asia are the likeliest.
    names = sorted(upright, key=lambda name: (name != SANS, "CJK" not in name, name))
    usable = (name for name in names if not name.startswith(("Last Resort", "cm")) and "Emoji" not in name)
    return next((name for name in usable if ord(letter) in _letters_in(upright[name])), None)


@lru_cache(maxsize=4096)
def _prepared(text: str, face: Face) -> tuple[str, FontProperties, str]:
    """Return the text to show, its font, and the letters that had to be replaced."""
    text = plain(text)[:_LONGEST_TEXT]
    own = _letters_in(findfont(_font(face, [face.family])))
    found = {letter: _family_with(letter) for letter in text if ord(letter) not in own}
    if not found:
        return text, _font(face, [face.family]), ""
    missing = "".join(letter for letter, family in found.items() if not family)
    shown = text.translate(dict.fromkeys(map(ord, missing), _NO_LETTER))
    others = dict.fromkeys([face.family, *filter(None, found.values())])
    # Only the upright face of another family is known to have the letter.
    return shown, _font(Face(face.size) if len(others) > 1 else face, others), missing


@lru_cache(maxsize=4096)
def width_of(text: str, face: Face) -> float:
    """Return the width of a line of text in points."""
    shown, font, _ = _prepared(text, face)
    return float(text_to_path.get_text_width_height_descent(shown, font, ismath=False)[0]) if shown else 0.0


def outline_of(text: str, face: Face) -> Path:
    """Return the shapes of a line's letters in points, from the left of its baseline with y down."""
    shown, font, _ = _prepared(text, face)
    vertices, codes = text_to_path.get_text_path(font, shown, ismath=False)
    scale = face.size / text_to_path.FONT_SCALE
    return Path(np.reshape(vertices, (-1, 2)) * (scale, -scale), np.array(codes, dtype=Path.code_type))


def shortened(text: str, face: Face, width: float) -> str:
    """Return text cut short with an ellipsis if it is wider than `width` points."""
    line = kept = plain(text)[:_LONGEST_TEXT]
    while kept and (wide := width_of(line, face)) > width + 0.01:
        kept = kept[: min(len(kept) - 1, int(len(kept) * max(width, 0) / wide))].rstrip()
        line = kept + "…"
    return line


def wrapped(text: str, face: Face, width: float, most_lines: int) -> list[str]:
    """Return text broken into lines of `width` points; the last is cut short if need be."""
    lines: list[str] = []
    for word in plain(text)[: _LONGEST_TEXT * 2].split():
        if lines and (len(lines) == most_lines or width_of(f"{lines[-1]} {word}", face) <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [shortened(line, face, width) for line in lines]


def write(ax: Axes, x: float, y: float, text: str, face: Face, colour: str, **settings: Any) -> Lettering:
    """Write one line that is never read as mathematics. `settings` are those of matplotlib's Text."""
    shown, font, missing = _prepared(text, face)
    settings = {"clip_on": False, "zorder": 100, **settings}
    lettering = Lettering(
        x, y, shown, fontproperties=font, color=colour, parse_math=False, usetex=False, **settings
    )
    lettering.missing = missing
    ax.add_artist(lettering)
    return lettering


def font_warnings(figure: Figure) -> tuple[str, ...]:
    """Return one warning if any letter in a figure is in no installed font, and otherwise none."""
    missing = "".join(dict.fromkeys("".join(text.missing for text in figure.findobj(Lettering))))
    if not missing:
        return ()
    return (f"no installed font has {quoted(missing[:12])}, so the picture shows boxes for such letters",)
