"""Two ways to end up somewhere else: getting lost, and being swept from a ford."""

import math

from hexcrawl.engine import dice
from hexcrawl.engine.environment import look_up
from hexcrawl.engine.events import (
    BY_DISTANCE,
    BY_LANDMARK,
    BY_OBSTACLE,
    BY_ROLL,
    FORD_TEST,
    FOUND,
    LOST,
    NAVIGATION,
    SWEPT,
    record,
)
from hexcrawl.engine.pace import cost_here, ground_of, sky_here
from hexcrawl.engine.state import AT_CENTRE, NO_MOVE, NOWHERE, State
from hexcrawl.engine.tables import LANDMARK, PLACE, Tables
from hexcrawl.routing.steps import neighbour


def beside(t: Tables, cell: int, side: int) -> int:
    """Return the cell across a side, or NOWHERE."""
    return int(neighbour(t.parameters.columns, t.parameters.rows, t.offsets, cell, side))


def is_open(t: Tables, mode: int, cell: int, side: int) -> bool:
    """Tell whether a step can be taken."""
    other, kind = beside(t, cell, side), int(t.sides[cell, side])
    if other == NOWHERE or t.crossing[mode, kind] == math.inf:
        return False
    leaving, entering = ground_of(t, cell).footing, ground_of(t, other).footing
    return max(t.step_costs[mode][leaving][kind].slow, t.step_costs[mode][entering][kind].slow) < math.inf


def side_taken(t: Tables, s: State, meant: int) -> int:
    """Return the side by which a party really leaves, or NO_MOVE if it now sees that it is lost."""
    if not s.veer and not s.navigated and not t.marks[s.cell] & LANDMARK:
        _navigate(t, s, meant)
    if not s.veer:
        return meant
    taken = (meant + s.veer) % 6
    if beside(t, s.believed, meant) == NOWHERE or not is_open(t, s.mode, s.cell, taken):
        find_bearings(t, s, BY_OBSTACLE)
        return NO_MOVE
    return taken


def _navigate(t: Tables, s: State, meant: int) -> None:
    """Make the day's check, if there is no path to follow and there is room to go wrong."""
    s.side_type, s.needs_pricing = t.sides[s.cell, meant], True
    dc = _navigation_dc(t, s)
    veer = 1 if dice.fraction(s, dice.VEER, 0, s.clock // 24) < 0.5 else 5
    if not is_open(t, s.mode, s.cell, (meant + veer) % 6):
        veer = 6 - veer
    if cost_here(t, s).lost_dc == 0 or not is_open(t, s.mode, s.cell, (meant + veer) % 6):
        return
    s.navigated = True
    total = dice.check(s, t.navigation, dice.NAVIGATION, 0, s.clock // 24, dc)
    record(s, NAVIGATION, total, dc, False)
    if total < dc:
        s.veer, s.believed, s.wrong_hexes = veer, s.cell, 0
        s.times_lost += 1
        record(s, LOST, meant, (meant + veer) % 6)


def _navigation_dc(t: Tables, s: State) -> int:
    return cost_here(t, s).lost_dc + sky_here(t, s).lost_dc + t.paces[s.mode][s.pace].lost_dc


def doubt(t: Tables, s: State) -> None:
    """Give a lost party, at the middle of another wrong hex, its chance to notice."""
    s.wrong_hexes += 1
    if t.marks[s.cell] & LANDMARK or cost_here(t, s).lost_dc == 0:
        find_bearings(t, s, BY_LANDMARK)
    elif t.marks[s.believed] & LANDMARK or s.wrong_hexes >= t.parameters.lost_hexes:
        find_bearings(t, s, BY_DISTANCE)
    else:
        dc = _navigation_dc(t, s)
        total = dice.check(s, t.navigation, dice.BEARINGS, 0, s.steps, dc)
        record(s, NAVIGATION, total, dc, True)
        if total >= dc:
            find_bearings(t, s, BY_ROLL)


def find_bearings(t: Tables, s: State, how: int) -> None:
    """Let a lost party learn where it is. That takes time, unless it has stumbled on a place."""
    hours = 0.0 if t.marks[s.cell] & PLACE else t.parameters.lost_hours
    record(s, FOUND, how, hours)
    s.veer, s.navigated = 0, True
    s.delay_left += hours


def brave_the_flood(t: Tables, s: State) -> None:
    """Test the party at a flooded ford. The river carries it a hex for each failure, if it runs on."""
    if _keeps_footing(t, s, 0):
        return
    # A river along a hex side has no course to follow, so there a failure only costs time.
    hexes, cell = 0, s.next_cell
    while (
        hexes < t.parameters.ford_hexes
        and t.downstream[cell]
        and is_open(t, s.mode, cell, t.downstream[cell] - 1)
    ):
        cell = beside(t, cell, t.downstream[cell] - 1)
        hexes += 1
        if hexes < t.parameters.ford_hexes and _keeps_footing(t, s, hexes):
            break
    if hexes:
        s.cell = s.next_cell = s.here = cell
        s.part, s.veer = AT_CENTRE, 0
        look_up(t, s)
        s.steps += 1 + hexes
    hours = t.parameters.ford_hours + hexes * t.parameters.swept_hours
    s.delay_left += hours
    s.times_swept += 1
    record(s, SWEPT, hexes, hours)


def _keeps_footing(t: Tables, s: State, attempt: int) -> bool:
    total = dice.check(s, t.swimming, dice.FORD, min(attempt, 255), s.clock, t.parameters.ford_dc)
    record(s, FORD_TEST, total, t.parameters.ford_dc, attempt)
    return total >= t.parameters.ford_dc
