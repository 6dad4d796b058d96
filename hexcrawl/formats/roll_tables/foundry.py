"""Read Foundry's roll tables: an exported one, a list of them, or a compendium with one on each line."""

import json
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, Field

from hexcrawl.common.dice import parse_dice
from hexcrawl.common.errors import InputError, located
from hexcrawl.common.names import plain, quoted
from hexcrawl.common.prose import html_prose
from hexcrawl.common.schema import validate
from hexcrawl.formats.documents import Foreign
from hexcrawl.formats.roll_tables.ranges import die_for
from hexcrawl.formats.roll_tables.table import Result, RollTable


class _Result(Foreign):
    range: Annotated[list[int], Field(min_length=2, max_length=2)]
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = Field(None, validation_alias=AliasChoices("documentCollection", "collection"))
    id: str | None = Field(None, validation_alias=AliasChoices("documentUuid", "documentId", "resultId"))

    @property
    def words(self) -> str:
        parts = (plain(html_prose(it or "")) for it in (self.name, self.text, self.description))
        text = ": ".join(dict.fromkeys(filter(None, parts)))
        is_table = any(word in f"{self.collection} {self.id}".lower() for word in ("rolltable", "tables"))
        return f"@UUID[RollTable.{self.id}]{{{text}}}" if is_table else text


class _FoundryTable(Foreign):
    name: str = ""
    id: str | None = Field(None, alias="_id")
    source: str | None = Field(
        None,
        validation_alias=AliasChoices(
            AliasPath("_stats", "exportSource", "uuid"), AliasPath("flags", "core", "sourceId")
        ),
    )
    formula: str | None = None
    replacement: bool = True
    results: list[_Result]


def read(text: str, title: str) -> list[RollTable]:
    """Return the tables in a file whose name is `title`."""
    documents = _documents(text)
    if not documents or not all(isinstance(it, dict) and "results" in it for it in documents):
        raise InputError('this is no roll table of Foundry\'s, which has a "formula" and "results"')
    return [_table(validate(_FoundryTable, it), title) for it in documents]


def _documents(text: str) -> list[Any]:
    documents: list[Any] = []
    rest = text.strip()
    while rest:
        try:
            document, end = json.JSONDecoder().raw_decode(rest)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not valid JSON: {plain(str(error))[:100]}") from None
        inner = document.get("tables", document) if isinstance(document, dict) else document
        documents += inner if isinstance(inner, list) else [inner]
        rest = rest[end:].lstrip()
    return documents


def _table(table: _FoundryTable, title: str) -> RollTable:
    name, remarks = plain(table.name) or title, []
    with located(f"table {quoted(name)}"):
        rows = sorted(table.results, key=lambda it: it.range[0])
        by_range: dict[tuple[int, int], list[str]] = {}
        for row in rows:  # Foundry draws every result of a range, as one encounter
            by_range.setdefault((row.range[0], row.range[1]), []).append(row.words)
        if not by_range:
            raise InputError("it has no results")
        dice = parse_dice(table.formula) if table.formula else die_for(list(by_range))
    if not table.replacement:
        remarks.append("Foundry draws each of its results only once, but here they can come again")
    results = tuple(Result(*span, " and ".join(filter(None, texts))) for span, texts in by_range.items())
    ids = tuple(it.rpartition(".")[2] for it in (table.id, table.source) if it)
    return RollTable(name, dice, results, ids=ids, remarks=tuple(remarks))
