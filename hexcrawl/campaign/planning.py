"""Routes from where a game's party stands, in mid-step too."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from hexcrawl.campaign.going import check_able, face
from hexcrawl.campaign.halting import take_up_mode
from hexcrawl.campaign.record import Record
from hexcrawl.campaign.resuming import cell_of, mode_of
from hexcrawl.campaign.snapshot import Goal
from hexcrawl.campaign.turn import Turn
from hexcrawl.common.errors import NoRouteError
from hexcrawl.common.names import find_name
from hexcrawl.engine.departure import departure
from hexcrawl.engine.state import Course, State
from hexcrawl.engine.table_moves import step_as_believed
from hexcrawl.results.route import Route
from hexcrawl.results.route_finder import plan_from
from hexcrawl.trip import Expedition
from hexcrawl.trip.costs import Costs
from hexcrawl.world.grid import OFF_MAP


def route_from(
    game: Record,
    expedition: Expedition,
    goal: str,
    *,
    via: Sequence[str] = (),
    any_order: bool = False,
    alternatives: int = 0,
) -> Route:
    """Return the best route from a game's last move. In mid-step, that may be by turning back."""
    turn = Turn(game, expedition)
    s = turn.take_up([expedition.world.locate(goal)])
    check_able(turn)
    rules = expedition.rules
    ordered_pace = find_name(game.settings.pace or rules.day.pace, rules.paces) or ""
    routes, errors = [], []
    for end in dict.fromkeys([s.next_cell, s.cell]):
        try:
            under_way = partial(_facing, turn, end) if turn.before.trailblazed_on else None
            route = plan_from(
                expedition,
                end,
                goal,
                origin=under_way,
                via=via,
                any_order=any_order,
                alternatives=alternatives,
            )
            # The state's numbers must be those of the route's own tables.
            origin = _facing(turn, end, route.costs, mode=route.nodes[0][0])
            routes.append(_starting_from(route, origin, ordered_pace))
        except NoRouteError as error:
            errors.append(error)
    if not routes:
        raise errors[0]
    return (
        min(routes, key=lambda route: (route.arrival is None, route.elapsed_hours))
        if routes[1:]
        else routes[0]
    )


def _facing(turn: Turn, end: int, costs: Costs, *, mode: int | None = None) -> State:
    """Return the party's true state, bound for one end of its step."""
    twin = Turn(turn.record, turn.expedition)
    twin.before = turn.before.model_copy(update={"lost": None})
    s = twin.take_up(costs=costs)
    if mode is not None and mode != s.mode:
        take_up_mode(twin, s, mode)
    face(costs, s, end)
    return s


def _starting_from(route: Route, origin: State, ordered_pace: str) -> Route:
    others = tuple(_starting_from(other, origin, ordered_pace) for other in route.alternatives)
    return dataclasses.replace(route, origin=origin, ordered_pace=ordered_pace, alternatives=others)


def course_to(turn: Turn, goal: Goal, *, onward: bool) -> tuple[Course, float, Goal]:
    """Take up a turn's party for a long `go`, and return its course, the planned hours and its goal.

    Going `onward` follows the route that it began on, so that stops make no difference to a journey.
    """
    grid = turn.world.grid
    s = turn.take_up([grid.parse(goal.hex)])
    if onward and goal.start and cell_of(turn.world, goal.start) != OFF_MAP:
        with suppress(NoRouteError):
            start, mode = grid.parse(goal.start), mode_of(turn.costs, goal.mode or "")
            route = plan_from(turn.expedition, start, goal.hex, origin=lambda it: departure(it, start, mode))
            course, ahead = _course(turn, route), step_as_believed(turn.t, s)[1]
            if course.onward[0, s.mode * grid.size + ahead] or ahead == course.stops[0].cell:
                turn.take_up(costs=route.costs)
                return course, route.elapsed_hours, goal

    route = route_from(turn.as_believed(), turn.expedition, goal.hex)
    mode, first = route.nodes[0]
    setting_out = not turn.before.trailblazed_on
    s = turn.take_up(costs=route.costs)
    if setting_out:  # until then, the party may take up any of its modes for nothing
        take_up_mode(turn, s, mode)
    face(turn.costs, s, first)
    begun = Goal(hex=goal.hex, start=grid.label(first), mode=turn.costs.expedition.modes[mode].name)
    return _course(turn, route), route.elapsed_hours, begun


def _course(turn: Turn, route: Route) -> Course:
    return route.course([*turn.lucks, *["lost"] * bool(turn.s.veer)])
