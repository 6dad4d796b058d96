"""Rests, camps and stays: the time in which the party does not march."""

from hexcrawl.engine.events import AWAITING_LIGHT, CAMP, REST, STAY, record
from hexcrawl.engine.fatigue import sleep
from hexcrawl.engine.pace import is_dark
from hexcrawl.engine.state import CAMPED, EPSILON, NO_HALT, RESTING, STAYING, State
from hexcrawl.engine.tables import Tables


def rest(s: State, reason: int, until: int, used: float) -> None:
    """Rest until the clock reads an hour, and some more of it is used."""
    _halt(s, RESTING, until, used)
    record(s, REST, reason, end_of_halt(s))


def camp(t: Tables, s: State, reason: int) -> None:
    """Camp until the day's start on the day after this march began, or for a whole night if later."""
    began = s.clock if s.day_not_begun else s.day_began
    morning = (began // 24 + 1) * 24 + t.parameters.day_start
    _halt(s, CAMPED, max(morning, s.clock + (s.hour_fraction > 0) + t.parameters.camp_hours), 0.0)
    record(s, CAMP, reason, end_of_halt(s))


def stay(s: State, hours: float) -> None:
    """Stay where the party is. An hour of that is a rest, and a camp's length is a night's sleep."""
    until, used = hour_and_share(s.clock + s.hour_fraction + hours)
    _halt(s, STAYING, until, used)
    record(s, STAY, 0, end_of_halt(s))


def _halt(s: State, kind: int, until: int, used: float) -> None:
    """Begin a halt. One that ends within the hour leaves that hour's march as it was decided."""
    s.hour_begun = s.hour_begun and until == s.clock
    s.halt, s.halted_at, s.halt_hour, s.halt_fraction = kind, s.clock + s.hour_fraction, until, used


def hour_and_share(time: float) -> tuple[int, float]:
    """Split a reading of the clock. Nearly on the hour is on it."""
    hour = int(time + EPSILON)
    return hour, time - hour if time - hour > EPSILON else 0.0


def end_of_halt(s: State) -> float:
    """Return what the clock will read when the halt is over."""
    return s.halt_hour + s.halt_fraction


def sit_out(t: Tables, s: State, at_most_until: int) -> None:
    """Let a halt pass, to its end or to the top of some hour before that."""
    began, over = s.clock + s.hour_fraction, end_of_halt(s) <= at_most_until
    s.clock, s.hour_fraction = (s.halt_hour, s.halt_fraction) if over else (at_most_until, 0.0)
    if s.halt == RESTING:
        s.rest_hours += s.clock + s.hour_fraction - began
    elif s.halt == CAMPED:
        s.camp_hours += s.clock + s.hour_fraction - began
    else:
        s.stay_hours += s.clock + s.hour_fraction - began
    if over:
        _end_halt(t, s)


def _end_halt(t: Tables, s: State) -> None:
    kind, length = s.halt, end_of_halt(s) - s.halted_at + EPSILON
    s.halt = NO_HALT
    if kind == CAMPED:
        sleep(t, s)
    elif length >= t.parameters.camp_hours:
        for _ in range(max(1, int(length / 24))):
            sleep(t, s)
        await_light(t, s)
    elif length >= 1:
        s.stint = 0


def await_light(t: Tables, s: State) -> None:
    """Keep a rested party from setting out in the dark, unless it marches by night anyway."""
    if is_dark(t, s.clock) and not (
        t.parameters.night_march or is_dark(t, t.parameters.day_start) or s.nonstop
    ):
        _halt(s, CAMPED, s.clock + (t.parameters.day_start - s.clock) % 24, 0.0)
        record(s, CAMP, AWAITING_LIGHT, end_of_halt(s))
