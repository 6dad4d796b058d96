"""The march's main loop."""

from hexcrawl.engine.day import begin_hour
from hexcrawl.engine.environment import look_up
from hexcrawl.engine.events import END, record
from hexcrawl.engine.fatigue import endures
from hexcrawl.engine.halts import sit_out, stay
from hexcrawl.engine.hazards.encounters import keep_watch
from hexcrawl.engine.hazards.supplies import eat
from hexcrawl.engine.state import ARRIVED, AT_CENTRE, EPSILON, GAVE_UP, NO_HALT, UNDERWAY, Course, State
from hexcrawl.engine.steps import set_out, spend_until, walk
from hexcrawl.engine.tables import Tables


def advance(t: Tables, course: Course, s: State) -> None:
    """Do the next thing that is due. Call this until the outcome is no longer UNDERWAY."""
    if s.test_due and not s.hour_begun:
        excess, s.test_due = s.test_due, 0
        endures(t, s, excess, True)
    elif s.cell == s.target and is_free(s) and not s.veer:
        reach_stop(course, s)
    elif s.has_hazards and s.checked_hour < s.clock:
        watch_the_wilds(t, s)
    elif s.halt != NO_HALT:
        sit_out(t, s, s.checked_hour + 1 if s.has_hazards else s.halt_hour + 1)
    elif s.clock >= s.give_up_hour:
        s.outcome = GAVE_UP
        record(s, END, GAVE_UP)
    else:
        if not s.hour_begun:
            begin_hour(t, s)
        if s.hour_begun:
            use_the_hour(t, course, s)


def is_free(s: State) -> bool:
    """Tell whether the party stands in the middle of a hex with nothing holding it there."""
    return s.part == AT_CENTRE and s.halt == NO_HALT and s.delay_left == 0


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
    s.checked_hour = s.clock
    look_up(t, s)
    if s.rolls_encounters:
        keep_watch(t, s)
    if t.parameters.rations >= 0 and s.clock % 24 == t.parameters.meal:
        eat(t, s)
    if s.skims_wilds and s.clock >= len(t.fixed_sky):
        s.checked_hour = _next_due(t, s) - 1


def _next_due(t: Tables, s: State) -> int:
    """Return the next hour that brings a meal, a step of the weather or a check for an encounter."""
    due = s.clock + 1 + (t.parameters.meal - s.clock - 1) % 24
    if s.rolls_weather:
        due = min(due, (s.clock // t.parameters.sky_step + 1) * t.parameters.sky_step)
    if s.rolls_encounters:
        due = min(due, s.check_hour)
    return due


def use_the_hour(t: Tables, course: Course, s: State) -> None:
    """Spend some of a marching hour: first on any delay, and then on the way."""
    if s.delay_left > 0:
        hours = spend_until(s, min(s.hour_fraction + s.delay_left, 1.0))
        s.delay_left = s.delay_left - hours if s.delay_left - hours > EPSILON else 0.0
        s.delay_hours += hours
        return
    if s.part == AT_CENTRE:
        set_out(t, course, s)
    if s.part != AT_CENTRE and s.outcome == UNDERWAY:
        walk(t, s)
