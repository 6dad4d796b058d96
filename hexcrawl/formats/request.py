"""What a reader is told besides a file's content."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath

from hexcrawl.errors import located
from hexcrawl.grid import Orientation, Parity
from hexcrawl.names import match_stack, name_key, plain, quoted
from hexcrawl.rules import Lexicon, load_lexicon
from hexcrawl.units import Unit
from hexcrawl.world import Stack

NO_HEX = "_"


@dataclass(frozen=True, kw_only=True)
class Request:
    """One file to read, and the user's overrides.

    Attributes:
        folder: Where the files that this one names are found. None forbids opening any.
        scale: The miles between centres, and the unit that they were given in.
        rulesets: The rulesets whose names the map may use, besides the standard ones.
        overlays: The files that led here through `base`, outermost first.
    """

    file_name: str
    folder: Path | None = None
    scale: tuple[float, Unit] | None = None
    terrain_as: Mapping[str, str] = field(default_factory=dict)
    orientation: Orientation | None = None
    shifted: Parity | None = None
    rulesets: tuple[str, ...] = ()
    overlays: tuple[Path, ...] = ()

    @property
    def title(self) -> str:
        """The name of a map whose file gives none."""
        return plain(PurePath(self.file_name).stem) or "Map"

    @cached_property
    def lexicon(self) -> Lexicon:
        """The names that the map may use."""
        return load_lexicon(*self.rulesets)

    @cached_property
    def overrides(self) -> Mapping[str, Stack]:
        """The stack that `terrain_as` gives to each name, by the name's key."""
        stacks = {}
        for name, terrain in self.terrain_as.items():
            with located(f"the terrain given for {quoted(name)}"):
                stacks[name_key(plain(name))] = self.terrain_stack(terrain)
        return stacks

    def terrain_stack(self, text: str) -> Stack:
        """Return the stack that is spelt out in our own names; empty for "_", which is no hex."""
        return () if text.strip() == NO_HEX else match_stack(text, self.lexicon.terrain, "terrain")
