"""A journey's log, summed up one day's march at a time."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise

from hexcrawl.common.wording import counted, duration
from hexcrawl.engine.events import (
    CampMade,
    DayBegun,
    Ended,
    FordBegun,
    HexReached,
    HourBegun,
    LogEntry,
    ModeChanged,
    StayBegun,
)
from hexcrawl.results.narration import OUTCOMES, REASONS, halt_reason
from hexcrawl.trip.costs import Costs
from hexcrawl.world.calendar import moment


@dataclass(frozen=True)
class Day:
    """One day's march.

    Attributes:
        day: The day on which it begins.
        start: The time at which it begins.
        end: The time at which it ends, which may be after midnight.
        hex: Where it ends.
        mid_step: Whether that is on the way through the hex, and not at its middle.
        ending: "camp", "stay", "underway" for a vessel that goes on, or else the journey's outcome.
        reason: For a camp, the `reason` of its event; otherwise None.
        text: Why it ends there, in words.
        going: The roads, terrains and vessels of the day, most used first.
        passes: The hexes with a place that it passes before its end.
        notes: Fords, changes of mode and short stays.
    """

    day: int
    start: str
    end: str
    hex: str
    mid_step: bool
    miles: float
    march_hours: float
    ending: str
    reason: str | None
    text: str
    going: tuple[str, ...]
    passes: tuple[str, ...]
    notes: tuple[str, ...]


def itinerary(costs: Costs, log: Sequence[LogEntry], places: Container[int]) -> tuple[Day, ...]:
    """Return the days of a journey; none if it ends where it starts."""
    marches = DayBegun | HourBegun | HexReached | CampMade
    first = next((index for index, it in enumerate(log) if isinstance(it.what, marches)), None)
    if first is None:
        return ()
    starts = sorted({first, *(index for index, it in enumerate(log) if isinstance(it.what, DayBegun))})
    return tuple(
        _day(costs, log[start : end + 1], places) for start, end in pairwise([*starts, len(log) - 1])
    )


def _day(costs: Costs, log: Sequence[LogEntry], places: Container[int]) -> Day:
    """Sum up the entries from one day's start to the next, or to the journey's end."""
    world, first = costs.expedition.world, log[0]
    night = costs.tables.parameters.camp_hours
    halts = (
        it
        for it in log
        if isinstance(it.what, CampMade)
        or (isinstance(it.what, StayBegun) and it.what.until - it.clock >= night)
    )
    last = log[-1] if isinstance(log[-1].what, Ended) else next(halts, log[-1])
    if isinstance(last.what, CampMade):
        ending, text = "camp", halt_reason(costs, last)
    elif isinstance(last.what, StayBegun):
        ending, text = "stay", f"a stay of {duration(last.what.until - last.clock)}"
    elif isinstance(last.what, Ended):
        ending = OUTCOMES[last.what.outcome]
        text = ending.replace("_", " ")
    else:
        ending, text = "underway", "travelling on without a halt"
    entered = (it.here for it in log if isinstance(it.what, HexReached) and it.here != last.here)
    return Day(
        day=moment(first.clock).day,
        start=moment(first.clock).time,
        end=moment(last.clock).time,
        hex=world.grid.label(last.here),
        mid_step=bool(last.share),
        miles=(last.steps - first.steps) * world.hex_miles,
        march_hours=last.march_hours - first.march_hours,
        ending=ending,
        reason=REASONS[last.what.reason] if isinstance(last.what, CampMade) else None,
        text=text,
        going=tuple(
            name
            for name, _ in Counter(
                costs.going_name(it.mode, it.here, it.side_type) for it in log if _moving(it)
            ).most_common()
        ),
        passes=tuple(world.grid.label(cell) for cell in entered if cell in places),
        notes=_notes(costs, [it for it in log if it is not last]),
    )


def _moving(it: LogEntry) -> bool:
    return isinstance(it.what, HexReached) or (isinstance(it.what, HourBegun) and it.share > 0)


def _notes(costs: Costs, log: Sequence[LogEntry]) -> tuple[str, ...]:
    fords = sum(isinstance(it.what, FordBegun) for it in log)
    return (
        *([counted(fords, "ford")] if fords else []),
        *(
            f"change to {costs.expedition.modes[it.mode].name}"
            for it in log
            if isinstance(it.what, ModeChanged)
        ),
        *(f"stay {duration(it.what.until - it.clock)}" for it in log if isinstance(it.what, StayBegun)),
    )
