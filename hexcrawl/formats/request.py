"""What a reader is told besides a file's content."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath

from hexcrawl.common.errors import InputError, located
from hexcrawl.common.files import decode, read_bytes
from hexcrawl.common.names import find_name, match_stack, name_key, plain, quoted
from hexcrawl.common.units import Unit
from hexcrawl.formats import vocabulary
from hexcrawl.rules import Lexicon, load_lexicon
from hexcrawl.world import Stack
from hexcrawl.world.grid import Orientation, Parity

NO_HEX = "_"


def terrain_key(name: str) -> str:
    """Return the form in which a user's terrain name is compared with a source's. "Tile 7" is "7"."""
    key = name_key(plain(name.replace(",", " ")))
    return re.sub(r"^(?:tile|gid)(?=\d+$)", "", key) or plain(name)


def refuse_network(name: str) -> None:
    """Refuse a URL, or a share on another machine, that a map's file names."""
    if re.match(r"[A-Za-z][A-Za-z0-9+.-]+://|[/\\]{2}", name):
        raise InputError("nothing is fetched from a network")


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
                stacks[terrain_key(name)] = self.terrain_stack(terrain)
        return stacks

    def terrain_stack(self, text: str) -> Stack:
        """Return the stack spelt out in our own names, or in other words for them; empty for "_", no hex."""
        if text.strip() == NO_HEX:
            return ()
        known = self.lexicon.terrain
        parts = (find_name(it, known) or vocabulary.synonym(it) or it for it in re.split("[+,]", text))
        return match_stack("+".join(parts), known, "terrain")

    def names_terrain(self, text: str) -> bool:
        """Tell whether text is exactly a terrain's name: one of ours, or one that the user has explained."""
        return terrain_key(text) in self.overrides or find_name(text, self.lexicon.terrain) is not None

    def knows_terrain(self, text: str) -> bool:
        """Tell whether text has anything in it that we can read as terrain."""
        return bool(vocabulary.read_terrain(text)) or self.names_terrain(text)

    def open_beside(self, name: str) -> tuple[Path, str]:
        """Return the full path and the text of a file that the map names.

        Raises:
            InputError: If it is an address on a network, cannot be read, or no file may be opened.
        """
        refuse_network(name)
        if self.folder is None:
            raise InputError("an uploaded map cannot open other files")
        path = self.folder / name
        if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
            raise InputError("there is no such file")
        return path.resolve(), decode(read_bytes(path))
