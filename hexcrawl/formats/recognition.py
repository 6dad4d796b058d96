"""Choose a reader by a file's content. Each is imported only when a file needs it."""

import gzip
import io
import re
import zlib
from typing import TYPE_CHECKING

from hexcrawl.common.errors import InputError
from hexcrawl.common.files import check_size, decode_with_encoding
from hexcrawl.common.limits import MAX_FILE_BYTES, MAX_HEXES
from hexcrawl.formats.request import Request

if TYPE_CHECKING:
    from hexcrawl.formats.draft import Draft

_HEAD = 200_000
_SPARE_LINES = 1000  # headings, notes and paths
_WHAT_WE_READ = (
    "hexcrawl reads its own TOML, Worldographer, Hexographer, Text Mapper, Tiled, HexFriend, "
    'and spreadsheets with the headings "Hex" and "Terrain" or a grid of terrain words'
)
_PICTURE = "this is a picture of a map, and holds no hexes; give the file that the map's tool saves"
_REFUSED_STARTS = {
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"GIF8": _PICTURE,
    b"%PDF": _PICTURE,
    b"\xd0\xcf\x11\xe0": "this is an old .xls or a locked workbook; save it as plain .xlsx or CSV",
}
_OURS = re.compile(r"""^[ \t]*(?:["']?format["']?[ \t]*=|\[terrain\][ \t]*$)""", re.MULTILINE | re.IGNORECASE)
_XML = re.compile(r"<(\?xml|!--|!doctype|map\b|tileset\b|html\b|svg\b)", re.IGNORECASE)
_AZGAAR = "Azgaar's Fantasy Map Generator draws irregular cells, not hexes, so its maps cannot be read"
_NOT_YET = "{} maps cannot be read yet; list the hexes in a spreadsheet instead"
_FENCE = re.compile(r"^[> \t]*(```|~~~)[`~]* *text-mapper\b", re.MULTILINE | re.IGNORECASE)
_NUMBER = r"^[ \t]*-?\d\d[-\d.]{2,20}"
_NO_SECOND_HEX = r'(?![^"“\n]{0,60}[,;\t] ?\d{4}\b)'  # as in a grid's row: 0101 forest,0201 hills


def unpacked(data: bytes) -> bytes:
    """Return a file's content without any gzip around it."""
    for _ in range(2):  # a download may wrap a compressed file once more
        if data.startswith(b"\x1f\x8b"):
            try:
                data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
            except (OSError, EOFError, zlib.error):
                raise InputError("the file is compressed, but damaged or cut short") from None
            check_size(len(data))
    return data


def as_text(data: bytes) -> tuple[str | None, tuple[str, ...]]:
    """Return a file's text, or None for a workbook; and a warning if its letters may be garbled."""
    for start, reason in _REFUSED_STARTS.items():
        if data.startswith(start):
            raise InputError(reason)
    if data.startswith(b"PK\x03\x04"):
        return None, ()
    text, encoding = decode_with_encoding(data)
    text = text.rstrip("\x00\x1a")  # padding, and the end-of-file mark of DOS
    if not text or text.isspace():
        raise InputError("the file is empty")
    if "\x00" in text[:_HEAD]:
        raise InputError(
            "not a map: it is a binary file, or UTF-16 with no byte-order mark; save text as UTF-8"
        )
    if encoding.startswith("utf"):
        return text, ()
    called = re.sub(r"^(cp|windows-)(?=125)", "Windows-", encoding)
    return text, (
        f"the file is not UTF-8, and was read as {called}; if its names look wrong, "
        'save it as UTF-8 (in a spreadsheet, "CSV UTF-8" or .xlsx)',
    )


def is_ours(text: str, file_name: str) -> bool:
    """Tell whether text is meant as our own format, so that its faults are reported as such."""
    head = text[:_HEAD]
    if _XML.match(head.lstrip()) or head.lstrip().startswith("{") or _FENCE.search(head):
        return False
    return bool(_OURS.search(head)) or (file_name.lower().endswith(".toml") and "=" in head)


def read_foreign(text: str, request: Request) -> "Draft":
    """Return the draft of another tool's text file."""
    head = text[:_HEAD].lstrip()
    first_line = head.partition("\n")[0]
    if _FENCE.search(text):
        return _read_text_mapper(text, request)
    if "hexBlock" in head and "<" in first_line:
        raise InputError(_NOT_YET.format("Hextml"))
    if _XML.match(head):
        return _read_xml(text, request)
    if head.startswith("{"):
        return _read_json(text, request)
    if re.match(r"\d[^\n]*Hexographer", first_line):
        from hexcrawl.formats import hexographer

        return hexographer.read(text)
    if "|" in first_line and "azgaar" in first_line.lower():
        raise InputError(_AZGAAR)
    return _read_lines(text, request)


def _read_xml(text: str, request: Request) -> "Draft":
    from hexcrawl.formats.documents import parse_xml

    if re.search(r"<svg\b", text[:1000]):
        raise InputError(_PICTURE)
    if re.search(r"<html\b", text[:200], re.IGNORECASE):
        raise InputError("this is a web page, not a map; download the map's own file")
    root = parse_xml(text)
    if root.tag == "map" and "hexOrientation" in root.attrib:
        from hexcrawl.formats import worldographer

        return worldographer.read(root)
    if root.tag == "map" and "orientation" in root.attrib:
        from hexcrawl.formats import tiled, tiled_schema

        return tiled.read(tiled_schema.as_json(root), request)
    raise _not_a_map(is_tileset=root.tag == "tileset")


def _read_json(text: str, request: Request) -> "Draft":
    from hexcrawl.formats.documents import parse_json

    document = parse_json(text)
    if "TerrainField" in document:
        from hexcrawl.formats import hexfriend

        return hexfriend.read(document)
    if "orientation" in document and "layers" in document:
        from hexcrawl.formats import tiled

        return tiled.read(document, request)
    if '"hexarray"' in text:
        raise InputError(
            "this is a save from the HexFriend prototype, whose layout is obsolete and cannot be read"
        )
    if "infoLayer" in document:
        raise InputError(_NOT_YET.format("Hex Kit"))
    if "Azgaar" in text[:1000]:
        raise InputError(_AZGAAR)
    raise _not_a_map(is_tileset="tilecount" in document)


def _read_lines(text: str, request: Request) -> "Draft":
    """Read Text Mapper's statements or a spreadsheet's rows, which can look much alike."""
    from hexcrawl.formats import sheets

    if text.count("\n") - text.count("\n\n") > MAX_HEXES + _SPARE_LINES:
        raise InputError(f"it has more lines than the limit of {MAX_HEXES:,} hexes")
    head = text[:_HEAD]
    spaced = len(re.findall(_NUMBER + r" +[^\s,;|]" + _NO_SECOND_HEX, head, re.MULTILINE))
    separated = len(re.findall(_NUMBER + r" *[\t,;|]", head, re.MULTILINE))
    only_text_mapper = re.search(
        rf'^include \S+$|{_NUMBER}\t[^\t\n]* ["“]|^\d{{4}}-\d{{4}}\S*\s+\w', head, re.MULTILINE
    )
    if (spaced > separated or only_text_mapper) and not sheets.has_headings(head):
        return _read_text_mapper(text, request)
    draft = sheets.read_text(text, request)
    if draft is None:
        raise _not_a_map(is_tileset=False)
    return draft


def _read_text_mapper(text: str, request: Request) -> "Draft":
    from hexcrawl.formats import textmapper

    return textmapper.read(text, request)


def _not_a_map(*, is_tileset: bool) -> InputError:
    if is_tileset:
        return InputError("this is a Tiled tileset; give the map that uses it (.tmx or .tmj)")
    return InputError(f"not a map in a format that we know; {_WHAT_WE_READ}")
