"""Save a map in the format that a file's suffix names."""

from importlib import import_module
from pathlib import Path

from hexcrawl.errors import InputError
from hexcrawl.files import StrPath, write_text
from hexcrawl.world import HexMap

_WRITERS = {".toml": "native_writer", ".csv": "sheet_writer", ".txt": "textmapper_writer"}
SAVE_SUFFIXES = tuple(_WRITERS)


def save_map(world: HexMap, path: StrPath) -> tuple[str, ...]:
    """Write a map as our TOML (.toml), as a hex key (.csv) or for Text Mapper (.txt).

    Returns:
        Warnings about whatever that format cannot hold. Our own holds everything.

    Raises:
        InputError: If the suffix is none of those, or the file cannot be written.
    """
    target = Path(path)
    writer = _WRITERS.get(target.suffix.lower())
    if writer is None:
        raise InputError(f"cannot write {path}: a map's file must end in one of: {', '.join(SAVE_SUFFIXES)}")
    text, warnings = import_module(f"hexcrawl.formats.{writer}").write(world, target.resolve().parent)
    write_text(target, text)
    return tuple(warnings)
