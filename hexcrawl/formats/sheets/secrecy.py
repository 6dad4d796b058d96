"""Tell which places of a hex key are secret. Whatever is in doubt is secret."""

import difflib
import re
from collections.abc import Collection, Container, Mapping, Sequence
from typing import Literal, NamedTuple

from hexcrawl.common.names import quoted
from hexcrawl.common.wording import counted, listed
from hexcrawl.formats import vocabulary
from hexcrawl.formats.draft import Draft
from hexcrawl.formats.sheets.columns import Row, filled_cells, has_role
from hexcrawl.formats.sheets.flags import is_flag, is_no, is_yes

Sense = Literal["secret", "public", "either"]
"""What a "yes" means under a heading. Under "Public or secret" it means neither."""


def _words(text: str) -> frozenset[str]:
    return frozenset(vocabulary.words(text))


_SECRET = _words(
    "secret secrecy hidden hide concealed private spoiler classified confidential restricted redacted "
    "unknown undiscovered unrevealed unexplored unseen unlisted unmapped unaware invisible fog fogged "
    "geheim geheimnis versteckt verborgen secrète caché cachée secreto secreta oculto oculta segreto "
    "nascosto hemlig dold sekret tajne ukryte секрет секретно тайна скрыто"
)
_PUBLIC = _words(
    "public known know knowledge visible visibility reveal revealed discovered explored found seen see "
    "show shown display displayed shared published aware player pc "
    "bekannt sichtbar öffentlich entdeckt spieler connu joueur conocido público visibile известно видно"
)
_GM = _words("gm dm referee keeper judge master gamemaster sl mj")
_ONLY = _words("only eyes just nur")
_NOT = _words("not non no never dont nicht")
# Words that leave a heading about secrecy, where others do not: "Known to the party", but "Known for".
_FILLER = _words(
    "is are it this has have been be can do to by on in of at from the a all yet already start initially "
    "party group character everyone common well map handout place location site hex facing safe status "
    "state level y n yes true false game dungeon"
)
_AUDIENCE = _words("for zu für den aux")


class _Column(NamedTuple):
    heading: str
    sense: Sense
    cells: Mapping[int, str]


def heading_sense(heading: str, cells: Collection[str] = ()) -> Sense | None:
    """Return what a "yes" means under a heading, or None if the heading is not about secrecy.

    >>> [heading_sense(it) for it in ["Hidden from PCs?", "Not known", "On players' map", "Known for"]]
    ['secret', 'secret', 'public', None]
    """
    before_remark = re.split(r"(?<=.)[(\[]", heading, maxsplit=1)[0]
    # A column of ticks is about secrecy on less evidence than one of prose.
    ticks = bool(cells) and sum(map(is_flag, cells)) >= len(cells) / 2
    return _sense(before_remark, ticks=ticks) or _sense(heading, ticks=ticks)


def _sense(text: str, *, ticks: bool) -> Sense | None:
    said = _words(re.sub(r"(?i)n['’]t\b", " not", re.sub(r"(?i)\by(es)? ?/ ?no?\b", "", text)))
    said -= _words("s don doesn isn")
    negated = bool(said & _NOT)
    if said & _GM and (said & _ONLY or (ticks and not said & _PUBLIC)):
        return "public" if negated else "secret"
    misspelt = any(difflib.get_close_matches(word, ("secret", "hidden"), 1, 0.83) for word in said)
    if said & _SECRET or misspelt:
        if said & (_PUBLIC - _words("player pc spieler joueur")):
            return "either"
        return "public" if negated else "secret"
    others = said - _PUBLIC - _FILLER - _NOT - _GM - _ONLY
    for_players = others <= _AUDIENCE and said & _words("player pc party spieler joueur")
    if said & _PUBLIC and (ticks or not others or for_players):
        return "either" if said & _GM else "secret" if negated else "public"
    return None


def _says(cell: str) -> Sense | None:
    """Return what a cell says in so many words and no more, as "Hidden" or "Known to all" does."""
    said = _words(cell)
    if len(cell) > 40 or re.search(r"[\d?]", cell) or not said:
        return None
    if said <= _words("all everyone"):
        return "public"
    if said <= _SECRET | _PUBLIC | _GM | _ONLY | _NOT | _FILLER | _AUDIENCE:
        return _sense(cell, ticks=False)
    return None


_TAG = re.compile(
    r"(?:^|[(\[,;#])\s*(?:secret|hidden|[gd]m(?:[ -]only)|geheim)\s*(?:$|[)\],;:#])", re.IGNORECASE
)


def has_tag(cell: str) -> bool:
    """Tell whether a cell, in any column, makes the place in its row secret."""
    return len(cell) < 200 and bool(_TAG.search(cell))


class Secrets:
    """What a key's columns say about secrecy. Rows go by the numbers that a spreadsheet gives them."""

    def __init__(self, headings: Row, subheadings: Row, rows: Sequence[Row], hexes: Container[int]) -> None:
        self._rows, self._width = rows, len(headings)
        self._columns: list[_Column] = []
        self._unread: list[str] = []
        for at, heading in enumerate(headings):
            titles = [it for it in (heading, *subheadings[at : at + 1]) if not has_role(it)]
            filled = filled_cells(rows, at) if titles else {}
            cells = {number: cell for number, cell in filled.items() if number in hexes}
            for title in titles:
                if sense := heading_sense(title, cells.values()):
                    self._columns.append(_Column(title, sense, cells))
                    break
            else:
                if not has_role(heading) and _is_ticked(cells.values()):
                    self._unread.append(quoted(heading) if heading else str(at + 1))
        # Beside real ticks, an x is a cross.
        self._crossed = {
            column.heading
            for column in self._columns
            if any(is_yes(cell) and cell.casefold() != "x" for cell in column.cells.values())
        }

    def hides(self, number: int) -> bool:
        """Tell whether the place in a row is secret."""
        by_column = not all(self._shows(column, column.cells.get(number, "")) for column in self._columns)
        return by_column or self._is_tagged(number) or self._is_ragged(number)

    def marked(self) -> set[int]:
        """Return the rows that have anything in a column about secrecy."""
        return {number for column in self._columns for number in column.cells}

    def hides_hex(self, number: int) -> bool:
        """Tell whether a row that names no place is marked secret, which then goes for its hex's places."""
        cells = ((column, column.cells[number]) for column in self._columns if number in column.cells)
        return not all(self._shows(column, cell) for column, cell in cells)

    def _shows(self, column: _Column, cell: str) -> bool:
        if column.sense == "secret" and (not cell or is_no(cell)):
            return True
        if column.sense == "public" and is_yes(cell):
            return cell.casefold() != "x" or column.heading not in self._crossed
        return _says(cell) == "public"

    def _is_tagged(self, number: int) -> bool:
        return any(map(has_tag, self._rows[number]))

    def _is_ragged(self, number: int) -> bool:
        """Tell whether a stray separator has pushed a row's cells out from under their headings."""
        return bool(self._columns) and any(self._rows[number][self._width :])

    def report(self, draft: Draft, named: Collection[int]) -> None:
        """Say how the columns were read, given the rows that name places. No secret is named."""
        if not named:
            return
        for column in self._columns:
            self._report_column(draft, column, named)
        if not self._columns and self._unread:
            text = f"the ticks in column {listed(self._unread)} are not taken to mark secret places"
            draft.assume(text, 'the heading "Secret" or "Known to players"')
        tagged = [it for it in named if self._is_tagged(it) and not self.hides_hex(it)]
        if tagged:
            text = f"a cell that says so makes the place secret in row {listed(map(str, sorted(tagged)))}"
            draft.assume(text, "other words in that cell", warn=False)
        if ragged := sorted(filter(self._is_ragged, named)):
            draft.warnings.append(
                f"a place is kept secret where its row has more cells than headings: "
                f"row {listed(map(str, ragged))}"
            )

    def _report_column(self, draft: Draft, column: _Column, named: Collection[int]) -> None:
        rule = {
            "secret": 'secret unless its cell is empty or "no"',
            "public": 'public only if its cell says "yes" or "public"',
            "either": 'public only if its cell says "public"',
        }[column.sense]
        hidden = sum(not self._shows(column, column.cells.get(number, "")) for number in named)
        text = (
            f"under {quoted(column.heading)}, a place is {rule}, "
            f"which hides {hidden:,} of {counted(len(named), 'place')}"
        )
        draft.assume(text, "that column's heading or cells", warn=False)


def _is_ticked(cells: Collection[str]) -> bool:
    return all(map(is_flag, cells)) and any(is_yes(cell) and not cell.isdecimal() for cell in cells)
