"""Write a party as its file."""

from collections.abc import Mapping
from typing import Any

from hexcrawl.common.errors import InputError
from hexcrawl.common.schema import FORMAT
from hexcrawl.rules.party import Party


def party_tables(party: Party) -> dict[str, Any]:
    """Return the tables of the file that gives a party, without its format."""
    members = [
        _filled({"name": it.name, "speed": it.speed, **it.bonuses, "speed_under": dict(it.speed_under)})
        for it in party.members
    ]
    return _filled(vars(party) | {"mode_speeds": dict(party.mode_speeds), "members": members})


def party_text(tables: Mapping[str, Any]) -> str:
    """Return the party file that has some tables."""
    import tomlkit  # slow to import, and a move in a game never needs it

    try:
        return tomlkit.dumps({"format": FORMAT, **tables})
    except (TypeError, ValueError):
        raise InputError("a party holds only names, numbers and lists of members") from None


def _filled(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value not in (None, {})}
