"""The top of each free hour: camp, rest or march on."""

from hexcrawl.engine import dice
from hexcrawl.engine.events import (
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
from hexcrawl.engine.fatigue import collapse, endures, sleep, tire_everyone
from hexcrawl.engine.halts import camp, rest
from hexcrawl.engine.pace import is_dark, over_water, take_pace
from hexcrawl.engine.pricing import relief_for
from hexcrawl.engine.state import UNDERWAY, State
from hexcrawl.engine.tables import PUSH, SLOW, Tables

NO_REASON = -1


def begin_hour(t: Tables, s: State) -> None:
    """Decide what this hour is for."""
    if s.nonstop and s.clock % 24 == t.parameters.day_start and s.clock > s.day_began:
        sleep(t, s)
    if s.day_not_begun:
        begin_day(t, s)
    if not s.nonstop:
        can_halt = not over_water(t, s)
        reason = reason_to_camp(t, s)
        if reason != NO_REASON and can_halt:
            camp(t, s, reason)
            return
        if not can_halt and (s.speed_share == 0 or s.spell >= t.paces[s.mode][s.pace].maximum):
            collapse(s)
            return
        if s.stint >= t.paces[s.mode][s.pace].standard and must_rest(t, s) and can_halt:
            rest(s, AT_STANDARD, s.clock + 1, 0.0)
            return
        if not holds_out(t, s, can_halt):
            return
    give_hour_to_marching(t, s)


def begin_day(t: Tables, s: State) -> None:
    """Start a day's march: fresh counts, the day's rolls, and the party's chosen pace."""
    s.day_not_begun = s.navigated = False
    s.day_began, s.morning_fatigue = s.clock, s.fatigue_level
    s.stint = s.spell = s.effort = 0
    s.day_number += 1
    set_limit(t, s)
    record(s, DAY)
    if s.trailblazed_day != s.clock // 24:
        trailblaze(t, s)
    take_pace(t, s, t.parameters.pace)


def set_limit(t: Tables, s: State) -> None:
    """Set the day's limit of effort from the orders, the mode and the morning's fatigue."""
    ordered = t.day_limits[min(s.day_number, len(t.day_limits)) - 1]
    s.day_limit = min(ordered if ordered else t.modes[s.mode].day, t.fatigue_levels[s.morning_fatigue].day)


def trailblaze(t: Tables, s: State) -> None:
    """Make each trailblazing roll that is due: the daily ones, and the others on departure."""
    departing, s.trailblazed_day = s.trailblazed_day < 0, s.clock // 24
    for index in range(len(t.trailblazing)):
        roll = t.trailblazing[index]
        if not (departing or roll.daily):
            continue
        s.relief[index] = 0.0
        if roll.given or s.rolls_trailblazing:
            total = (
                roll.total
                if roll.given
                else dice.check(s, roll, dice.TRAILBLAZING, index, s.trailblazed_day, roll.dc)
            )
            s.relief[index] = relief_for(roll, total)
            record(s, TRAILBLAZING, index, total, s.relief[index])


def reason_to_camp(t: Tables, s: State) -> int:
    """Return why the day's march must end now, or NO_REASON."""
    if s.effort >= s.day_limit:
        return DAY_DONE if s.day_limit else TOO_TIRED
    if s.spell >= t.paces[s.mode][s.pace].maximum:
        return AT_MAXIMUM
    if s.speed_share == 0 or (
        s.effort >= t.modes[s.mode].day and t.fatigue_levels[s.fatigue_level].last_legs
    ):
        return TOO_TIRED
    if s.clock % 24 == t.parameters.dusk and s.effort > 0:
        began_late = s.day_began % 24 > t.parameters.day_start
        if began_late and s.day_limit <= t.modes[s.mode].day and not t.parameters.night_march:
            return NIGHTFALL
    return NO_REASON


def must_rest(t: Tables, s: State) -> bool:
    """Follow the orders for a pace's standard duration: push on, slow down, or else rest."""
    gait, policy = t.paces[s.mode][s.pace], t.parameters.at_limit
    if policy == PUSH and t.fatigue_levels[s.morning_fatigue].may_push and (gait.harm or not gait.once_a_day):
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
    gait = t.paces[s.mode][s.pace]
    past_stint = s.stint + 1 - gait.standard
    past_day = s.effort + gait.effort - t.modes[s.mode].day
    if past_stint <= 0 and past_day <= 0:
        return True
    if past_stint > 0 and gait.harm:  # such a pace allows no test: it simply hurts, twice as much each hour
        record(s, HARM, gait.harm << min(past_stint - 1, 30))
        tire_everyone(t, s, False)
        past_stint = 0
    excess = max(past_stint, past_day) if can_halt else past_day
    if t.parameters.endurance_after:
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
    gait, way = t.paces[s.mode][s.pace], t.modes[s.mode]
    s.hour_begun = True
    s.span = _unchanging_hours(t, s) if s.skims else 1
    if way.nonstop:
        s.hours_aboard += 1
    else:
        s.stint += s.span
        s.spell += s.span
        s.effort += s.span * gait.effort
    s.foraged |= gait.forages
    night, overtime = is_dark(t, s.clock), s.effort > way.day
    if night != s.night or overtime != s.overtime:
        s.night, s.overtime, s.needs_pricing = night, overtime, True
    record(s, HOUR, night)


def _unchanging_hours(t: Tables, s: State) -> int:
    """Return this hour, and as many after it as are within every limit and in the same light."""
    gait, hour, f = t.paces[s.mode][s.pace], s.clock % 24, t.parameters
    same_light = (f.dawn if hour < f.dawn else f.dusk if hour < f.dusk else 24) - hour
    effort_left = min(s.day_limit, t.modes[s.mode].day) - s.effort
    in_the_day = effort_left if gait.effort == 1 else effort_left // gait.effort
    return max(
        1,
        min(
            same_light, in_the_day, gait.standard - s.stint, gait.maximum - s.spell, s.give_up_hour - s.clock
        ),
    )
