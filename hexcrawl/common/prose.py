"""Users' text of several lines, such as the notes on a hex. It is only ever text, never markup."""

import re
import unicodedata
from collections.abc import Iterable

_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def prose(text: str) -> str:
    r"""Return a user's text with its lines and indents, but no control code that a terminal would obey.

    >>> prose("\n A well.\r\n\r\n\r\n  - deep \x1b[31m\n")
    'A well.\n\n  - deep'
    """
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _CONTROL.sub("", _LINE_BREAK.sub("\n", text)).replace("\N{NO-BREAK SPACE}", " ").expandtabs(4)
    lines = "\n".join(line.rstrip() for line in unicodedata.normalize("NFC", text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def paragraphs(texts: Iterable[str]) -> str:
    """Return several texts as one, with a blank line between them and none of them twice."""
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def html_prose(markup: str) -> str:
    r"""Return the words of a piece of HTML, as other tools keep their notes.

    >>> html_prose("<p>Salt &amp; <b>iron</b></p><script>x()</script><ul><li>a rope</li></ul>")
    'Salt & iron\n\n- a rope'
    """
    if not re.search(r"</?[A-Za-z][^<>]*>|&#?\w+;", markup):
        return prose(markup)
    from bs4 import BeautifulSoup

    page = BeautifulSoup("<div>" + " ".join(markup.split()), "html.parser")
    for tag in page.find_all(["script", "style", "head"]):
        tag.extract()
    for tag in page.find_all(["br", "li", "tr", "td", "th"]):
        tag.insert(0, {"li": "\n- ", "td": " ", "th": " "}.get(tag.name, "\n"))
    for tag in page.find_all(["p", "div", "ul", "ol", "table", "blockquote", re.compile(r"^h\d$")]):
        tag.insert(0, "\n\n")
        tag.append("\n\n")
    return prose("\n".join(map(str.strip, page.get_text().split("\n"))))
