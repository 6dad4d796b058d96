"""One kept map: an overlay that holds its corrections and edits, over an original that is never written."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from hexcrawl.common.errors import InputError, located
from hexcrawl.common.files import decode, noting_reads, read_bytes, stamp
from hexcrawl.common.schema import parse_toml
from hexcrawl.formats.files import READING_KEYS, open_named, with_key
from hexcrawl.formats.history import Direction, History, rewrite
from hexcrawl.formats.native import reader as native
from hexcrawl.formats.native.overlay import EDIT_KEYS, edit_tables, overlay_text
from hexcrawl.formats.request import Request, gathered_path
from hexcrawl.rules import as_ruleset
from hexcrawl.world import HexMap

_BASES_REMEMBERED = 2  # as corrected, and as it came


class _Reading(NamedTuple):
    """A map, and how each file that it asked for stood on disk."""

    world: HexMap
    stamps: Mapping[Path, object]

    @property
    def fresh(self) -> bool:
        return all(stamp(path) == was for path, was in self.stamps.items())


def _reading(world: HexMap, asked: Iterable[Path]) -> _Reading:
    return _Reading(world, {path: stamp(path) for path in asked})


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Make a folder of the store, and put any failure to write into words."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(
            f"cannot keep maps in {folder}: {error.strerror or error}; "
            "choose another folder with hexcrawl serve --maps"
        ) from None


class KeptMap:
    """A map in a `MapStore`. Every change is checked, saved at once, and can be undone.

    Attributes:
        path: The overlay, which `load_map` and every command can read.
    """

    def __init__(
        self, path: Path, settings: Mapping[str, Any] | None = None, *, rules: str | None = None
    ) -> None:
        """Take the `settings` that hold until the overlay is written, and any ruleset to read it with."""
        self.path, self.history = path, History(path.parent / ".history" / path.stem)
        self._unwritten, self._rules = settings, rules
        self._lock = threading.RLock()
        self._latest: _Reading | None = None
        self._bases: dict[str, _Reading] = {}

    @property
    def written(self) -> bool:
        """Whether the overlay is on disk."""
        return self.path.is_file()

    @property
    def world(self) -> HexMap:
        """The map as its files now stand. It is the same object until one of them changes."""
        return self._current().world

    @property
    def missing(self) -> list[str]:
        """The names of the files that the map asks for, and that are not there."""
        return sorted(it.name for it, was in self._current().stamps.items() if not was and it != self.path)

    def tables(self) -> dict[str, Any]:
        """Return all that the overlay says."""
        with located(self.path.name):
            return parse_toml(self._text())

    @property
    def original(self) -> Path:
        """Where the overlay's base is. There is no such file if that is a bundled map."""
        return (self.path.parent / str(self.tables().get("base", ""))).resolve()

    @property
    def gathered(self) -> bool:
        """Whether the original is a copy in the store, with the files that it names."""
        return bool(self.tables().get("gathered"))

    @property
    def keys(self) -> list[str]:
        """The files of the keys that are laid over the map, as the overlay names them."""
        named = self.tables().get("key", [])
        return [named] if isinstance(named, str) else list(named)

    def unedited(self, *, corrected: bool = True) -> HexMap:
        """Return the map without its edits and, unless `corrected`, without its own readings of terrain."""
        left_out = EDIT_KEYS if corrected else (*EDIT_KEYS, "terrain_as")
        return self._read(overlay_text(_without(self.tables(), left_out))).world

    def keep(self) -> None:
        """Write the overlay, if that is yet to be done."""
        with self._changing():
            if not self.written:
                rewrite(self.path, self._text().encode())

    def correct(self, settings: Mapping[str, Any], *, afresh: bool = False) -> None:
        """Set some of the overlay's keys, such as `hex_size`. None takes a key away.

        `afresh` first takes away all that says how to read the original.
        """
        with self._changing():
            self._save(_without(self.tables(), READING_KEYS if afresh else ()) | dict(settings))

    def edit(self, change: Callable[[HexMap], HexMap]) -> None:
        """Save what a function makes of the map."""
        with self._changing():
            if (edited := change(self.world)) != self.world:
                self._save(_without(self.tables(), EDIT_KEYS) | edit_tables(self.unedited(), edited))

    def step(self, direction: Direction) -> None:
        """Undo the last change, or redo the last that was undone."""
        with self._changing():
            if (text := self.history.top(direction)) is None:
                raise InputError(f"there is nothing to {direction}")
            self._write(text, "redo" if direction == "undo" else "undo")
            self.history.pop(direction)

    def add_files(self, files: Mapping[str, bytes]) -> None:
        """Put files beside the copy of the original. One that they replace goes into the history's folder.

        Raises:
            InputError: If the map could not be read with them. All is then as it was.
        """
        with self._changing():
            if not self.gathered:
                raise InputError("this map is read from its own folder, so put the files there")
            folder = self.original.parent
            paths = {gathered_path(folder, name): it for name, it in files.items()}
            before = {path: path.read_bytes() if path.is_file() else None for path in paths}
            changed = [path for path in paths if before[path] != paths[path]]
            for path in changed:
                if (old := before[path]) is not None:
                    rewrite(self.history.folder / f"{path.stat().st_mtime_ns} {path.name}", old)
                rewrite(path, paths[path])
            try:
                self._latest, self._bases = None, {}  # a file may have come under another case
                self._current()
            except InputError:
                for path in changed:
                    if (old := before[path]) is None:
                        path.unlink()
                    else:
                        rewrite(path, old)
                raise

    @contextmanager
    def _changing(self) -> Iterator[None]:
        from filelock import FileLock

        with self._lock, writing_in(self.history.folder), FileLock(self.history.folder / "lock"):
            yield

    def _text(self) -> str:
        if self._unwritten is not None and not self.written:
            return overlay_text(self._unwritten)
        return decode(read_bytes(self.path))

    def _save(self, tables: Mapping[str, Any]) -> None:
        if (text := overlay_text(tables)) != self._text():
            self._write(text, "undo")
            self.history.clear("redo")

    def _write(self, text: str, way_back: Direction) -> None:
        world, stamps = self._read(text)  # what cannot be read is never written
        self.history.push(way_back, self._text())
        rewrite(self.path, text.encode())
        self._latest = _reading(world, [*stamps, self.path])

    def _current(self) -> _Reading:
        with self._lock:
            if self._latest is None or not self._latest.fresh:
                with located(self.path.name):
                    own = {self.path: stamp(self.path)}
                    world, stamps = self._read(self._text())
                self._latest = _Reading(world, {**stamps, **own})
            return self._latest

    def _read(self, text: str) -> _Reading:
        rulesets = (as_ruleset(self._rules).source,) if self._rules else ()
        request = Request(
            file_name=self.path.name, folder=self.path.parent, rulesets=rulesets, overlays=(self.path,)
        )
        with noting_reads(request.asked.add):
            world = native.read(text, request, self._base, with_key)
        world = replace(world, origin=self.path, rules=rulesets[0] if rulesets else world.rules)
        return _reading(world, request.asked)

    def _base(self, reference: str, request: Request) -> HexMap:
        """Return the original, which is read again only if it or the way of reading it has changed."""
        key = repr((reference, request))
        with self._lock:
            base = self._bases.pop(key, None)
            if base is None or not base.fresh:
                asking = replace(request, asked=set())
                with noting_reads(asking.asked.add):
                    base = _reading(open_named(reference, asking), asking.asked)
            self._bases = dict([*self._bases.items(), (key, base)][-_BASES_REMEMBERED:])
        request.asked.update(base.stamps)
        return base.world


def _without(tables: Mapping[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    return {key: value for key, value in tables.items() if key not in keys}
