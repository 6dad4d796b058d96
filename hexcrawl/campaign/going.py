"""`go`: one hex in a direction, back the way that the party came, or far by the best route."""

import math
import re

from hexcrawl.campaign.resuming import cell_of
from hexcrawl.campaign.snapshot import Goal
from hexcrawl.campaign.turn import Turn
from hexcrawl.common.errors import InputError, NoRouteError
from hexcrawl.common.limits import MAX_PLANNED_HOURS
from hexcrawl.common.names import plain, suggestion
from hexcrawl.common.wording import in_a_list
from hexcrawl.engine.departure import give_up_hour
from hexcrawl.engine.hazards.lost import is_open
from hexcrawl.engine.state import ARRIVED, AT_CENTRE, NO_MOVE, State
from hexcrawl.engine.table_moves import awaits_orders, side_of_step, step_as_believed, turn_back
from hexcrawl.routing.steps import step_weight
from hexcrawl.routing.weights import hours_weights
from hexcrawl.trip.costs import Costs
from hexcrawl.world.grid import OFF_MAP, Grid, looks_like_hex

_POINTS = {"north": "N", "south": "S", "east": "E", "west": "W"}


def _point(text: str) -> str:
    letters = re.sub(r"[\s_.-]", "", text.casefold())
    return re.sub("|".join(_POINTS), lambda word: _POINTS[word[0]], letters).upper()


def is_direction(text: str) -> bool:
    """Tell whether some text is "back" or a point of the compass, on a map of either kind."""
    return re.fullmatch("BACK|[NS][EW]?|[EW]", _point(text)) is not None


def side_named(grid: Grid, text: str) -> int | None:
    """Return the side that "NE" or "north-east" names, or None if the text is no direction."""
    point = _point(text)
    if point in grid.compass:
        return grid.compass.index(point)
    if point in _POINTS.values():
        either = " or ".join(it for it in grid.compass if point in it)
        raise InputError(f"no hex lies due {point} on this map; go {either}")
    return None


def go(turn: Turn, where: str) -> None:
    """Make the move that some words ask for. With none, go on with what was interrupted."""
    world, grid = turn.world, turn.world.grid
    if not where:
        _go_on(turn)
    elif where.casefold() == "back":
        _go_back(turn)
    elif (side := side_named(grid, where)) is not None:
        _step(turn, side)
    else:
        goal, here = _locate(turn, where), grid.parse(turn.before.believed_hex)
        side = grid.side_between(here, goal) if looks_like_hex(where) else None
        if goal == here:
            _to_the_middle(turn)
        elif side is not None and _can_step(turn, here, side):
            _step(turn, side)
        else:
            _journey(turn, Goal(hex=world.grid.label(goal)))


def _locate(turn: Turn, where: str) -> int:
    world, names = turn.world, (place.name for place in turn.world.places)
    try:
        return world.locate(where)
    except InputError as error:
        if looks_like_hex(where) or suggestion(plain(where), names):  # it has better help already
            raise
        raise InputError(f"{error}; the directions are {in_a_list(world.grid.compass)}") from None


def _take_up(turn: Turn, *stops: int) -> State:
    s = turn.take_up([cell for cell in stops if cell != OFF_MAP])
    check_able(turn)
    return s


def check_able(turn: Turn) -> None:
    """Refuse to move a party whose fatigue has ended its journey."""
    if turn.t.fatigue_levels[turn.s.fatigue_level].ends_journey:
        state = turn.expedition.rules.fatigue.levels[turn.s.fatigue_level - 1].name
        raise InputError(
            f"the party has collapsed: someone is {state}, which no rest mends. "
            "Undo the move, or correct it with set --fatigue 0"
        )


def _can_step(turn: Turn, cell: int, side: int) -> bool:
    s = _take_up(turn, cell, turn.world.grid.neighbour(cell, side))
    return math.isfinite(step_hours(turn.costs, s.mode, cell, side))


def step_hours(costs: Costs, mode: int, cell: int, side: int) -> float:
    """Return a step's hours as the planner prices it; infinite if it is closed."""
    if not is_open(costs.tables, mode, cell, side):
        return math.inf
    other = costs.expedition.world.grid.neighbour(cell, side)
    return float(step_weight(hours_weights(costs), mode, cell, side, other))


def what_closes(costs: Costs, mode: int, cell: int, side: int) -> str:
    """Return why a step cannot be taken, as a clause."""
    from hexcrawl.routing.blocked import why_closed  # which brings in networkx, and so is slow to import

    other = costs.expedition.world.grid.neighbour(cell, side)
    return "the map ends there" if other == OFF_MAP else why_closed(costs, mode, cell, side, other)


def allow_for_step(costs: Costs, s: State, cell: int, side: int) -> None:
    """Refuse a closed step, and have the party give up on one that takes far longer than it should."""
    hours, world = step_hours(costs, s.mode, cell, side), costs.expedition.world
    if hours == math.inf:
        raise NoRouteError(
            f"The party cannot go {world.grid.compass[side]} from {world.describe(cell)}: "
            f"{what_closes(costs, s.mode, cell, side)}."
        )
    _allow(s, hours * 24)  # a day may hold as little as one hour's march


def _allow(s: State, hours: float) -> None:
    s.give_up_hour = min(give_up_hour(s, hours), s.clock + MAX_PLANNED_HOURS)


def face(costs: Costs, s: State, cell: int) -> None:
    """Turn a party in mid-step towards the end of it that it believes to be `cell`."""
    t = costs.tables
    if s.part == AT_CENTRE:
        return
    side = side_of_step(t, s)
    if step_as_believed(t, s)[1] == cell:
        allow_for_step(costs, s, s.cell, side)
    else:
        allow_for_step(costs, s, s.next_cell, (side + 3) % 6)
        turn_back(t, s)


def believed(s: State) -> int:
    """Return the cell that the party believes it is in."""
    return s.believed if s.veer else s.here


def _finish_step(turn: Turn, towards: int) -> None:
    face(turn.costs, turn.s, towards)
    turn.run(lambda: awaits_orders(turn.s))


def _step(turn: Turn, side: int) -> None:
    """Go to the middle of the hex across a side of the one that the party believes it is in."""
    grid = turn.world.grid
    here = grid.parse(turn.before.believed_hex)
    target, turn.goal = grid.neighbour(here, side), None
    s = _take_up(turn, here, target)
    here = believed(s)
    if s.part != AT_CENTRE:
        if target in step_as_believed(turn.t, s):
            _finish_step(turn, target)
            return
        allow_for_step(turn.costs, s, here, side)
        _finish_step(turn, here)
        if believed(s) != here:  # it found that it was lost, or the river took it, so the order is void
            return
    allow_for_step(turn.costs, s, here, side)
    s.heading = side
    turn.run(lambda: s.heading == NO_MOVE and awaits_orders(s))


def _to_the_middle(turn: Turn) -> None:
    """Make for the middle of this hex. A lost party that is there already looks for it in vain."""
    s, turn.goal = _take_up(turn), None
    if s.part != AT_CENTRE:
        _finish_step(turn, believed(s))
    elif s.veer:
        _allow(s, 0)
        turn.run(lambda: not s.veer and awaits_orders(s))
    else:
        raise InputError(f"the party is already at {turn.world.describe(s.here)}")


def _go_back(turn: Turn) -> None:
    s, turn.goal = _take_up(turn), None
    if s.part != AT_CENTRE:
        _finish_step(turn, step_as_believed(turn.t, s)[0])
        return
    came = turn.last_step and turn.last_step[1] == s.here and turn.last_step
    side = turn.world.grid.side_between(came[1], came[0]) if came else None
    if side is None:
        raise InputError("the party did not walk here, so there is no way back; give a direction")
    _step(turn, (side - s.veer) % 6)


def _go_on(turn: Turn) -> None:
    if turn.goal and cell_of(turn.world, turn.goal.hex) != OFF_MAP:
        _journey(turn, turn.goal, onward=True)
        return
    s = _take_up(turn)
    if s.part == AT_CENTRE:
        raise InputError(f"go where? Give a hex, a place or one of {in_a_list(turn.world.grid.compass)}")
    _finish_step(turn, step_as_believed(turn.t, s)[1])


def _journey(turn: Turn, goal: Goal, *, onward: bool = False) -> None:
    """Follow the best route until the party arrives or something needs the game master."""
    from hexcrawl.campaign.planning import course_to  # which brings in networkx

    course, hours, turn.goal = course_to(turn, goal, onward=onward)
    check_able(turn)
    s = turn.s
    s.target = course.stops[0].cell
    _allow(s, hours)
    turn.run(lambda: False, course, wary=True)
    if s.outcome == ARRIVED:
        turn.goal = None
