"""The march's main loop."""

from hexcrawl.expedition.tables import Tables
from hexcrawl.march.day import begin_hour
from hexcrawl.march.encounters import keep_watch
from hexcrawl.march.fatigue import endures
from hexcrawl.march.halts import sit_out, stay
from hexcrawl.march.happenings import END, record
from hexcrawl.march.state import ARRIVED, AT_CENTRE, EPSILON, GAVE_UP, NO_HALT, UNDERWAY, Course, State
from hexcrawl.march.supplies import eat
from hexcrawl.march.walking import set_out, spend_until, walk
from hexcrawl.march.weather import look_up


def advance(t: Tables, course: Course, s: State) -> None:
    """Do the next thing that is due. Call this until the outcome is no longer UNDERWAY."""
    if s.test_due and not s.underway:
        excess, s.test_due = s.test_due, 0
        endures(t, s, excess, True)
    elif s.cell == s.target and is_free(s) and not s.veer:
        reach_stop(course, s)
    elif s.wild and s.watched < s.clock:
        watch_the_wilds(t, s)
    elif s.halt != NO_HALT:
        sit_out(t, s, s.watched + 1 if s.wild else s.until + 1)
    elif s.clock >= s.give_up:
        s.outcome = GAVE_UP
        record(s, END, GAVE_UP)
    else:
        if not s.underway:
            begin_hour(t, s)
        if s.underway:
            use_the_hour(t, course, s)


def is_free(s: State) -> bool:
    """Tell whether the party stands in the middle of a hex with nothing holding it there."""
    return s.part == AT_CENTRE and s.halt == NO_HALT and s.owed == 0


def reach_stop(course: Course, s: State) -> None:
    """End a leg: arrive, or stay as planned and take aim at the next stop."""
    if s.leg == len(course.stops) - 1:
        s.outcome = ARRIVED
        record(s, END, ARRIVED)
        return
    if course.stops[s.leg].stay > 0:
        stay(s, course.stops[s.leg].stay)
    s.leg += 1
    s.target = course.stops[s.leg].cell


def watch_the_wilds(t: Tables, s: State) -> None:
    """See to what happens each hour, on the march or not."""
    s.watched = s.clock
    look_up(t, s)
    if s.rolls_encounters:
        keep_watch(t, s)
    if t.figures.rations >= 0 and s.clock % 24 == t.figures.meal:
        eat(t, s)
    if s.skims_wilds and s.clock >= len(t.fixed_sky):
        s.watched = _next_due(t, s) - 1


def _next_due(t: Tables, s: State) -> int:
    """Return the next hour that brings a meal, a step of the weather or a check for an encounter."""
    due = s.clock + 1 + (t.figures.meal - s.clock - 1) % 24
    if s.rolls_weather:
        due = min(due, (s.clock // t.figures.sky_step + 1) * t.figures.sky_step)
    if s.rolls_encounters:
        due = min(due, s.check_hour)
    return due


def use_the_hour(t: Tables, course: Course, s: State) -> None:
    """Spend some of a marching hour: first on any delay, and then on the way."""
    if s.owed > 0:
        hours = spend_until(s, min(s.used + s.owed, 1.0))
        s.owed = s.owed - hours if s.owed - hours > EPSILON else 0.0
        s.delay_hours += hours
        return
    if s.part == AT_CENTRE:
        set_out(t, course, s)
    if s.part != AT_CENTRE and s.outcome == UNDERWAY:
        walk(t, s)
