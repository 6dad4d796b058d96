"""Read the sheets of an Excel or OpenDocument workbook."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineWorkbook, SheetTypeEnum

from hexcrawl.errors import InputError, located
from hexcrawl.files import check_size
from hexcrawl.formats.draft import Draft
from hexcrawl.formats.request import Request
from hexcrawl.formats.sheet_columns import Row, find_headings
from hexcrawl.formats.sheets import read_rows
from hexcrawl.formats.wording import listed
from hexcrawl.grid import parse_hex
from hexcrawl.limits import MAX_HEXES
from hexcrawl.names import plain, quoted

_MAX_CELLS = 5 * MAX_HEXES
_CELL_WITH_CONTENT = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_ODS_PART = re.compile(rb"<(/?)table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")


def read(data: bytes, request: Request) -> Draft:
    """Return the first sheet that has a hex key's headings, or else the first that holds any map."""
    _check_archive(data)
    sheets = _sheets(data)
    keys = [name for name, rows in sheets.items() if find_headings(rows) is not None]
    for name in keys or sheets:
        with located(f"sheet {quoted(name)}"):
            draft = read_rows(sheets[name], request)
        if draft:
            if others := [quoted(other) for other in sheets if other != name]:
                text = f"the map is sheet {quoted(name)} alone, not {listed(others)}"
                draft.assume(text, "a file of the one sheet", warn=len(keys) != 1)
            return draft
    raise InputError('no sheet has the headings "Hex" and "Terrain", or a grid of terrain words')


def _check_archive(data: bytes) -> None:
    """Refuse what would exhaust memory, since the parser holds each sheet as one full rectangle."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
            for member in archive.infolist():
                content = archive.read(member)
                if b"<!ENTITY" in content:
                    raise InputError("it declares XML entities, which no workbook needs, so it is refused")
                columns, rows = (
                    _ods_extent(content) if member.filename == "content.xml" else _xlsx_extent(content)
                )
                if columns * rows > _MAX_CELLS:
                    raise InputError(
                        f"a sheet spans {columns:,} columns and {rows:,} rows, past the limit of "
                        f"{_MAX_CELLS:,} cells; is there a stray cell far from the rest?"
                    )
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"the workbook is damaged: {plain(str(error))[:100]}") from None


def _xlsx_extent(content: bytes) -> tuple[int, int]:
    letters, rows = set(), 0
    for match in _CELL_WITH_CONTENT.finditer(content):
        letters.add(match[1])
        rows = max(rows, int(match[2]))
    return max((parse_hex(f"{column.decode()}1").column for column in letters), default=0), rows


def _ods_extent(content: bytes) -> tuple[int, int]:
    """Return the most columns and rows that hold anything. Empty cells are repeated to the sheet's end."""
    column = row = columns = rows = 0
    for closing, tag, attributes in (match.groups() for match in _ODS_PART.finditer(content)):
        repeated = re.search(rb"""-repeated=["'](\d+)""", attributes)
        count = int(repeated[1]) if repeated else 1
        if closing:
            continue
        if tag == b"table":
            row = 0
        elif tag == b"table-row":
            column, row = 0, row + count
        else:
            column += count
            if b"value-type" in attributes:
                columns, rows = max(columns, column), max(rows, row)
    return columns, rows


def _sheets(data: bytes) -> dict[str, list[Row]]:
    """Return the cells of each sheet that has any."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        values = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in the parser's Rust is not an Exception
        raise InputError(
            f"not an .xlsx or .ods workbook that can be read: {plain(str(error))[:100]}"
        ) from None
    return {name: [list(map(_text, row)) for row in rows] for name, rows in values.items() if rows}


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()
