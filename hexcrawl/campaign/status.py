"""How the party stands, and what each next hex would cost it."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hexcrawl.campaign.going import allow_for_step, face, what_closes
from hexcrawl.campaign.resuming import roller_names
from hexcrawl.campaign.turn import Turn, no_course
from hexcrawl.common.errors import NoRouteError
from hexcrawl.common.limits import GIVE_UP_EXTRA_HOURS
from hexcrawl.engine.day import begin_day
from hexcrawl.engine.departure import roll_for
from hexcrawl.engine.events import share_done
from hexcrawl.engine.halts import end_of_halt, sit_out
from hexcrawl.engine.march import advance
from hexcrawl.engine.pace import is_dark
from hexcrawl.engine.state import AT_CENTRE, NO_HALT, NO_MOVE, UNDERWAY, State
from hexcrawl.engine.table_moves import awaits_orders, hours_to_halts, now, step_as_believed
from hexcrawl.world import stack_name
from hexcrawl.world.calendar import Moment, moment
from hexcrawl.world.grid import OFF_MAP, SIDES


@dataclass(frozen=True)
class Neighbour:
    """A hex beside the one that the party believes it is in. Times assume that the weather holds.

    Attributes:
        march_hours: To its middle; None if the way is closed.
        arrival: With any rest or camp on the way.
        closed: What is in the way, as a clause.
    """

    direction: str
    hex: str
    terrain: str
    places: tuple[str, ...]
    march_hours: float | None
    arrival: Moment | None
    closed: str | None


@dataclass(frozen=True)
class Status:
    """A game's present state, for the game master's eyes.

    Attributes:
        move: The number of the last move. The start is move 0.
        hex: Where the party really is.
        believed_hex: Where it believes that it is, if it is lost; otherwise None.
        step: In mid-step, the true hexes that it goes `from` and `to`, and the `share` done.
        halt: In a "rest", "camp" or "stay", that `kind` and the `day` and `time` at which it ends.
        delay_hours: Marching time still to be lost, as to an encounter.
        goal: Where an interrupted long `go` is bound.
        fatigue: The `member`, `level` and its `name` for each who is tired; None is the whole party.
        rations: None if nobody counts them.
        rest_due_hours: Marching hours until the party rests, if it passes its tests; None if it camps first.
        camp_due_hours: Marching hours left in the day; None if the party travels round the clock.
        seed: None if hexcrawl rolls no dice.
        ask: The kinds of roll that are made at the table.
    """

    move: int
    day: int
    time: str
    dark: bool
    elapsed_hours: float
    march_hours: float
    miles: float
    hex: str
    terrain: str
    places: tuple[str, ...]
    believed_hex: str | None
    step: Mapping[str, Any] | None
    halt: Mapping[str, Any] | None
    delay_hours: float
    goal: str | None
    weather: str
    mode: str
    pace: str
    fatigue: tuple[Mapping[str, Any], ...]
    rations: int | None
    days_unfed: int
    rest_due_hours: float | None
    camp_due_hours: float | None
    neighbours: tuple[Neighbour, ...]
    seed: int | None
    ask: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """Return the status as JSON-ready data."""
        neighbours = [
            dataclasses.asdict(it) | {"arrival": it.arrival._asdict() if it.arrival else None}
            for it in self.neighbours
        ]
        return vars(self) | {"neighbours": neighbours}


def status_of(turn: Turn, *, neighbours: bool) -> Status:
    """Return the status of a turn's party."""
    world, record = turn.world, turn.record
    turn.take_up()
    s, state, expedition, label = turn.glance(), turn.before, turn.expedition, world.grid.label
    levels = zip(roller_names(turn.costs), s.fatigue, strict=False)
    ready = _ready_to_march(turn)
    rest_due, camp_due = (
        (None, None) if ready.nonstop else hours_to_halts(turn.t, no_course(turn.costs), ready)
    )
    return Status(
        len(record.moves) - 1,
        *moment(now(s)),
        dark=is_dark(turn.t, s.clock),
        elapsed_hours=now(s) - record.departure,
        march_hours=s.march_hours,
        miles=state.miles,
        hex=label(s.here),
        terrain=stack_name(world.terrain.at(s.here)),
        places=tuple(place.name for place in world.places_by_cell.get(s.here, ())),
        believed_hex=label(s.believed) if s.veer else None,
        step={"from": label(s.cell), "to": label(s.next_cell), "share": share_done(s)}
        if s.part != AT_CENTRE
        else None,
        halt={"kind": state.halt.kind, **moment(end_of_halt(s))._asdict()} if state.halt else None,
        delay_hours=s.delay_left,
        goal=state.goal.hex if state.goal else None,
        weather=weather_over(turn, s),
        mode=expedition.modes[s.mode].name,
        pace=expedition.paces[ready.pace],
        fatigue=tuple(
            {"member": member, "level": level, "name": expedition.rules.fatigue.levels[level - 1].name}
            for member, level in levels
            if level
        ),
        rations=turn.t.parameters.rations - s.rations_eaten if turn.t.parameters.rations >= 0 else None,
        days_unfed=s.hungry_days,
        rest_due_hours=rest_due,
        camp_due_hours=camp_due,
        neighbours=_neighbours(Turn(turn.as_believed(), turn.expedition), turn) if neighbours else (),
        seed=record.seed,
        ask=record.settings.ask,
    )


def weather_over(turn: Turn, s: State) -> str:
    """Return the weather that the party is under."""
    if turn.costs.sky_kinds[s.sky].expected:
        return f"average for {turn.expedition.outlook.season}"
    rules = turn.expedition.rules
    return stack_name(rules.worth_telling(turn.costs.weather_at(s.here, s.sky))) or rules.fair_weather


def _without_dice(turn: Turn) -> State:
    s = turn.glance()
    roll_for(turn.costs, s, ())
    s.table = None
    return s


def _ready_to_march(turn: Turn) -> State:
    """Return the party as it will be when it next marches, after any halt."""
    s = _without_dice(turn)
    while s.halt != NO_HALT:
        sit_out(turn.t, s, s.halt_hour + 1)
    if s.day_not_begun:
        begin_day(turn.t, s)
    return s


def _neighbours(believing: Turn, truth: Turn) -> tuple[Neighbour, ...]:
    world, grid = believing.world, believing.world.grid
    here = grid.parse(believing.before.hex)
    around = {side: cell for side in SIDES if (cell := grid.neighbour(here, side)) != OFF_MAP}
    around = {side: cell for side, cell in around.items() if world.terrain.at(cell)}
    if not world.terrain.at(here):
        return ()
    believing.take_up(around.values())
    neighbours = []
    for side, cell in around.items():
        hours, arrival, closed = None, None, None
        try:
            s = _rehearse(believing, side, cell)
            if s.outcome == UNDERWAY:
                hours, arrival = s.march_hours - truth.s.march_hours, moment(now(s))
            else:
                closed = "the party would not get there as things stand"
        except NoRouteError:
            closed = what_closes(believing.costs, believing.s.mode, here, side)
        places = tuple(place.name for place in world.places_by_cell.get(cell, ()))
        terrain = stack_name(world.terrain.at(cell))
        neighbours.append(
            Neighbour(grid.compass[side], grid.label(cell), terrain, places, hours, arrival, closed)
        )
    return tuple(neighbours)


def _rehearse(turn: Turn, side: int, target: int) -> State:
    """Return the party at the end of a step made with no dice, under the present sky."""
    s, course = _without_dice(turn), no_course(turn.costs)
    sky = np.full(max(s.clock + GIVE_UP_EXTRA_HOURS, len(turn.t.fixed_sky)), s.sky)
    ordered = np.flatnonzero(turn.t.fixed_sky)
    sky[ordered] = turn.t.fixed_sky[ordered]
    t = turn.t._replace(fixed_sky=sky)

    def march() -> None:
        while s.outcome == UNDERWAY and not (s.heading == NO_MOVE and awaits_orders(s)):
            advance(t, course, s)

    if s.part != AT_CENTRE:
        face(turn.costs, s, target if target in step_as_believed(t, s) else s.here)
        march()
    if s.here != target and s.outcome == UNDERWAY:
        allow_for_step(turn.costs, s, s.here, side)
        s.heading = side
        march()
    return s
