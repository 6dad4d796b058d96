"""A step: half a hex, any ford, and half the next hex."""

import math

import numpy as np

from hexcrawl.engine.day import set_limit
from hexcrawl.engine.dice import u64
from hexcrawl.engine.environment import look_up
from hexcrawl.engine.events import BEFORE_CROSSING, BY_DISTANCE, END, ENTER, FORD, MODE, record
from hexcrawl.engine.fatigue import sleep
from hexcrawl.engine.halts import await_light, camp
from hexcrawl.engine.hazards.lost import beside, brave_the_flood, doubt, find_bearings, side_taken
from hexcrawl.engine.hazards.supplies import resupply
from hexcrawl.engine.pace import ground_of, over_water, reprice, sky_here, take_pace
from hexcrawl.engine.pricing import half_step_hours
from hexcrawl.engine.state import (
    AT_CENTRE,
    CHANGE_MODE,
    ENTERING,
    EPSILON,
    FORDING,
    LEAVING,
    NO_MOVE,
    STRANDED,
    Course,
    State,
)
from hexcrawl.engine.tables import Tables


def next_move(t: Tables, course: Course, s: State) -> int:
    """Return the players' choice, or else the best move from where the party believes that it is."""
    if s.heading != NO_MOVE:
        move, s.heading = s.heading, NO_MOVE
        return move
    node = s.mode * len(t.ground) + (s.believed if s.veer else s.cell)
    return int(course.onward[s.leg, u64(node)]) - 1


def set_out(t: Tables, course: Course, s: State) -> None:
    """Leave the middle of a hex."""
    if t.modes[s.mode].must_land and s.heading == NO_MOVE and _waits_ashore(t, course, s):
        camp(t, s, BEFORE_CROSSING)
        return
    move = next_move(t, course, s)
    if s.veer and (move == NO_MOVE or move >= CHANGE_MODE):
        find_bearings(t, s, BY_DISTANCE)
    elif move == NO_MOVE:
        s.outcome = STRANDED
        record(s, END, STRANDED)
    elif move >= CHANGE_MODE:
        change_mode(t, s, move - CHANGE_MODE)
    else:
        side = side_taken(t, s, move) if s.rolls_lost or s.veer else move
        if side != NO_MOVE:
            kind = t.sides[s.cell, u64(side)]  # an unsigned index is the quicker; see `tables.Index`
            s.needs_pricing |= s.side_type != kind
            s.next_cell, s.side_type = s.cell + t.strides[t.parity[s.cell], u64(side)], kind
            s.next_believed = beside(t, s.believed, move) if s.veer else s.next_cell
            _begin_part(s, LEAVING)


def _waits_ashore(t: Tables, course: Course, s: State) -> bool:
    """Tell whether a flier has too little of its day left for the water ahead, and gains by a fresh start."""
    effort, began_late = t.paces[s.mode][s.pace].effort, s.day_began % 24 > t.parameters.day_start
    if over_water(t, s) or (s.effort <= effort and not began_late):
        return False
    hours_left = (s.day_limit - s.effort) / effort + 1 - s.hour_fraction
    if began_late and not t.parameters.night_march:
        hours_left = min(hours_left, t.parameters.dusk - s.clock % 24 - s.hour_fraction)
    cell, hours = int(s.cell), 0.0
    while cell != s.target:
        side = int(course.onward[s.leg, s.mode * len(t.ground) + cell]) - 1
        if side == NO_MOVE or side >= CHANGE_MODE:
            break
        cell = beside(t, cell, side)
        going = t.step_costs[s.mode][ground_of(t, cell).footing][0]
        if not going.no_landing:
            break
        # The first step begins with half a hex of land.
        hours += (2 if hours else 3) * half_step_hours(t, going, sky_here(t, s), s)
    return hours > max(hours_left, 0.0) + EPSILON


def change_mode(t: Tables, s: State, mode: int) -> None:
    """Board, land, mount or dismount. A long passage aboard has been a night's rest."""
    former, hours = s.mode, max(t.modes[s.mode].change_hours, t.modes[mode].change_hours)
    s.mode, s.nonstop = mode, t.modes[mode].nonstop
    s.stint = s.spell = 0
    s.delay_left += hours
    set_limit(t, s)
    take_pace(t, s, t.parameters.pace)
    record(s, MODE, former, hours)
    if s.hours_aboard >= t.parameters.camp_hours:
        s.hour_begun = False
        sleep(t, s)
        await_light(t, s)
    s.hours_aboard = 0


def walk(t: Tables, s: State) -> None:
    """March to the end of this hour or of this part of the step, whichever comes first."""
    if s.needs_pricing:
        reprice(t, s)
    end = s.hour_fraction + s.hours_left  # counted from the top of the hour
    if end > s.span + EPSILON:
        s.hours_left = end - s.span
        s.share_left = s.hours_left / s.part_hours if end < math.inf else s.share_left
        s.march_hours += s.span - s.hour_fraction
        _end_hour(s)
    else:
        s.march_hours += spend_until(s, end)
        _end_part(t, s)


def spend_until(s: State, end: float) -> float:
    """Use up a marching hour as far as `end`, and return the time taken. Nearly on the hour is on it."""
    began, on_the_hour = s.hour_fraction, float(np.rint(end))
    if abs(end - on_the_hour) >= EPSILON:
        s.hour_fraction = end
        return end - began
    s.hour_fraction = on_the_hour
    if on_the_hour == s.span:
        _end_hour(s)
    return on_the_hour - began


def _end_hour(s: State) -> None:
    s.clock += s.span
    s.hour_fraction, s.hour_begun = 0.0, False


def _begin_part(s: State, part: int) -> None:
    s.part, s.share_left, s.hours_left = part, 1.0, s.part_hours


def _end_part(t: Tables, s: State) -> None:
    if s.part == ENTERING:
        _reach_centre(t, s)
    elif s.part == LEAVING and t.crossing[s.mode, s.side_type] > 0:
        s.needs_pricing = True
        _begin_part(s, FORDING)
        record(s, FORD, t.crossing[s.mode, s.side_type])
        if s.rolls_fords and sky_here(t, s).floods:
            brave_the_flood(t, s)
    else:
        new_ground = t.ground[s.next_cell] != t.ground[s.here]
        s.needs_pricing |= new_ground or s.part == FORDING
        s.here, s.believed = s.next_cell, s.next_believed
        _begin_part(s, ENTERING)
        if new_ground:
            look_up(t, s)


def _reach_centre(t: Tables, s: State) -> None:
    s.cell, s.part = s.next_cell, AT_CENTRE
    s.steps += 1
    record(s, ENTER)
    if s.veer:
        doubt(t, s)
    resupply(t, s)
