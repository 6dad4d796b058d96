"""An output's name is taken. Maps and rules then need `--force`, and other outputs keep what was there."""

import shutil
import tempfile
from itertools import count
from pathlib import Path

import click

from hexcrawl.cli.terminal import warn
from hexcrawl.common.errors import InputError
from hexcrawl.common.names import plain

_OUR_MARKS = {
    ".png": b"tEXtSoftware\0hexcrawl",
    ".svg": b"<dc:title>hexcrawl</dc:title>",
    ".pdf": b"/Creator (hexcrawl)",
}
_END_BYTES = 2**20  # a PDF has its mark near the end

force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


def refuse_existing(output: Path, *, force: bool) -> None:
    """Raise an InputError if writing would lose a file, unless the user has said to."""
    if output.exists() and not force:
        raise InputError(f"{plain(str(output))} already exists; add --force to replace it")


def keep_unless_ours(old: Path, draft: Path, *, for_players: bool) -> None:
    """Copy a file that is about to be replaced, unless it is empty or an earlier output like the draft."""
    if not old.stat().st_size or _is_like(old, draft):
        return
    if for_players:  # it may be the GM's version, in a folder that the players share
        copy = Path(tempfile.mkdtemp(prefix="hexcrawl-"), old.name)
        where = str(copy)
    else:
        names = (old.with_stem(f"{old.stem}.old{number if number > 1 else ''}") for number in count(1))
        copy = next(it for it in names if not (it.exists() or it.is_symlink()))
        where = copy.name
    shutil.copy2(old, copy)
    warn([f"{plain(old.name)} held something else, which is kept as {plain(where)}"])


def _is_like(old: Path, draft: Path) -> bool:
    with old.open("rb") as file, draft.open("rb") as new:
        if mark := _OUR_MARKS.get(old.suffix.lower()):
            start = file.read(_END_BYTES)
            file.seek(max(old.stat().st_size - _END_BYTES, 0))
            return mark in start or mark in file.read()
        return file.readline(_END_BYTES) == new.readline(_END_BYTES)
