"""Tint areas of the map: reach, heat, avoided hexes, and what the party has seen."""

import numpy as np

from hexcrawl.output.figures.ground import draw_grid
from hexcrawl.output.figures.labels import Labeller
from hexcrawl.output.figures.lettering import Face
from hexcrawl.output.figures.scene import Bands, Heat, Scene
from hexcrawl.output.figures.sheet import Depth, Key, Mask, Sheet
from hexcrawl.output.figures.style import channels, placed

_MOST_BANDS_NAMED = 10
_OPACITY_ON_ART = 0.75
_HEAT_FROM = (0.0, 0.01, 0.05, 0.2, 0.5, 0.9)
_HEAT_LABELS = ("under 1%", "1–5%", "5–20%", "20–50%", "50–90%", "over 90%")
# The least share of runs that camp in a hex for each size of disc.
_CAMPING = ((0.01, "1–10%", 0.28), (0.1, "10–50%", 0.5), (0.5, "over 50%", 0.8))


def draw_areas(sheet: Sheet, scene: Scene) -> None:
    """Tint whichever areas the scene has."""
    if scene.bands:
        _draw_bands(sheet, scene.bands)
    if scene.heat:
        _draw_heat(sheet, scene.heat)
    if scene.avoided is not None and (scene.avoided & sheet.shown).any():
        _draw_avoided(sheet, scene.avoided & sheet.world.present)
    if scene.seen is not None:
        _draw_unseen(sheet, ~scene.seen, blank=scene.blank_unseen)
    explored = np.zeros_like(sheet.shown) if scene.explored is None else scene.explored
    visited = np.zeros_like(explored) if scene.visited is None else scene.visited & ~explored
    for name, mask, (x, y) in (("visited", visited, (20, 26)), ("explored", explored, (30, -19))):
        if (mask & sheet.shown).any():
            glyph = sheet.style.glyph(name)
            sheet.pattern(glyph, mask, Depth.RING if name == "explored" else Depth.SHADE)
            sheet.add_key(Key(name, glyph=placed(glyph, -x, -y), zoom=3))


def _wash(sheet: Sheet, mask: Mask, colour: str = "wash") -> None:
    """Pale the terrain, so that a tint means the same on every ground."""
    if sheet.style.theme == "print":  # any grey ground would pass for a tint
        mask = sheet.world.present
    sheet.fill(mask & sheet.world.present, ["", sheet.style[colour]], Depth.TINT)


def _named_bands(bands: Bands) -> list[int]:
    """Return the bands that get an outline and a name: all of a few, or some evenly spaced."""
    used = np.flatnonzero(np.bincount(bands.index[bands.index >= 0])).tolist()
    step = -(-len(used) // _MOST_BANDS_NAMED) or 1
    return sorted({*used[step - 1 :: step], *used[-1:]})


def _draw_bands(sheet: Sheet, bands: Bands) -> None:
    tints, reached = sheet.style.ramp("bands", len(bands.labels)), bands.index >= 0
    if sheet.on_art:  # our own glyphs lie over a tint, but art must show through it
        tints = [f"{it[:7]}{round(channels(it)[3] * _OPACITY_ON_ART):02x}" for it in tints]
    _wash(sheet, reached, "wash_on_art" if sheet.on_art else "wash")
    sheet.fill(bands.index.astype(np.int32) + 1, ["", *tints], Depth.TINT)
    for band in _named_bands(bands):
        sheet.outline(reached & (bands.index <= band), sheet.style.line("band"), Depth.OUTLINE)
        sheet.add_key(Key(bands.labels[band], tints[band]))


def name_bands(sheet: Sheet, labeller: Labeller, bands: Bands) -> None:
    """Write each band's label at its outer edge."""
    face = Face(min(4 + sheet.pen * 0.15, 10), bold=True)
    for band in _named_bands(bands):
        cells = np.flatnonzero((bands.index == band) & sheet.shown)
        beyond = np.append(bands.index, -1)[sheet.grid.neighbours(cells)]
        rim = cells[(beyond > band).any(axis=1)]
        spots = sheet.grid.centres(rim if len(rim) else cells[(beyond < 0).any(axis=1)])
        # Nearest the middle of the picture's top first, so that the labels line up.
        order = np.argsort(
            np.abs(spots[:, 0] - (sheet.window.left + sheet.window.right) / 2) * 2 + spots[:, 1]
        )
        for spot in spots[order[:: max(len(order) // 60, 1)]]:
            if labeller.at(spot, bands.labels[band], face, sheet.style["ink"]):
                break


def _draw_heat(sheet: Sheet, heat: Heat) -> None:
    style = sheet.style
    tints, levels = style.ramp("heat", len(_HEAT_FROM)), np.searchsorted(_HEAT_FROM, heat.passing)
    _wash(sheet, sheet.world.present)
    if sheet.far:  # a trail one hex wide would be lost between pixels
        for level, tint in enumerate(tints, 1):
            dot = tuple(shape._replace(fill=tint[:7], stroke="") for shape in style.glyph("dot"))
            sheet.stamp(dot, sheet.centres(levels == level), Depth.SHADE, scale=max(sheet.points / 3.6, 0.7))
    else:
        sheet.fill(levels, ["", *tints], Depth.TINT)
    for level in np.unique(levels[sheet.shown & (levels > 0)]).tolist():
        sheet.add_key(Key(f"{_HEAT_LABELS[level - 1]} pass", tints[level - 1]))
    if heat.camping is not None:
        sizes = np.searchsorted([least for least, _, _ in _CAMPING], heat.camping, side="right")
        for size, (_, label, scale) in enumerate(_CAMPING, 1):
            if len(centres := sheet.centres(sizes == size)):
                disc = placed(style.glyph("camping"), scale=scale)
                sheet.stamp(disc, centres, Depth.RING, scale=min(1, 0.3 + sheet.points / sheet.pen))
                sheet.add_key(Key(f"{label} camp", glyph=disc, zoom=1.3))


def _draw_avoided(sheet: Sheet, avoided: Mask) -> None:
    style = sheet.style
    sheet.fill(avoided, ["", style["avoided_tint"]], Depth.TINT)
    sheet.pattern(style.glyph("avoided"), avoided, Depth.OUTLINE)
    sheet.outline(avoided, style.line("avoided"), Depth.OUTLINE)
    sheet.add_key(Key("avoided", style["avoided_tint"], style.glyph("avoided")))


def _draw_unseen(sheet: Sheet, unseen: Mask, *, blank: bool) -> None:
    if blank:
        draw_grid(sheet, unseen, sheet.style["rule"])
    elif (unseen & sheet.shown).any():
        sheet.fill(unseen & sheet.world.present, ["", sheet.style["unseen"]], Depth.SHADE)
        sheet.outline(~unseen & sheet.world.present, sheet.style.line("seen"), Depth.SHADE, facing=unseen)
        sheet.add_key(Key("not yet seen", sheet.style["unseen"]))
