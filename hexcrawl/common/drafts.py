"""The draft that a file is written to first, and the clearing away of those that a killed process left.

A writer holds a lock beside its draft, which the system frees when the process ends in any way. So a
draft whose lock can be taken has no writer.
"""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_DRAFT = re.compile(r"(\.hexcrawl-[0-9a-f]{16})\.draft(\.[^.]*)?")
# Release 1.0.0 took no lock. Eight digits with no letter may be a date in a user's own file's name.
_UNLOCKED_DRAFT = re.compile(
    r"\.(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{8}\.draft\.(json|toml|csv|txt|md|png|svg|pdf)"
)
_DAY_SECONDS = 24 * 60 * 60
_CANNOT_LOCK = (OSError, NotImplementedError)


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """Give an unused name in a file's folder, and afterwards remove whatever still has that name."""
    target.parent.stat()  # the lock would make a missing folder
    _clear_abandoned(target.parent)
    stem = f".hexcrawl-{secrets.token_hex(8)}"
    draft = target.with_name(f"{stem}.draft{target.suffix}")
    with ExitStack() as stack:
        with suppress(*_CANNOT_LOCK):  # on a drive with no locks, nobody can clear the draft away either
            stack.enter_context(_claimed(target.with_name(f"{stem}.lock")))
        stack.callback(_remove, draft)
        yield draft


@contextmanager
def _claimed(lock: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        held = FileLock(lock, timeout=0).acquire()
    except Timeout:
        raise
    except _CANNOT_LOCK:
        _remove(lock)
        raise
    try:
        with held:
            yield
    finally:
        _remove(lock)


def _clear_abandoned(folder: Path) -> None:
    for path in folder.glob(".*.draft*"):
        with suppress(*_CANNOT_LOCK):
            if path.is_symlink() or not path.is_file():
                continue
            if ours := _DRAFT.fullmatch(path.name):
                with _claimed(folder / f"{ours[1]}.lock"):
                    path.unlink()
            elif _UNLOCKED_DRAFT.fullmatch(path.name) and time.time() - path.stat().st_mtime > _DAY_SECONDS:
                path.unlink()


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
