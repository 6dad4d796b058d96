"""Read the roll tables of a Markdown file: tables with bars, and numbered lists of encounters."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from hexcrawl.common.markdown import MarkdownLine, bare_words, lines_of
from hexcrawl.formats.roll_tables.grids import Context, check_row_count, tables_in
from hexcrawl.formats.roll_tables.ranges import die_in
from hexcrawl.formats.roll_tables.table import RollTable
from hexcrawl.formats.sheets.columns import Row
from hexcrawl.formats.vocabulary import read_terrain

_RULE = re.compile(r"[\s|:]*-[\s|:-]*")
_BAR = re.compile(r"(?<!\\)\|(?![^\[\]]{0,200}\]\])")  # but not that of a [[link|shown]]
_ITEM = re.compile(r"(?:[-*] )?\**(\d{1,3}(?: ?[-–] ?\d{1,3}|\+)?)(?:[.):]\**|\*\*[.:]?) +(\S.*)")
_ROW = re.compile(r"^(?:[^|\n]*\||\d)", re.MULTILINE)
_ENCOUNTERS = re.compile("(?i)encounter")
_BLOCK_ID = re.compile(r"\^([\w-]+)")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]{1,80}\1:?")


def has_table(text: str) -> bool:
    """Tell whether text has the rule that goes under a Markdown table's headings."""
    return bool(re.search(r"^[> \t]*\|? ?:?-+:? ?\|[ |:-]*$", text, re.MULTILINE))


def read(text: str, title: str) -> list[RollTable]:
    """Return the tables in a file whose name is `title`."""
    check_row_count(sum(1 for _ in _ROW.finditer(text)))  # of all its tables, before any is read
    tables: list[RollTable] = []
    headings, preface, latest = {0: title}, "", 0
    lines = (it._replace(text=it.text.lstrip("> \t").strip()) for it in lines_of(text) if not it.is_code)
    for kind, group in groupby(lines, _kind):
        run = list(group)
        if kind in ("table", "list"):
            nearest, *within = (headings[level] for level in sorted(headings, reverse=True))
            context, latest = Context(nearest, tuple(within), preface), len(tables)
            if kind == "table":
                tables += tables_in(_rows(run), context, first_row=run[0].number + 1)
            elif len(run) > 1 and _introduces_a_table(nearest, within, preface):
                tables += tables_in(_items(run), context, first_row=run[0].number)
            preface = ""
            continue
        for line in run:
            if level := line.level or 7 * bool(_BOLD_LINE.fullmatch(line.text)):
                headings = {at: it for at, it in headings.items() if at < level}
                headings[level], preface = bare_words(line.text[:200]).rstrip(":"), ""
            elif named := _BLOCK_ID.fullmatch(line.text):
                tables[latest:] = [replace(it, ids=(named[1],)) for it in tables[latest:]]
            elif line.text:
                preface = f"{preface[-500:]} {line.text[:1000]}"
    return tables


def _introduces_a_table(heading: str, within: Sequence[str], preface: str) -> bool:
    """Tell a numbered list of encounters from one of steps or house rules."""
    if die_in(heading) or _ENCOUNTERS.search(heading):
        return True
    names_a_scope = read_terrain(heading) or re.search(r"(?i)\b(day|night|road|river)s?\b", heading)
    return any(map(_ENCOUNTERS.search, within)) and bool(names_a_scope or die_in(preface))


def _kind(line: MarkdownLine) -> str:
    if line.level:
        return "prose"
    return "table" if _BAR.search(line.text) else "list" if _ITEM.fullmatch(line.text) else "prose"


def _rows(lines: Sequence[MarkdownLine]) -> list[Row]:
    cells = (_BAR.split(it.text.removeprefix("|")) for it in lines if not _RULE.fullmatch(it.text))
    return [[cell.strip().replace("\\|", "|") for cell in row] for row in cells]


def _items(lines: Sequence[MarkdownLine]) -> list[Row]:
    rows: list[Row] = [list(it.groups()) for line in lines if (it := _ITEM.fullmatch(line.text))]
    if {row[0] for row in rows} == {"1"}:  # Markdown counts for itself
        return [[str(number), row[1]] for number, row in enumerate(rows, 1)]
    return rows
