"""Read HexFriend's .hexfriend saves."""

from typing import Any, Literal

from pydantic import Field, PositiveFloat

from hexcrawl.formats import vocabulary
from hexcrawl.formats.documents import Foreign
from hexcrawl.formats.draft import Draft, Mark, scatter
from hexcrawl.formats.drawing import Canvas
from hexcrawl.formats.numbering import label_style, renumbered
from hexcrawl.grid import Grid, Hex, Orientation, Parity
from hexcrawl.names import plain, quoted
from hexcrawl.schema import validate

# The colours of HexFriend's own path styles, for saves whose styles are renamed or in another language.
_STOCK_STYLES = {10742015: "River", 16774327: "Path", 16367733: "Trail", 12632256: "Pass", 16711680: "Border"}


class _Tile(Foreign):
    id: str = ""
    display: str = ""


class _Hex(Foreign):
    q: int
    r: int
    tile: _Tile | None = None


class _Gap(Foreign):
    gap: float = Field(0, ge=0)


class _TerrainField(_Gap):
    orientation: Literal["flatTop", "pointyTop"]
    raised: Parity = "even"
    width: PositiveFloat = Field(alias="hexWidth")
    height: PositiveFloat = Field(alias="hexHeight")
    grid: _Gap = Field(default_factory=lambda: _Gap(gap=0))
    hexes: dict[str, _Hex]


class _Offset(Foreign):
    row: int = 0
    col: int = 0


class _Offsets(Foreign):
    row_col: _Offset = Field(default_factory=_Offset)


class _Coords(Foreign):
    separator: str = Field(".", alias="seperator")
    offsets: _Offsets = Field(default_factory=_Offsets)


class _Placed(_Tile):
    x: float
    y: float
    text: str = ""


class _Style(Foreign):
    color: int | str = 0


class _Path(Foreign):
    display: str = ""
    points: list[float] = Field(default_factory=list)
    style: _Style = Field(default_factory=_Style)


class _Save(Foreign):
    title: str = ""
    terrain: _TerrainField = Field(alias="TerrainField")
    coords: _Coords = Field(default_factory=lambda: _Coords(seperator="."))
    icons: list[_Placed] = Field(default_factory=list)
    texts: list[_Placed] = Field(default_factory=list)
    paths: list[_Path] = Field(default_factory=list)
    path_styles: list[_Path] = Field(default_factory=list)


def read(document: dict[str, Any]) -> Draft:
    """Return what a HexFriend save holds."""
    save = validate(_Save, document)
    field = save.terrain
    orientation: Orientation = "flat" if field.orientation == "flatTop" else "pointy"
    layout = Grid(1, 1, orientation, field.raised)  # despite its name, `raised` is the lanes that sit low
    name_of = {layout.from_axial(it.q, it.r): _tile_name(it.tile) for it in field.hexes.values()}
    labels = label_style(save.coords.separator, 2)
    grid, names, codes = scatter(name_of, orientation, field.raised, labels)
    offset = save.coords.offsets.row_col
    printed = renumbered(grid, Hex(grid.first.column + offset.col, grid.first.row + offset.row), labels)
    draft = Draft(format="HexFriend", grid=printed, names=names, codes=codes, title=save.title)
    canvas = _canvas(field, printed, *grid.to_axial(grid.first))
    draft.marks = _marks(save, canvas)
    for number, path in enumerate(save.paths, 1):
        styles = [style.display for style in save.path_styles if style.style.color == path.style.color]
        styles += [_STOCK_STYLES.get(path.style.color, "")] if isinstance(path.style.color, int) else []
        called = f"path {number}" + (f" {quoted(styles[0])}" if any(styles[:1]) else "")
        points = list(zip(path.points[0::2], path.points[1::2], strict=False))
        draft.lines += [canvas.line(points, vocabulary.line_kind(*styles), called)] if len(points) > 1 else []
    return draft


def _tile_name(tile: _Tile | None) -> str:
    """Return a tile's name as shown; with its id, if the name is in words that we do not know."""
    if tile is None:
        return ""
    shown, id_ = plain(tile.display), plain(tile.id)
    if vocabulary.read_terrain(shown) or not id_ or vocabulary.words(shown) == vocabulary.words(id_):
        return shown
    return f"{shown} ({id_})" if shown else id_


def _canvas(field: _TerrainField, grid: Grid, q: int, r: int) -> Canvas:
    """Return the save's plane, given the axial coordinates of the top left hex."""
    gap = field.gap or field.grid.gap
    width, height = field.width + gap, field.height + gap
    if grid.orientation == "flat":
        return Canvas(grid, (0.75 * width * q, height * (r + q / 2)), (0.75 * width, height))
    return Canvas(grid, (width * (q + r / 2), 0.75 * height * r), (width, 0.75 * height))


def _marks(save: _Save, canvas: Canvas) -> list[Mark]:
    """Return the texts, each with the icon in its hex, and then the icons that have no text."""
    icons = [(canvas.hex_at((icon.x, icon.y)), icon) for icon in save.icons]
    icons_at: dict[Hex | None, str] = {}
    for hex_, icon in icons:
        icons_at[hex_] = f"{icon.display} {icon.id} {icons_at.get(hex_, '')}"
    texts = [(canvas.hex_at((it.x, it.y)), it.text) for it in save.texts if plain(it.text)]
    marks = [Mark(text, hex_, icons_at.get(hex_, "")) for hex_, text in texts]
    labelled = {hex_ for hex_, _ in texts}
    for hex_, icon in icons:
        if hex_ not in labelled:
            both = f"{icon.display} {icon.id}"
            known = vocabulary.place_kind(both)
            marks.append(Mark("", hex_, both if known else icon.display, icon_name=icon.display))
    return marks
