"""The top of each free hour: camp, rest or march on."""

from hexcrawl.expedition.pricing import relief_for
from hexcrawl.expedition.tables import PUSH, SLOW, Tables
from hexcrawl.march import dice
from hexcrawl.march.fatigue import collapse, endures, sleep, tire_everyone
from hexcrawl.march.halts import camp, rest
from hexcrawl.march.happenings import (
    AT_MAXIMUM,
    AT_STANDARD,
    DAY,
    DAY_DONE,
    FAILED_TEST,
    HARM,
    HOUR,
    NIGHTFALL,
    PACE,
    TOO_TIRED,
    TRAILBLAZING,
    record,
)
from hexcrawl.march.pace import is_dark, over_water, take_pace
from hexcrawl.march.state import UNDERWAY, State

NO_REASON = -1


def begin_hour(t: Tables, s: State) -> None:
    """Decide what this hour is for."""
    if s.nonstop and s.clock % 24 == t.figures.day_start and s.clock > s.began:
        sleep(t, s)
    if s.fresh:
        begin_day(t, s)
    if not s.nonstop:
        can_halt = not over_water(t, s)
        reason = reason_to_camp(t, s)
        if reason != NO_REASON and can_halt:
            camp(t, s, reason)
            return
        if not can_halt and (s.vigour == 0 or s.spell >= t.gaits[s.mode][s.pace].maximum):
            collapse(s)
            return
        if s.stint >= t.gaits[s.mode][s.pace].standard and must_rest(t, s) and can_halt:
            rest(s, AT_STANDARD, s.clock + 1, 0.0)
            return
        if not holds_out(t, s, can_halt):
            return
    give_hour_to_marching(t, s)


def begin_day(t: Tables, s: State) -> None:
    """Start a day's march: fresh counts, the day's rolls, and the party's chosen pace."""
    s.fresh = s.navigated = False
    s.began, s.day_level = s.clock, s.level
    s.stint = s.spell = s.effort = 0
    s.marches += 1
    set_limit(t, s)
    record(s, DAY)
    if s.rolled_day != s.clock // 24:
        trailblaze(t, s)
    take_pace(t, s, t.figures.pace)


def set_limit(t: Tables, s: State) -> None:
    """Set the day's limit of effort from the orders, the mode and the morning's fatigue."""
    ordered = t.day_limits[min(s.marches, len(t.day_limits)) - 1]
    s.limit = min(ordered if ordered else t.ways[s.mode].day, t.tiredness[s.day_level].day)


def trailblaze(t: Tables, s: State) -> None:
    """Make each trailblazing roll that is due: the daily ones, and the others on departure."""
    departing, s.rolled_day = s.rolled_day < 0, s.clock // 24
    for index in range(len(t.trailblazers)):
        roll = t.trailblazers[index]
        if not (departing or roll.daily):
            continue
        s.relief[index] = 0.0
        if roll.given or s.rolls_trailblazing:
            total = (
                roll.total
                if roll.given
                else dice.check(s, roll, dice.TRAILBLAZING, index, s.rolled_day, roll.dc)
            )
            s.relief[index] = relief_for(roll, total)
            record(s, TRAILBLAZING, index, total, s.relief[index])


def reason_to_camp(t: Tables, s: State) -> int:
    """Return why the day's march must end now, or NO_REASON."""
    if s.effort >= s.limit:
        return DAY_DONE if s.limit else TOO_TIRED
    if s.spell >= t.gaits[s.mode][s.pace].maximum:
        return AT_MAXIMUM
    if s.vigour == 0 or (s.effort >= t.ways[s.mode].day and t.tiredness[s.level].last_legs):
        return TOO_TIRED
    if s.clock % 24 == t.figures.dusk and s.effort > 0:
        began_late = s.began % 24 > t.figures.day_start
        if began_late and s.limit <= t.ways[s.mode].day and not t.figures.night_march:
            return NIGHTFALL
    return NO_REASON


def must_rest(t: Tables, s: State) -> bool:
    """Follow the orders for a pace's standard duration: push on, slow down, or else rest."""
    gait, policy = t.gaits[s.mode][s.pace], t.figures.at_limit
    if policy == PUSH and t.tiredness[s.day_level].may_push and (gait.harm or not gait.once_a_day):
        return False
    if (policy == SLOW or gait.once_a_day) and gait.slower != s.pace:
        former = s.pace
        take_pace(t, s, gait.slower)
        record(s, PACE, former)
        return False
    return True


def holds_out(t: Tables, s: State, can_halt: bool) -> bool:
    """Test the party if the coming hour takes it past a limit, and tell whether it goes on.

    Where it cannot halt, a rest that is due waits, and a failure only tires it.
    """
    gait = t.gaits[s.mode][s.pace]
    past_stint = s.stint + 1 - gait.standard
    past_day = s.effort + gait.effort - t.ways[s.mode].day
    if past_stint <= 0 and past_day <= 0:
        return True
    if past_stint > 0 and gait.harm:  # such a pace allows no test: it simply hurts, twice as much each hour
        record(s, HARM, gait.harm << min(past_stint - 1, 30))
        tire_everyone(t, s, False)
        past_stint = 0
    excess = max(past_stint, past_day) if can_halt else past_day
    if t.figures.endurance_after:
        s.test_due = max(excess, 0)
    elif excess > 0 and not endures(t, s, excess, past_day > 0) and s.outcome == UNDERWAY and can_halt:
        if past_day > 0:
            camp(t, s, FAILED_TEST)
        else:
            rest(s, FAILED_TEST, s.clock + 1, 0.0)
        return False
    return s.outcome == UNDERWAY


def give_hour_to_marching(t: Tables, s: State) -> None:
    """Count the hour against the party's limits, and note any change that alters its speed."""
    gait, way = t.gaits[s.mode][s.pace], t.ways[s.mode]
    s.underway = True
    s.span = _unchanging_hours(t, s) if s.skims else 1
    if way.nonstop:
        s.carried += 1
    else:
        s.stint += s.span
        s.spell += s.span
        s.effort += s.span * gait.effort
    s.foraged |= gait.forages
    night, overtime = is_dark(t, s.clock), s.effort > way.day
    if night != s.night or overtime != s.overtime:
        s.night, s.overtime, s.stale = night, overtime, True
    record(s, HOUR, night)


def _unchanging_hours(t: Tables, s: State) -> int:
    """Return this hour, and as many after it as are within every limit and in the same light."""
    gait, hour, f = t.gaits[s.mode][s.pace], s.clock % 24, t.figures
    same_light = (f.dawn if hour < f.dawn else f.dusk if hour < f.dusk else 24) - hour
    effort_left = min(s.limit, t.ways[s.mode].day) - s.effort
    in_the_day = effort_left if gait.effort == 1 else effort_left // gait.effort
    return max(
        1, min(same_light, in_the_day, gait.standard - s.stint, gait.maximum - s.spell, s.give_up - s.clock)
    )
