"""One move in the making: it drives the march, and keeps what the party meets and sees."""

import dataclasses
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from pydantic import ValidationError

from hexcrawl.campaign.air import Air
from hexcrawl.campaign.questions import Caller
from hexcrawl.campaign.record import Answer, EventRecord, MoveRecord, Passage, Record, Waypoint
from hexcrawl.campaign.resuming import cell_of, cells_under, last_step_of, settled, snapshot_of, state_of
from hexcrawl.campaign.sight import Lookout
from hexcrawl.campaign.snapshot import Goal, Snapshot
from hexcrawl.common.errors import InputError
from hexcrawl.common.wording import counted
from hexcrawl.engine import events as kinds
from hexcrawl.engine.departure import lucks_in_play, roll_for
from hexcrawl.engine.dice import run_key
from hexcrawl.engine.environment import look_up
from hexcrawl.engine.events import Happening, share_done
from hexcrawl.engine.march import advance
from hexcrawl.engine.state import ARRIVED, AT_CENTRE, NOWHERE, UNDERWAY, Course, State, Stop
from hexcrawl.engine.table_moves import awaits_orders, now, step_as_believed
from hexcrawl.results.journey import swept_through
from hexcrawl.results.narration import OUTCOMES, Narrator
from hexcrawl.trip import Expedition
from hexcrawl.trip.costs import Costs, costs_of
from hexcrawl.world.calendar import moment
from hexcrawl.world.grid import OFF_MAP, Hex

_NEEDS_THE_GM = {kinds.ENCOUNTER: "encounter", kinds.LOST: "lost", kinds.SWEPT: "swept"}


def no_course(costs: Costs) -> Course:
    """Return a course with no moves, for a party that goes where the players point."""
    nodes = len(costs.expedition.modes) * costs.expedition.world.grid.size
    return Course([Stop(NOWHERE, 0.0)], np.zeros((1, nodes), dtype=np.int8))


class Turn:
    """A party taken up from a game's last move. Nothing is saved until its `move` is.

    Attributes:
        goal: Where a long `go` is bound.
        stopped: Why a long `go` ended short of that.
    """

    def __init__(self, record: Record, expedition: Expedition, answers: Sequence[Answer] = ()) -> None:
        self.record, self.expedition, self.world, self._answers = (
            record,
            expedition,
            expedition.world,
            answers,
        )
        self.before = record.state
        self.goal: Goal | None = self.before.goal
        self.stopped: str | None = None
        self._mapped = dict.fromkeys(self.before.lost.mapped if self.before.lost else ())
        self._walked = 0.0  # hexes, which `State.steps` overstates for a party that turns back
        self._seen: list[str] = []
        self._track: list[Waypoint] = []
        self._sightings: list[EventRecord] = []
        self._vantage: tuple[int, int, bool] | None = None

    def take_up(self, stops: Collection[int] = (), *, costs: Costs | None = None) -> State:
        """Rebuild the party's state, for a move that calls at some cells or has its tables already."""
        self.costs = costs or costs_of(self.expedition, [*cells_under(self.world, self.before), *stops])
        self.t, self._air, self._lookout = self.costs.tables, Air(self.costs), Lookout(self.costs)
        self.before = settled(self.costs, self.before)
        self.s = s = state_of(self.costs, self._air, self.before)
        self.last_step = last_step_of(self.world, self.before)
        seed, ask = self.record.seed, self.record.settings.ask
        self.lucks = [luck for luck in lucks_in_play(self.costs) if seed is not None or luck in ask]
        roll_for(self.costs, s, self.lucks)
        s.key, s.table = run_key(seed or 0, 0), Caller(self.costs, s, ask, self._answers)
        return s

    def glance(self) -> State:
        """Return a copy of the state with this hour's weather, which the march may have yet to look at."""
        s = self.s.copy()
        look_up(self.t, s)
        return s

    def as_believed(self) -> Record:
        """Return the game with its party where it believes that it is."""
        state, label = self.before, self.world.grid.label
        if state.lost:
            start, end = map(label, step_as_believed(self.t, self.s))
            step = state.step_under_way and state.step_under_way.model_copy(
                update={"start": start, "end": end}
            )
            state = state.model_copy(update={"hex": state.believed_hex, "step": step, "lost": None})
        return self.record.amended(state=state)

    def run(self, done: Callable[[], bool], course: Course | None = None, *, wary: bool = False) -> None:
        """March until done or, if `wary`, until something needs the game master."""
        s, course = self.s, course or no_course(self.costs)
        self._note_step()  # it may have turned back
        while s.outcome == UNDERWAY and not done():
            logged, sighted, behind = len(s.log), len(self._sightings), s.steps + share_done(s)
            advance(self.t, course, s)
            self._walked += s.steps + share_done(s) - behind
            self._follow(s.log[logged:])
            self.look(s)
            arriving = s.cell == s.target and awaits_orders(s) and not s.veer
            if wary and s.outcome == UNDERWAY and not arriving:
                reasons = [*map(_alarm, s.log[logged:]), "sighting" * (len(self._sightings) > sighted)]
                self.stopped = next(filter(None, reasons), None)
                if self.stopped:
                    return
        if s.outcome not in (UNDERWAY, ARRIVED):
            self.stopped = OUTCOMES[s.outcome]

    # The track

    def place(self) -> None:
        """Begin a new track where the party stands."""
        self._track.append(Waypoint(hex=self.world.grid.label(self.s.here), by="placed"))

    def _follow(self, happenings: Iterable[Happening]) -> None:
        label = self.world.grid.label
        for it in happenings:
            if it.kind == kinds.FORD:
                self.last_step = it.cell, it.next_cell
            elif it.kind == kinds.ENTER:
                travels = self.costs.expedition.modes[it.mode].rules.travels
                way: Passage = "lost" if it.believed != it.here else travels
                believed = label(it.believed) if way == "lost" else None
                self._track.append(Waypoint(hex=label(it.here), by=way, believed_hex=believed))
            elif it.kind == kinds.SWEPT and self.last_step:
                cells = swept_through(self.costs, self.last_step[1], it)
                self._track += [Waypoint(hex=label(cell), by="lost") for cell in cells]
                self.reveal(cells)
        self._note_step()

    def _note_step(self) -> None:
        if self.s.part != AT_CENTRE:
            self.last_step = self.s.cell, self.s.next_cell

    # What is seen

    @cached_property
    def _known(self) -> set[Hex]:
        return {self.world.grid.labels.stored(label) for move in self.record.moves for label in move.seen}

    def look(self, s: State) -> None:
        """Take in whatever has come into sight."""
        if self._mapped and not s.veer:  # having found its bearings, the party mends its map
            self._keep(true for true, _ in self._mapped)
            self._mapped = {}
        vantage = self._lookout.vantage(s)
        if vantage == self._vantage:
            return
        self._vantage, grid = vantage, self.world.grid
        cells = self._lookout.in_sight(*vantage)
        glimpsed = {true for true, _ in self._mapped}
        for cell in cells:
            if cell in self.world.places_by_cell:
                self._sight(
                    s, cell, new=grid.hex(cell) not in self._known and grid.label(cell) not in glimpsed
                )
        if s.veer and s.believed != s.here:
            self._mapped |= dict.fromkeys((grid.label(cell), self._taken_for(s, cell)) for cell in cells)
        else:
            self.reveal(cells)

    def reveal(self, cells: Iterable[int]) -> None:
        """Put cells on the players' map."""
        self._keep(map(self.world.grid.label, cells))

    def _keep(self, labels: Iterable[str]) -> None:
        for label in labels:
            if (hex_ := self.world.grid.labels.stored(label)) not in self._known:
                self._known.add(hex_)
                self._seen.append(label)

    def _taken_for(self, s: State, cell: int) -> str:
        grid = self.world.grid
        seen, here, believed = (np.array(grid.to_axial(grid.hex(it))) for it in (cell, s.here, s.believed))
        taken_for = grid.from_axial(*(seen - here + believed).tolist())
        on_map = (
            grid.cell(taken_for) != OFF_MAP
        )  # past the edge, the map's own style may have no number for it
        return grid.labels.format(taken_for) if on_map else "{},{}".format(*grid.labels.printed(taken_for))

    def _sight(self, s: State, cell: int, *, new: bool) -> None:
        """Tell of a place seen for the first time, or of a secret one on first coming to its hex."""
        grid = self.world.grid
        hexes = grid.distance(grid.hex(s.here), grid.hex(cell))
        for place in self.world.places_by_cell[cell]:
            named = f"{place.name} ({grid.label(cell)})"
            if place.secret and not hexes and not self._told_of(place.name):
                text = f"{named} is in this hex, and is secret."
            elif new and not place.secret and (hexes or s.part != AT_CENTRE):
                bearing = grid.bearing(s.here, cell)
                where = f"{counted(hexes, 'hex', 'hexes')} to the {bearing}" if hexes else "close by"
                text = f"{named} comes into sight, {where}."
            else:
                continue
            day, time = moment(now(s))
            details: dict[str, Any] = {
                "place": place.name,
                "place_hex": grid.label(cell),
                "secret": place.secret,
            }
            if s.veer and s.believed != s.here:
                details["believed_hex"] = grid.label(s.believed)
            self._sightings.append(
                EventRecord(
                    day=day,
                    time=time,
                    hex=grid.label(s.here),
                    text=text,
                    kind="sighting",
                    hour=now(s) - self.record.departure,
                    details=details,
                )
            )

    def _told_of(self, name: str) -> bool:
        earlier = (it for move in self.record.moves for it in move.sightings)
        return any(it.details.get("place") == name for it in (*earlier, *self._sightings))

    # The result

    def move(self, command: str, **more: Any) -> MoveRecord:
        """Return all that has happened as a move for the game file."""
        state = self._snapshot()
        return MoveRecord(
            command=command,
            events=tuple(self._events()),
            sightings=tuple(self._sightings),
            stopped=self.stopped,
            track=tuple(self._track),
            seen=tuple(self._seen),
            state=state,
            **more,
        )

    def _snapshot(self) -> Snapshot:
        self._note_step()  # a question breaks off the march at any instant
        try:
            state = snapshot_of(self.costs, self._air, self.s, self.last_step)
        except ValidationError as error:
            what = next(iter(error.errors()[0]["loc"]), "the party")
            raise InputError(f"this move takes {what} past what a game file can hold") from None
        # While the GM fixes the weather, the climates wait as they were.
        sky = state.sky.model_copy(update={"climates": self.before.sky.climates | state.sky.climates})
        lost = state.lost and state.lost.model_copy(update={"mapped": tuple(self._mapped)})
        goal = self.goal if self.goal and cell_of(self.world, self.goal.hex) != OFF_MAP else None
        miles = round(self.before.miles + self._walked * self.world.hex_miles, 9)
        return state.model_copy(update={"miles": miles, "sky": sky, "lost": lost, "goal": goal})

    def _events(self) -> list[EventRecord]:
        events = Narrator(self.costs, self.expedition.units, self.record.departure).tell(self.s.log)
        past = (it for move in reversed(self.record.moves) for it in reversed(move.events))
        weather = next((it for it in events if it.kind == "weather"), None)
        # A new narrator does not know what weather the last move told of.
        if weather and weather.details["weather"] == next(
            (it.details.get("weather") for it in past if it.kind == "weather"), None
        ):
            events.remove(weather)
        return [EventRecord(**dataclasses.asdict(event)) for event in events]


def _alarm(it: Happening) -> str | None:
    if it.kind == kinds.ENDURANCE and it.values[3] and it.values[1] < it.values[2]:
        return "failed_test"
    if it.kind == kinds.FATIGUE and it.values[1] > it.values[2]:
        return "fatigue"
    if it.kind == kinds.HUNGER and it.values[0] == 1:
        return "hunger"
    return _NEEDS_THE_GM.get(it.kind)
