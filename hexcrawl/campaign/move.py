"""A move, as the game reports it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from hexcrawl.campaign.questions import Question
from hexcrawl.campaign.record import (
    EventRecord,
    MoveRecord,
    Record,
)
from hexcrawl.results.narration import Event
from hexcrawl.world.calendar import moment


@dataclass(frozen=True)
class Move:
    """One move and what came of it, for the game master's eyes.

    Attributes:
        move: Its number. The start is move 0.
        command: Such as "go NE".
        day: When it ended, as is `time`.
        hex: Where the party really was by then.
        believed_hex: Where it believed that it was, if it was lost; otherwise None.
        march_hours: Since the game began, as is `elapsed_hours`.
        events: What happened, as `travel` would tell it.
        sightings: Events of kind "sighting", one for each place that came into sight.
        stopped: Why it ended short: "encounter", "failed_test", "lost", "swept", "fatigue", "hunger",
            "sighting", "collapsed", "stranded" or "gave_up". None if it ran to its end.
        changed: Which of the "map", the "party" and the "rules" had changed since the move before.
        question: The roll that it is waiting for. Until `Game.roll` has answered the last, the move
            is not part of the game, and holds only what has happened so far.
    """

    move: int
    command: str
    day: int
    time: str
    hex: str
    believed_hex: str | None
    march_hours: float
    elapsed_hours: float
    events: tuple[Event, ...]
    sightings: tuple[Event, ...]
    stopped: str | None
    note: str
    changed: tuple[str, ...]
    question: Question | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return the move as JSON-ready data."""
        told = {name: [it.to_dict() for it in getattr(self, name)] for name in ("events", "sightings")}
        return vars(self) | told | {"question": self.question and vars(self.question)}


def told(record: Record, number: int, move: MoveRecord, question: Question | None = None) -> Move:
    """Return a stored move as callers see it."""

    def events(stored: Sequence[EventRecord]) -> tuple[Event, ...]:
        return tuple(Event(**dict(it)) for it in stored)

    state = move.state
    return Move(
        number,
        move.command,
        *moment(state.now),
        hex=state.hex,
        believed_hex=state.lost.believed_hex if state.lost else None,
        march_hours=state.march_hours,
        elapsed_hours=state.now - record.departure,
        events=events(move.events),
        sightings=events(move.sightings),
        stopped=move.stopped,
        note=move.note,
        changed=move.changed,
        question=question,
    )
