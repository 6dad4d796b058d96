"""What only a party at the table does: turn back, pass part of a halt, look ahead. In Python only."""

import math

from hexcrawl.engine.halts import end_of_halt, sit_out
from hexcrawl.engine.hazards.lost import beside
from hexcrawl.engine.march import advance, is_free
from hexcrawl.engine.state import (
    AT_CENTRE,
    CAMPED,
    ENTERING,
    EPSILON,
    FORDING,
    LEAVING,
    NO_HALT,
    RESTING,
    UNDERWAY,
    Course,
    State,
)
from hexcrawl.engine.tables import Tables


def now(s: State) -> float:
    """Return the clock's reading, in hours since midnight before day 1."""
    return s.clock + s.hour_fraction


def awaits_orders(s: State) -> bool:
    """Tell whether a journey that ended in this hex would end at this instant."""
    return is_free(s) and not (s.test_due and not s.hour_begun)


def side_of_step(t: Tables, s: State) -> int:
    """Return the side that a party in mid-step is really crossing."""
    return next(side for side in range(6) if beside(t, s.cell, side) == s.next_cell)


def step_as_believed(t: Tables, s: State) -> tuple[int, int]:
    """Return the cells that the party believes it is leaving and making for; at a centre, they are one."""
    if not s.veer:
        return s.cell, s.next_cell
    if s.part == AT_CENTRE:
        return s.believed, s.believed
    back = (side_of_step(t, s) - s.veer + 3) % 6
    return (beside(t, s.believed, back) if s.part == ENTERING else s.believed), s.next_believed


def turn_back(t: Tables, s: State) -> None:
    """Face a party in mid-step the way that it came. A ford half crossed is given up at once."""
    back = (side_of_step(t, s) + 3) % 6
    s.next_believed = step_as_believed(t, s)[0]
    s.cell, s.next_cell = s.next_cell, s.cell
    s.side_type = t.sides[s.cell, back]
    s.share_left = 1.0 if s.part == FORDING else 1 - s.share_left
    s.part, s.needs_pricing = LEAVING if s.part == ENTERING else ENTERING, True


def only_waits(t: Tables, course: Course, s: State) -> bool:
    """Tell whether the next thing that a halted party does is to let time pass."""
    twin = s.copy()
    twin.table = None
    twin.halted_at, twin.halt_hour, twin.halt_fraction = (
        now(s),
        s.clock + 1,
        0.0,
    )  # a long halt is slow to see out
    advance(t, course, twin)
    return now(twin) > now(s)


def hours_to_halts(t: Tables, course: Course, s: State) -> tuple[float | None, float]:
    """Return the marching hours until a rest, if one comes before the camp, and until the camp.

    The party must roll no dice, be in no halt, and not be travelling round the clock.
    """
    twin, to_rest = s.copy(), None
    twin.delay_left, twin.delay_hours = (
        math.inf,
        0.0,
    )  # a delay uses up the day as marching does, but goes nowhere
    while twin.outcome == UNDERWAY and twin.halt != CAMPED:
        if twin.halt == RESTING and to_rest is None:
            to_rest = twin.delay_hours
        advance(t, course, twin)
    return to_rest, twin.delay_hours


def sit_towards(t: Tables, s: State, end: float) -> None:
    """Let up to an hour of a halt pass, but no more than brings the clock to `end`."""
    if s.halt != NO_HALT and end < min(end_of_halt(s), s.clock + 1) - EPSILON:
        s.hour_fraction = end - s.clock
    else:
        sit_out(t, s, s.clock + 1)
