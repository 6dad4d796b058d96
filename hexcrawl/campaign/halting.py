"""`rest`, `camp`, `wait` and a change of mode: the moves that go nowhere."""

import re

from hexcrawl.campaign.going import check_able
from hexcrawl.campaign.snapshot import LONGEST_HALT
from hexcrawl.campaign.turn import Turn, no_course
from hexcrawl.common.errors import InputError
from hexcrawl.common.names import quoted
from hexcrawl.common.units import HOURS_PER_DAY
from hexcrawl.engine import halts
from hexcrawl.engine.departure import give_up_hour
from hexcrawl.engine.events import ORDERED
from hexcrawl.engine.pace import take_pace
from hexcrawl.engine.state import AT_CENTRE, CAMPED, CHANGE_MODE, EPSILON, NO_HALT, NO_MOVE, UNDERWAY, State
from hexcrawl.engine.table_moves import awaits_orders, now, only_waits, sit_towards
from hexcrawl.trip.expedition import Expedition


def halt_end(expedition: Expedition, text: str, start: float) -> float:
    """Return the clock's reading after "3 h", or at "dusk", "14:00", "day 5" or "day 5 noon"."""
    typed = re.sub(r"^(until|till|to|for)\s+", "", text.strip().casefold())
    typed = re.sub(r"\bmorning$", f"{expedition.day_start}:00", typed)
    if re.fullmatch(r"day\s*\d+", typed):
        typed += f" {expedition.day_start}:00"
    try:
        if re.fullmatch(r"[a-z]+|\d+:\d\d|[\d:.]+\s*[ap]m", typed):
            hours = (expedition.outlook.daylight.hour(typed) - start) % HOURS_PER_DAY or HOURS_PER_DAY
        elif typed.startswith("day"):
            hours = expedition.outlook.daylight.deadline(typed, 0) - start
        else:
            hours = expedition.outlook.daylight.deadline(typed, start)
    except InputError:
        raise InputError(
            f'expected a time to come, such as "2 h", "3 d", "dusk", "14:00" or "day 5", not {quoted(text)}'
        ) from None
    if hours < 0:
        raise InputError(f"{quoted(text)} is already past")
    if not 1 / 60 - EPSILON <= hours <= LONGEST_HALT:
        raise InputError(f"a halt must last from a minute to a year, not {quoted(text)}")
    return start + hours


def rest(turn: Turn, length: str) -> None:
    """Rest for an hour, or as long as asked."""
    if end := _pass_present_halt(turn, length):
        halts.rest(turn.s, ORDERED, *halts.hour_and_share(end))
        _sit_until(turn, end)


def wait(turn: Turn, length: str) -> None:
    """Stay for an hour, or as long as asked."""
    if end := _pass_present_halt(turn, length):
        halts.stay(turn.s, end - now(turn.s))
        _sit_until(turn, end)


def camp(turn: Turn, _: str) -> None:
    """Camp until the morning, or see out the camp that the party is already in."""
    s = turn.take_up()
    if s.halt != CAMPED:
        turn.run(lambda: s.halt == NO_HALT)
        halts.camp(turn.t, s, ORDERED)
    turn.run(lambda: s.halt == NO_HALT)


def _pass_present_halt(turn: Turn, length: str) -> float | None:
    """Spend the time first on any halt that the party is in. Return its end, if any time is left."""
    s = turn.take_up()
    end = halt_end(turn.expedition, length or "1 h", now(s))
    _sit_until(turn, end)
    return end if s.outcome == UNDERWAY and now(s) < end - EPSILON else None


def _sit_until(turn: Turn, end: float) -> None:
    s, course = turn.s, no_course(turn.costs)
    while s.halt != NO_HALT and s.outcome == UNDERWAY and now(s) < end - EPSILON:
        turn.run(lambda: only_waits(turn.t, course, s), course)
        if s.outcome == UNDERWAY:
            sit_towards(turn.t, s, end)
            turn.look(turn.glance())


def change_mode(turn: Turn, name: str) -> None:
    """Change to one of the expedition's modes. That is free until the party first sets out."""
    s = turn.take_up()
    mode = [it.name for it in turn.costs.expedition.modes].index(name)
    if mode == s.mode:
        return
    check_able(turn)
    if s.part != AT_CENTRE:
        raise InputError("the party can change mode only in the middle of a hex; first go on, or go back")
    if not turn.before.trailblazed_on:
        take_up_mode(turn, s, mode)
        return
    s.heading, s.give_up_hour = CHANGE_MODE + mode, give_up_hour(s, 0)
    turn.run(lambda: s.heading == NO_MOVE and awaits_orders(s))


def take_up_mode(turn: Turn, s: State, mode: int) -> None:
    """Have a party that has yet to set out begin in another mode."""
    s.mode, s.nonstop = mode, turn.t.modes[mode].nonstop
    take_pace(turn.t, s, turn.t.parameters.pace)
