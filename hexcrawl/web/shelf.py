"""The maps and rulesets that the page may use. A request picks among them, and can never name a file."""

import hashlib
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hexcrawl.common.errors import InputError
from hexcrawl.common.names import find_name, match_name, plain
from hexcrawl.common.wording import option_words
from hexcrawl.formats import bundled_maps, load_map, read_map
from hexcrawl.rules import Ruleset, bundled_rulesets, load_ruleset
from hexcrawl.world import HexMap

FIRST_MAP = "kingdom"
_UPLOADS_KEPT = 6


@dataclass(frozen=True, eq=False)
class OpenMap:
    """A map that has been read.

    Attributes:
        id: What requests call it.
        words: Its name and the options for reading it, as on a command line.
        options: The keywords with which `load_map` read it; None for an upload, which is nowhere on disk.
    """

    id: str
    world: HexMap
    words: tuple[str, ...]
    options: Mapping[str, Any] | None


def given_map(world: HexMap, words: Sequence[str], options: Mapping[str, Any]) -> OpenMap:
    """Return the map that the command line named."""
    bundled = find_name(words[0], bundled_maps()) if world.origin is None and len(words) == 1 else None
    return OpenMap(bundled or _lasting_id(world.origin, words), world, tuple(words), options)


def _lasting_id(*marks: object) -> str:
    """Return an id that is the same at the next sitting, so that the browser finds its trip again."""
    return hashlib.sha256(repr(marks).encode()).hexdigest()[:12]


class Shelf:
    """The bundled maps and rules, those named on the command line, and the latest uploads."""

    def __init__(self, given: OpenMap | None = None, *, rules: str | None = None) -> None:
        """Offer a map that is already read, and a ruleset's name or file to use in place of each map's."""
        self.first, self.usual_rules = given.id if given else FIRST_MAP, rules
        self._maps = {given.id: given} if given else {}
        self._lock = threading.Lock()
        for name in bundled_maps():
            self._maps.setdefault(name, OpenMap(name, load_map(name), (name,), {}))

    def maps(self) -> list[OpenMap]:
        """Return every map on offer."""
        return list(self._maps.values())

    def map(self, id: str) -> OpenMap:
        """Return a map by its id, or raise an InputError."""
        if (found := self._maps.get(id)) is None:
            raise InputError("that map is no longer open; open it again")
        return found

    def upload(
        self, content: bytes, name: str, *, options: Mapping[str, str], terrain_as: Mapping[str, str]
    ) -> OpenMap:
        """Read a file's content, with `read_map`'s options, and keep it in place of the oldest upload."""
        name = plain(Path(name).name)
        readings = [f"{theirs}={ours}" for theirs, ours in terrain_as.items()]
        world = read_map(content, name, terrain_as=terrain_as, **options)
        words = (name, *option_words({**options, "terrain_as": readings}))
        opened = OpenMap(_lasting_id(hashlib.sha256(content).digest(), words), world, words, None)
        with self._lock:
            others = [it for it in self.maps() if it.id != opened.id]
            dropped = [it for it in others if it.options is None][: 1 - _UPLOADS_KEPT]
            self._maps = {it.id: it for it in (*others, opened) if it not in dropped}
        return opened

    def rulesets(self, world: HexMap) -> dict[str, str]:
        """Return the name or file of each ruleset on offer for a map, by its name. The usual one is first."""
        sources = (self.usual_rules or world.rules, world.rules, *bundled_rulesets())
        offered: dict[str, str] = {}
        for source in sources:
            name = Path(source).name
            offered.setdefault(name, source)
        return offered

    def ruleset(self, world: HexMap, name: str | None) -> Ruleset:
        """Return a ruleset on offer, by default the usual one."""
        return load_ruleset(self._source(world, name))

    def rules_to_name(self, world: HexMap, name: str | None) -> str | None:
        """Return the name or file of a ruleset on offer; None if the map's file would choose it anyway."""
        source = self._source(world, name)
        # A map that was read with --rules has those in place of its file's own.
        return None if source == world.rules and not self.usual_rules else source

    def _source(self, world: HexMap, name: str | None) -> str:
        offered = self.rulesets(world)
        return offered[match_name(name, offered, "ruleset") if name else next(iter(offered))]
