"""The user's own readings of terrain names: `--terrain-as` and an overlay's [terrain_as]."""

from collections.abc import Iterable, Sequence

from hexcrawl.formats.request import Request
from hexcrawl.names import name_key, plain, quoted, suggestion
from hexcrawl.world import Stack


def _keys(name: str) -> list[str]:
    """Return the keys by which a user may mean a source's name, the most exact first."""
    return [name_key(name), name_key(name.rpartition("/")[2])]


def override_for(name: str, request: Request, otherwise: Stack) -> Stack:
    """Return the stack that the user gave to a source's name."""
    return next((request.overrides[key] for key in _keys(name) if key in request.overrides), otherwise)


def unused_overrides(names: Sequence[str], request: Request) -> tuple[str, ...]:
    """Return a warning for each override that names nothing on the map."""
    known: Iterable[str] = {key for name in names for key in _keys(name)}
    return tuple(
        f"no terrain on this map is called {quoted(name)}, so it is not replaced{suggestion(name, names)}"
        for name in request.terrain_as
        if name_key(plain(name)) not in known
    )
