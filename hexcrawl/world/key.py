"""The hex key: what the game master has written about hexes, and the regions that they belong to."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from hexcrawl.common.names import name_key
from hexcrawl.common.prose import paragraphs
from hexcrawl.world.features import Place


@dataclass(frozen=True, slots=True)
class KeyEntry:
    """What the key says of one hex. Both are plain text, and may have several lines.

    Attributes:
        notes: For the game master alone.
        description: To read aloud.
    """

    notes: str = ""
    description: str = ""

    def __bool__(self) -> bool:
        return bool(self.notes or self.description)

    def __add__(self, other: "KeyEntry") -> "KeyEntry":
        return with_text_of(self, other)


@dataclass(frozen=True)
class Region:
    """A named set of hexes. Regions may overlap.

    Attributes:
        secret: Whether the players are kept from its name and its extent.
    """

    name: str
    cells: frozenset[int] = field(repr=False)
    secret: bool = False
    notes: str = field(default="", repr=False)
    description: str = field(default="", repr=False)


_Written = TypeVar("_Written", KeyEntry, Place, Region)


def with_text_of(about: _Written, other: KeyEntry | Place | Region) -> _Written:
    """Return an entry, a place or a region with another's notes and description after its own."""
    notes, description = [about.notes, other.notes], [about.description, other.description]
    return replace(about, notes=paragraphs(notes), description=paragraphs(description))


def merged_regions(regions: Iterable[Region]) -> tuple[Region, ...]:
    """Return the regions that have hexes, with those of one name as one, spelt as it first was."""
    by_name: dict[str, list[Region]] = {}
    for region in regions:
        by_name.setdefault(name_key(region.name), []).append(region)
    merged = (
        replace(
            parts[0],
            cells=frozenset().union(*(it.cells for it in parts)),
            secret=any(it.secret for it in parts),
            notes=paragraphs(it.notes for it in parts),
            description=paragraphs(it.description for it in parts),
        )
        for parts in by_name.values()
    )
    return tuple(region for region in merged if region.cells)
