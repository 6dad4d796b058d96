"""Read users' files within the size limit, and write files whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bs4 import UnicodeDammit

from hexcrawl.errors import InputError
from hexcrawl.limits import MAX_FILE_BYTES

StrPath = str | os.PathLike[str]


def check_size(byte_count: int) -> None:
    """Refuse a file, or what it unpacks to, past the limit."""
    if byte_count > MAX_FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")


def read_bytes(path: Path) -> bytes:
    """Return a file's content. The caller names the file in any error."""
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)  # a device or a pipe has no size to check first
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read it: {getattr(error, 'strerror', error)}") from None
    check_size(len(data))
    return data


def decode(data: bytes) -> str:
    """Return a file's text, with every line ending in a bare line feed."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup if data else ""
    return (text or "").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a draft to write, which takes the place of `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(4)}.draft{target.suffix}"
    try:
        try:
            if target.exists() and not target.is_file():
                raise InputError(f"cannot write {path}: it is not an ordinary file")
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            if draft.exists():
                draft.unlink()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def write_text(path: StrPath, text: str) -> None:
    """Write a UTF-8 text file whole, or leave what was there."""
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def spreadsheet_cell(text: str) -> str:
    """Return a user's text so that a spreadsheet shows it and does not run it as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
