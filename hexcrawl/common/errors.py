"""The errors that hexcrawl raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class HexcrawlError(Exception):
    """The base of all our errors. Its message is written for the game master."""


class InputError(HexcrawlError, ValueError):
    """A file, name or number cannot be used. The command line exits with 2."""


class NoRouteError(HexcrawlError):
    """Nothing joins two hexes. The command line exits with 1."""


@contextmanager
def located(where: object) -> Iterator[None]:
    """Put a file's name, or a place in it, in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
