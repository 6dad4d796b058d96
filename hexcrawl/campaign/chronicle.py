"""The journal as the players may read it.

The game master's sentences give true hexes and secret names, so none that could is passed on. Each is
worded afresh from the event's figures and the players' own map, and a kind of event that is not named
here is left out. That goes for every roll, since a gap where a failed check to keep on course had been
would itself tell the party that it is lost.
"""

from collections.abc import Iterator

from hexcrawl.campaign.record import MoveRecord, Record
from hexcrawl.campaign.sight import with_revealed
from hexcrawl.engine.events import Event
from hexcrawl.engine.hazards import HAZARDS
from hexcrawl.world import HexMap
from hexcrawl.world.calendar import moment
from hexcrawl.world.grid import OFF_MAP
from hexcrawl.world.players import players_text

_WORDS = {
    **dict.fromkeys(["day", "weather", "rest", "pace", "fatigue", "harm"], "{text}"),
    **{kind: words for it in HAZARDS for kind, words in it.players_words.items()},
    "depart": "Set out from {where}.",
    "enter": "Reach {where}: {terrain}.",
    "ford": "Ford a river.",
    "camp": "Make camp.",
    "stay": "Stay at {where}.",
    "mode": "Change to {mode} at {where}.",
    "sighting": "{place} comes into sight.",
    "arrive": "Arrive at {where}.",
    "gave_up": "The party gives up at {where}.",
    "collapsed": "The party can go no further.",
    "stranded": "The party is stranded at {where}.",
}


def chronicle(record: Record, world: HexMap, mapped: HexMap, *, first: int) -> tuple[Event, ...]:
    """Return what the players know of the moves from `first` on. `mapped` is their own map of `world`."""
    world = with_revealed(world, record)
    public = {place.name for place in world.places if not place.secret}
    events = []
    for move in record.moves[first:]:
        found_out = {it.hour for it in move.events if it.kind == "found"}
        for it in sorted([*move.events, *move.sightings], key=lambda event: event.hour):
            if it.kind == "sighting" and (it.details.get("secret") or it.details.get("place") not in public):
                continue
            if it.kind == "enter" and it.hour in found_out:  # it saw at once that this was the wrong hex
                continue
            label = it.hex if it.kind == "found" else str(it.details.get("believed_hex") or it.hex)
            if text := _retold(it, _describe(mapped, label), world):
                events.append(Event(it.hour, it.kind, label, it.day, it.time, text))
        events += _revelations(move, record.departure)
    return tuple(events)


def _retold(event: Event, where: str, world: HexMap) -> str:
    if _WORDS.get(event.kind) == "{text}":
        return players_text(event.text, world)  # an encounter's name may be that of its lair
    figures = {key: event.details.get(key, "?") for key in ("terrain", "mode", "place")}
    return _WORDS.get(event.kind, "").format(where=where, **figures)


def _describe(mapped: HexMap, label: str) -> str:
    cell = mapped.grid.cell(mapped.grid.labels.stored(label))
    return label if cell == OFF_MAP else mapped.describe(cell)


def _revelations(move: MoveRecord, departure: float) -> Iterator[Event]:
    state = move.state
    for name in dict.fromkeys(move.revealed):
        text = f"The party learns of {name}."
        yield Event(state.now - departure, "reveal", state.believed_hex, *moment(state.now), text)
