"""Endurance tests, and the fatigue that comes of failing them."""

from hexcrawl.expedition.tables import Tables
from hexcrawl.march import dice
from hexcrawl.march.happenings import END, ENDURANCE, FATIGUE, record
from hexcrawl.march.pace import take_pace
from hexcrawl.march.state import COLLAPSED, State


def endures(t: Tables, s: State, excess: int, tiring: bool) -> bool:
    """Roll the endurance test for being some way past a limit, and tell whether everyone passed.

    If the test is `tiring`, whoever misses by the ruleset's margin gains a level of fatigue.
    """
    dc = t.figures.endurance_dc + t.figures.endurance_step * excess
    passed = True
    for roller in range(len(t.endurance)):
        missed_by = _missed_by(t, s, roller, dc)
        if missed_by > 0:
            passed = False
            s.failed_tests += 1
            if tiring and missed_by >= t.figures.fatigue_margin:
                tire(t, s, roller, False)
    if not passed:
        feel_fatigue(t, s)
    return passed


def _missed_by(t: Tables, s: State, roller: int, dc: int) -> int:
    roll, own = t.endurance[roller], t.tiredness[s.fatigue[roller]]
    if roll.dice == 0:  # some games allow no test
        return max(t.figures.fatigue_margin, 1)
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
    if s.fatigue[roller] < len(t.tiredness) - 1:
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
        s.level = max(s.level, s.fatigue[roller])
    s.worst_level = max(s.worst_level, s.level)
    take_pace(t, s, s.pace)
    if t.tiredness[s.level].ends_journey:
        collapse(s)


def collapse(s: State) -> None:
    """End the journey of a party that can go no further."""
    s.outcome = COLLAPSED
    record(s, END, COLLAPSED)


def sleep(t: Tables, s: State) -> None:
    """End the day with a night's rest, which takes a level of fatigue off those who have eaten.

    The level that ends a journey may well be death, so no rest takes that off.
    """
    lingers = s.newly_tired and t.figures.fatigue_lingers
    s.fresh, s.newly_tired = True, False
    if s.level == 0 or lingers or s.hungry_days > t.figures.fasting_days:
        return
    if not t.tiredness[s.level].ends_journey:
        s.level -= 1
    for roller in range(len(t.endurance)):
        if s.fatigue[roller] > 0 and not t.tiredness[s.fatigue[roller]].ends_journey:
            s.fatigue[roller] -= 1
            record(s, FATIGUE, roller, s.fatigue[roller], s.fatigue[roller] + 1, False)
