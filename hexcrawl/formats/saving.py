"""Save a map in the format that a file's suffix names."""

from importlib import import_module
from pathlib import Path

from hexcrawl.common.errors import InputError
from hexcrawl.common.files import StrPath, write_text
from hexcrawl.common.names import quoted
from hexcrawl.rules import load_lexicon
from hexcrawl.world import HexMap

_WRITERS = {".toml": "native_writer", ".csv": "sheet_writer", ".txt": "textmapper_writer"}
SAVE_SUFFIXES = tuple(_WRITERS)


def save_map(world: HexMap, path: StrPath) -> tuple[str, ...]:
    """Write a map as our TOML (.toml), as a hex key (.csv) or for Text Mapper (.txt).

    Returns:
        Warnings about whatever that format cannot hold. Our own holds everything.

    Raises:
        InputError: If the suffix is none of those, the file cannot be written, or it could not be read
            again since the map's ruleset lacks one of its names.
    """
    target = Path(path)
    writer = _WRITERS.get(target.suffix.lower())
    if writer is None:
        raise InputError(f"cannot write {path}: a map's file must end in one of: {', '.join(SAVE_SUFFIXES)}")
    if writer == _WRITERS[".toml"]:
        _check_names(world)
    text, warnings = import_module(f"hexcrawl.formats.{writer}").write(world, target.resolve().parent)
    write_text(target, text)
    return tuple(warnings)


def _check_names(world: HexMap) -> None:
    """Our file names one ruleset, but a map may have been read with the names of several."""
    lexicon = load_lexicon(world.rules)
    for layer in ("terrain", "path", "weather", "climate"):
        used = {name for stack in getattr(world, layer).counts() for name in stack}
        used |= {road.kind for road in world.roads if layer == "path"}
        for name in sorted(used.difference(getattr(lexicon, layer))):
            raise InputError(
                f"the saved map would go by the rules {quoted(Path(world.rules).name)}, which have no "
                f"{layer} {quoted(name)}; give it a ruleset that has"
            )
