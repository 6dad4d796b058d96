"""Read a cell that plainly says yes or no, as people and their spreadsheets' languages write it."""

import re
import unicodedata
from functools import lru_cache

_YES = {
    "yes", "y", "x", "true", "t", "1", "✓", "✔", "☑", "✅", "☒", "[x]", "ja", "j", "wahr", "waar",
    "oui", "vrai", "sí", "si", "sì", "sim", "verdadero", "verdadeiro", "vero", "sant", "tak", "prawda",
    "да", "истина",
}  # fmt: skip
_NO = {
    "no", "n", "false", "f", "0", "-", "–", "—", "☐", "[ ]", "[]", "none", "nope", "nein", "falsch", "nee",
    "onwaar", "non", "faux", "falso", "não", "nej", "falskt", "nie", "fałsz", "нет", "ложь",
}  # fmt: skip
_NOTHING = {
    "",
    "?",
    "n/a",
    "na",
    "#n/a",
    "null",
    "nan",
    "unnamed",
    "none",
    "no",
    "n",
    "false",
    "0",
    "-",
    "–",
    "—",
}


@lru_cache(maxsize=1024)
def _bare(cell: str) -> str:
    """Return a cell without its case, a full stop, a number format or an emoji's colour."""
    text = unicodedata.normalize("NFKC", cell[:40]).casefold().strip("'\ufe0f\u200b !")
    return re.sub(r"(?<=\d)[.,]0+$|\.$", "", text)


def is_yes(cell: str) -> bool:
    """Tell whether a cell says yes, and nothing more."""
    return _bare(cell) in _YES


def is_no(cell: str) -> bool:
    """Tell whether a cell says no, and nothing more."""
    return _bare(cell) in _NO


def is_flag(cell: str) -> bool:
    """Tell whether a cell says yes or no."""
    return is_yes(cell) or is_no(cell)


def is_nothing(cell: str) -> bool:
    """Tell whether a cell only stands in for an empty one. "Nein" does not, since it may be a name."""
    return cell.casefold() in _NOTHING
