"""The user's own readings of terrain names: `--terrain-as` and an overlay's [terrain_as]."""

from collections.abc import Mapping, Sequence

from hexcrawl.common.errors import InputError
from hexcrawl.common.names import quoted, suggestion
from hexcrawl.formats import vocabulary
from hexcrawl.formats.request import Request, terrain_key
from hexcrawl.world import Stack


def parse_override(text: str) -> tuple[str, str]:
    """Return the name and the terrain in "NAME=TERRAIN"."""
    name, _, terrain = (part.strip(" \"'“”") for part in text.rpartition("="))
    if not name or not terrain:
        raise InputError(f'expected NAME=TERRAIN, such as "Sludge Forest=marsh", not {quoted(text)}')
    return name, terrain


def overridden(name: str, request: Request, gloss: Mapping[str, str]) -> Stack | None:
    """Return a source name's stack if the user has given that of the name, or of a part of it.

    `gloss` puts some names, or parts of them, into words that the vocabulary knows.
    """
    given = request.overrides
    if not given or terrain_key(name) in given:
        return given.get(terrain_key(name))
    parts = vocabulary.parts(gloss.get(name, name))
    stacks = [given[terrain_key(part)] for part in parts if terrain_key(part) in given]
    if not stacks:
        return None
    others = [vocabulary.meaning(gloss.get(part, part)) for part in parts if terrain_key(part) not in given]
    if not all(stacks) or (len(stacks) == 1 and not vocabulary.combine(others)):
        return min(stacks)
    return vocabulary.combine([*(vocabulary.Meaning(frozenset(stack)) for stack in stacks), *others])


def unused_overrides(names: Sequence[str], request: Request) -> tuple[str, ...]:
    """Return a warning for each override that names nothing on the map."""
    if not request.terrain_as:
        return ()
    known = {terrain_key(part): part for name in names for part in (name, *vocabulary.parts(name))}
    return tuple(
        f"no terrain on this map is called {quoted(name)}, so nothing was replaced"
        + (suggestion(name, known.values()) or "; hexcrawl info lists the names")
        for name in request.terrain_as
        if terrain_key(name) not in known
    )
