"""A table of text, and its Markdown and CSV."""

import csv
import io
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from hexcrawl.common.files import spreadsheet_cell

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|#$~&]|^[-+=]")
_LIST_ITEM = re.compile(r"^(\d+)([.)])(?!\S)")


def markdown_text(text: str) -> str:
    r"""Return text that Markdown shows as it is.

    >>> print(markdown_text("<b> [bold] $x$"))
    &lt;b&gt; \[bold\] \$x\$
    >>> print(markdown_text("12. Lost!"), markdown_text("8.0"))
    12\. Lost! 8.0
    """
    entities = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
    return _LIST_ITEM.sub(
        r"\1\\\2", _MARKDOWN.sub(lambda match: entities.get(match[0], "\\" + match[0]), text)
    )


class Table(NamedTuple):
    """Headers and rows; `right` lists the columns that hold our own figures."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    right: Collection[int] = ()

    def markdown(self) -> str:
        """Return the table in Markdown."""
        rule = ["--:" if index in self.right else "---" for index in range(len(self.headers))]
        header, *rows = ([markdown_text(cell) for cell in row] for row in (self.headers, *self.rows))
        return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))

    def csv(self) -> str:
        """Return the table as CSV, in which no name can pass for a formula."""
        text = io.StringIO()
        rows = (
            [it if index in self.right else spreadsheet_cell(it) for index, it in enumerate(row)]
            for row in self.rows
        )
        csv.writer(text, lineterminator="\n").writerows([map(spreadsheet_cell, self.headers), *rows])
        # Without the mark, Excel misreads accents.
        return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()


def markdown_page(title: str, *parts: str | Table) -> str:
    """Return a page of paragraphs and tables."""
    blocks = (part.markdown() if isinstance(part, Table) else markdown_text(part) for part in parts if part)
    return "\n\n".join([f"# {markdown_text(title)}", *blocks]) + "\n"
