"""Rests, camps and stays: the time in which the party does not march."""

from hexcrawl.expedition.tables import Tables
from hexcrawl.march.fatigue import sleep
from hexcrawl.march.happenings import AWAITING_LIGHT, CAMP, REST, STAY, record
from hexcrawl.march.pace import is_dark
from hexcrawl.march.state import CAMPED, EPSILON, NO_HALT, RESTING, STAYING, State


def rest(s: State, reason: int, until: float) -> None:
    """Rest until the clock reads `until`."""
    _halt(s, RESTING, until)
    record(s, REST, reason, until)


def camp(t: Tables, s: State, reason: int) -> None:
    """Camp until the day's start on the day after this march began, or for a whole night if later."""
    began = s.clock if s.fresh else s.began
    morning = (began // 24 + 1) * 24 + t.figures.day_start
    _halt(s, CAMPED, max(morning, s.clock + (s.used > 0) + t.figures.camp_hours))
    record(s, CAMP, reason, s.until)


def stay(s: State, hours: float) -> None:
    """Stay where the party is. An hour of that is a rest, and a camp's length is a night's sleep."""
    _halt(s, STAYING, s.clock + s.used + hours)
    record(s, STAY, 0, s.until)


def _halt(s: State, kind: int, until: float) -> None:
    # A pause that ends within the hour leaves that hour's march as it was decided.
    s.underway = s.underway and until < s.clock + 1 - EPSILON
    s.halt, s.halted_at, s.until = kind, s.clock + s.used, float(until)


def sit_out(t: Tables, s: State) -> None:
    """Let a halt pass: all of it at once, or as far as the next hour in which something can happen."""
    end = min(s.until, s.watched + 1.0) if s.wild else s.until
    hours = end - s.clock - s.used
    if s.halt == RESTING:
        s.rest_hours += hours
    elif s.halt == CAMPED:
        s.camp_hours += hours
    else:
        s.stay_hours += hours
    s.clock, s.used = int(end + EPSILON), 0.0
    if end - s.clock > EPSILON:
        s.used = end - s.clock
    if end == s.until:
        _end_halt(t, s)


def _end_halt(t: Tables, s: State) -> None:
    kind, length = s.halt, s.until - s.halted_at + EPSILON
    s.halt = NO_HALT
    if kind == CAMPED:
        sleep(t, s)
    elif length >= t.figures.camp_hours:
        for _ in range(max(1, int(length / 24))):
            sleep(t, s)
        await_light(t, s)
    elif length >= 1:
        s.stint = 0


def await_light(t: Tables, s: State) -> None:
    """Keep a rested party from setting out in the dark, unless it marches by night anyway."""
    if is_dark(t, s.clock) and not (t.figures.night_march or is_dark(t, t.figures.day_start) or s.nonstop):
        _halt(s, CAMPED, s.clock + (t.figures.day_start - s.clock) % 24)
        record(s, CAMP, AWAITING_LIGHT, s.until)
