"""Find the headings and the plain words of Markdown, as Obsidian, wikis and static sites write it."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from hexcrawl.common.names import plain, without_unseen

_FRONT_MATTER = re.compile(r"\A\s*---\n(?:[\w -]+:.*\n)(?:.*\n){0,200}?---[ \t]*\n")
_FENCE = re.compile(r"[> \t]*(`{3,}|~{3,})[^`]*$")
# People often leave out the space before a number, though a word after "#" is a tag.
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+|(?=\d))(\S.*)")
_UNDERLINE = re.compile(r" {0,3}(={3,}|-{3,})\s*")
_LINK = re.compile(r"!?\[([^\[\]]{0,300})\]\([^()]{0,500}\)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,300}\|)?([^\[\]|]{0,300})\]\]")
_TAG = re.compile(
    r"</?(?:a|b|i|u|p|br|em|strong|span|div|sup|sub|small)\b[^<>]{0,300}>|\{#[\w-]+\}", re.IGNORECASE
)
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)(.{1,500}?)(?<=\S)\1(?!\w)")


class MarkdownLine(NamedTuple):
    """A line of a file, counted from 1. A heading has a `level` from 1, and no marks in its `text`."""

    number: int
    text: str
    level: int = 0
    is_code: bool = False


def lines_of(text: str) -> Iterator[MarkdownLine]:
    """Yield the lines that follow any front matter."""
    text = without_unseen(text).replace("\N{NO-BREAK SPACE}", " ")
    front = _FRONT_MATTER.match(text)
    lines, fence, underline = text.split("\n"), "", -1
    for at in range(front[0].count("\n") if front else 0, len(lines)):
        line, mark = lines[at], _FENCE.match(lines[at])
        if fence or mark:
            closes = mark and fence and mark[1].startswith(fence)
            fence = "" if closes else fence or (mark[1] if mark else "")
            yield MarkdownLine(at + 1, line, is_code=True)
        elif heading := _HEADING.match(line):
            yield MarkdownLine(at + 1, heading[2].rstrip("# \t"), len(heading[1]))
        elif _is_underlined(lines, at):
            underline = at + 1
            yield MarkdownLine(at + 1, line.strip(), 1 if "=" in lines[underline] else 2)
        elif at != underline:
            yield MarkdownLine(at + 1, line)


def _is_underlined(lines: list[str], at: int) -> bool:
    alone = at == 0 or not lines[at - 1].strip()
    short = 0 < len(lines[at].strip()) < 80 and not lines[at].rstrip().endswith((".", "!", "?", "|"))
    return alone and short and at + 1 < len(lines) and bool(_UNDERLINE.fullmatch(lines[at + 1]))


def bare_words(markup: str) -> str:
    """Return one line without its emphasis, and with only the words of its links.

    >>> bare_words("**2** [wolves](wolf.md) &amp; _a_ [[Bestiary#Bear|bear]]")
    '2 wolves & a bear'
    """
    text = _TAG.sub(" ", _WIKI_LINK.sub(r"\1", _LINK.sub(r"\1", markup)))
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    return plain(html.unescape(re.sub(r"\\([^\w\s])", r"\1", text)))
