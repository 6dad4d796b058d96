"""Endurance tests, and the fatigue that comes of failing them."""

from hexcrawl.engine import dice
from hexcrawl.engine.events import END, ENDURANCE, FATIGUE, record
from hexcrawl.engine.pace import take_pace
from hexcrawl.engine.state import COLLAPSED, State
from hexcrawl.engine.tables import Tables


def endures(t: Tables, s: State, excess: int, tiring: bool) -> bool:
    """Roll the endurance test for being some way past a limit, and tell whether everyone passed.

    If the test is `tiring`, whoever misses by the ruleset's margin gains a level of fatigue.
    """
    dc = t.parameters.endurance_dc + t.parameters.endurance_step * excess
    passed = True
    for roller in range(len(t.endurance)):
        missed_by = _missed_by(t, s, roller, dc)
        if missed_by > 0:
            passed = False
            s.failed_tests += 1
            if tiring and missed_by >= t.parameters.fatigue_margin:
                tire(t, s, roller, False)
    if not passed:
        feel_fatigue(t, s)
    return passed


def _missed_by(t: Tables, s: State, roller: int, dc: int) -> int:
    roll, own = t.endurance[roller], t.fatigue_levels[s.fatigue[roller]]
    if roll.dice == 0:  # some games allow no test
        return max(t.parameters.fatigue_margin, 1)
    if not s.rolls_endurance:
        record(s, ENDURANCE, roller, dc + own.penalty, dc, False, own.penalty)
        return 0
    thrown = dice.throw(s, roll, dice.ENDURANCE, roller, s.clock)
    if own.disadvantage:
        thrown = min(thrown, dice.throw(s, roll, dice.DISADVANTAGE, roller, s.clock))
    total = int(dice.as_called(s, dice.ENDURANCE, roller, dc, thrown - own.penalty))
    record(s, ENDURANCE, roller, total, dc, True, own.penalty)
    return dc - total


def tire(t: Tables, s: State, roller: int, by_hunger: bool) -> None:
    """Give one roller a level of fatigue, up to the worst that there is."""
    s.newly_tired = True
    if s.fatigue[roller] < len(t.fatigue_levels) - 1:
        s.fatigue[roller] += 1
        record(s, FATIGUE, roller, s.fatigue[roller], s.fatigue[roller] - 1, by_hunger)


def tire_everyone(t: Tables, s: State, by_hunger: bool) -> None:
    """Give the whole party a level of fatigue."""
    for roller in range(len(t.endurance)):
        tire(t, s, roller, by_hunger)
    feel_fatigue(t, s)


def feel_fatigue(t: Tables, s: State) -> None:
    """Hold the party to what its most tired member can do."""
    for roller in range(len(t.endurance)):
        s.fatigue_level = max(s.fatigue_level, s.fatigue[roller])
    s.worst_fatigue = max(s.worst_fatigue, s.fatigue_level)
    take_pace(t, s, s.pace)
    if t.fatigue_levels[s.fatigue_level].ends_journey:
        collapse(s)


def collapse(s: State) -> None:
    """End the journey of a party that can go no further."""
    s.outcome = COLLAPSED
    record(s, END, COLLAPSED)


def sleep(t: Tables, s: State) -> None:
    """End the day with a night's rest, which takes a level of fatigue off those who have eaten.

    The level that ends a journey may well be death, so no rest takes that off.
    """
    lingers = s.newly_tired and t.parameters.fatigue_lingers
    s.day_not_begun, s.newly_tired = True, False
    if s.fatigue_level == 0 or lingers or s.hungry_days > t.parameters.fasting_days:
        return
    if not t.fatigue_levels[s.fatigue_level].ends_journey:
        s.fatigue_level -= 1
    for roller in range(len(t.endurance)):
        if s.fatigue[roller] > 0 and not t.fatigue_levels[s.fatigue[roller]].ends_journey:
            s.fatigue[roller] -= 1
            record(s, FATIGUE, roller, s.fatigue[roller], s.fatigue[roller] + 1, False)
