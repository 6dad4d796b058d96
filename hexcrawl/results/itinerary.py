"""A journey's log, summed up one day's march at a time."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise

from hexcrawl.common.wording import counted, duration
from hexcrawl.engine import events as kinds
from hexcrawl.engine.events import Happening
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


def itinerary(costs: Costs, log: Sequence[Happening], places: Container[int]) -> tuple[Day, ...]:
    """Return the days of a journey; none if it ends where it starts."""
    marches = (kinds.DAY, kinds.HOUR, kinds.ENTER, kinds.CAMP)
    first = next((index for index, it in enumerate(log) if it.kind in marches), None)
    if first is None:
        return ()
    starts = sorted({first, *(index for index, it in enumerate(log) if it.kind == kinds.DAY)})
    return tuple(
        _day(costs, log[start : end + 1], places) for start, end in pairwise([*starts, len(log) - 1])
    )


def _day(costs: Costs, log: Sequence[Happening], places: Container[int]) -> Day:
    """Sum up the happenings from one day's start to the next, or to the journey's end."""
    world, first = costs.expedition.world, log[0]
    night = costs.tables.parameters.camp_hours
    halts = (
        it
        for it in log
        if it.kind == kinds.CAMP or (it.kind == kinds.STAY and it.values[1] - it.clock >= night)
    )
    last = log[-1] if log[-1].kind == kinds.END else next(halts, log[-1])
    if last.kind == kinds.CAMP:
        ending, text = "camp", halt_reason(costs, last)
    elif last.kind == kinds.STAY:
        ending, text = "stay", f"a stay of {duration(last.values[1] - last.clock)}"
    elif last.kind == kinds.END:
        ending = OUTCOMES[int(last.values[0])]
        text = ending.replace("_", " ")
    else:
        ending, text = "underway", "travelling on without a halt"
    entered = (it.here for it in log if it.kind == kinds.ENTER and it.here != last.here)
    return Day(
        day=moment(first.clock).day,
        start=moment(first.clock).time,
        end=moment(last.clock).time,
        hex=world.grid.label(last.here),
        mid_step=bool(last.share),
        miles=(last.steps - first.steps) * world.hex_miles,
        march_hours=last.march_hours - first.march_hours,
        ending=ending,
        reason=REASONS[int(last.values[0])] if last.kind == kinds.CAMP else None,
        text=text,
        going=tuple(
            name
            for name, _ in Counter(
                costs.going_name(it.mode, it.here, it.side_kind) for it in log if _moving(it)
            ).most_common()
        ),
        passes=tuple(world.grid.label(cell) for cell in entered if cell in places),
        notes=_notes(costs, [it for it in log if it is not last]),
    )


def _moving(it: Happening) -> bool:
    return it.kind == kinds.ENTER or (it.kind == kinds.HOUR and it.share > 0)


def _notes(costs: Costs, log: Sequence[Happening]) -> tuple[str, ...]:
    fords = sum(it.kind == kinds.FORD for it in log)
    return (
        *([counted(fords, "ford")] if fords else []),
        *(f"change to {costs.expedition.modes[it.mode].name}" for it in log if it.kind == kinds.MODE),
        *(f"stay {duration(it.values[1] - it.clock)}" for it in log if it.kind == kinds.STAY),
    )
