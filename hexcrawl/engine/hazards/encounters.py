"""The check for an encounter, made at some hour of each watch."""

from typing import Annotated, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from hexcrawl.common.names import name_key
from hexcrawl.common.schema import Name, Section, one_of
from hexcrawl.common.values import (
    Factor,
    Hours,
    Names,
    RiverChance,
    SomeHours,
    Weight,
)
from hexcrawl.common.wording import duration
from hexcrawl.engine import dice
from hexcrawl.engine.environment import is_dark
from hexcrawl.engine.events import Event, LogEntry, record
from hexcrawl.engine.ground import cost_here
from hexcrawl.engine.hazards.hazard import Circumstances, Hazard, Teller
from hexcrawl.engine.state import (
    NEVER,
    NO_HALT,
    STAYING,
    State,
)
from hexcrawl.engine.tables import SETTLEMENT, Tables

ENCOUNTER, HOUR_OF_CHECK, LINE, MEMBER = 6, 9, 10, 11
# Where an encounter can happen, besides a terrain.
SETTINGS = ("land", "road", "river", "air")
# Whom it meets first.
FRONT, REAR, ANYONE = range(3)
_WATCHES_AHEAD = 60


class Encounter(Section):
    """One line of an encounter table."""

    name: Name
    weight: Weight = 1
    costs: Hours = 1.0
    where: Names = ("land",)
    when: Annotated[Literal["any", "day", "night"], one_of("time", "any", "day", "night")] = "any"
    meets: Annotated[Literal["front", "rear", "any"], one_of("end", "front", "rear", "any")] = "front"


EncounterLines = Annotated[tuple[Encounter, ...], Field(max_length=1000)]


class EncounterRules(Section):
    """How often the party meets something, and what."""

    every: SomeHours
    night: Factor
    river: RiverChance | None = None
    table: EncounterLines


class EncounterRow(NamedTuple):
    hours: float
    meets: int


class EncounterTable(NamedTuple):
    watch_hours: int
    night_factor: float
    highest_d100: float  # that could bring an encounter, anywhere
    lines: list[EncounterRow]
    odds: NDArray[np.float64]  # [setting, dark, line]: cumulative, and all 0 where no line fits


class Encountered(NamedTuple):
    line: int
    member: int
    hours: float

    @property
    def alarm(self) -> str:
        return "encounter"

    def tell(self, teller: Teller, entry: LogEntry) -> Event:
        name, who = teller.rules["encounters"].table[self.line].name, teller.members[self.member]
        text = f"Encounter: {name}."
        if len(teller.members) > 1:
            text += f" {who} is the first to meet it."
        if self.hours:
            text += f" It costs {duration(self.hours)} of travel."
        return teller.event(entry, "encounter", text, encounter=name, member=who, hours=self.hours)


def keep_watch(tables: Tables, state: State) -> int:
    """Roll for an encounter, if this is the watch's hour for it, and return the hour of the next check."""
    if not dice.is_rolled(state, ENCOUNTER):
        return NEVER
    if state.clock >= state.check_hour:
        watch = state.clock // tables.hazards.encounters.watch_hours
        hour = state.check_hour if state.clock == state.check_hour else _hour_of_check(tables, state, watch)
        state.check_hour = hour if state.clock < hour else _next_check(tables, state, watch + 1)
        if state.clock == hour and not tables.marks[state.here] & SETTLEMENT:
            _check(tables, state, watch)
    return state.check_hour


def _next_check(tables: Tables, state: State, watch: int) -> int:
    """Return the hour of a watch's check. A batch passes over those whose die can bring nothing."""
    last = watch + _WATCHES_AHEAD if state.in_batch else watch
    while watch < last and _own_d100(state, watch) > tables.hazards.encounters.highest_d100:
        watch += 1
    return _hour_of_check(tables, state, watch)


def _own_d100(state: State, watch: int) -> float:
    return 100 * (1 - dice.fraction(state.key, ENCOUNTER, 0, watch))


def _hour_of_check(tables: Tables, state: State, watch: int) -> int:
    hours: int = tables.hazards.encounters.watch_hours
    return watch * hours + int(dice.fraction(state.key, HOUR_OF_CHECK, 0, watch) * hours)


def _check(tables: Tables, state: State, watch: int) -> None:
    table: EncounterTable = tables.hazards.encounters
    cost, dark = cost_here(tables, state), is_dark(tables, state.clock)
    chance = cost.encounter
    if dark:
        chance *= table.night_factor
    if state.halt == NO_HALT:
        chance *= tables.paces[state.mode][state.pace].encounter
    own_d100 = _own_d100(state, watch)
    if chance == 0 or dice.as_called(state, ENCOUNTER, 0, 100 * chance, own_d100) > 100 * chance:
        return
    pick = dice.fraction(state.key, LINE, 0, watch)
    for line in range(len(table.lines)):
        if pick < table.odds[cost.setting, int(dark), line]:
            _meet(tables, state, line, watch)
            return


def _meet(tables: Tables, state: State, line: int, watch: int) -> None:
    """Meet something. Its delay comes out of the next marching hours."""
    row: EncounterRow = tables.hazards.encounters.lines[line]
    member = int(dice.fraction(state.key, MEMBER, 0, watch) * tables.parameters.members)
    if state.halt == NO_HALT and row.meets == FRONT:  # at a halt there is no marching order
        member = 0
    elif state.halt == NO_HALT and row.meets == REAR:
        member = tables.parameters.members - 1
    hours = 0.0 if state.halt == STAYING else row.hours
    state.delay_left += hours
    state.mishaps[ENCOUNTER] += 1
    record(state, Encountered(line, member, hours))


def _compile(rules: EncounterRules, trip: Circumstances) -> EncounterTable:
    weights = np.zeros((len(trip.settings), 2, len(rules.table)))
    for line, it in enumerate(rules.table):
        where = set(map(name_key, it.where))
        fits = [bool(where & setting) for setting in trip.settings]
        weights[:, :, line] = it.weight * np.outer(fits, [it.when != "night", it.when != "day"])
    odds, ends = weights.cumsum(axis=2), {"front": FRONT, "rear": REAR, "any": ANYONE}
    lines = [EncounterRow(it.costs, ends[it.meets]) for it in rules.table]
    highest = 100.001 * trip.highest_encounter * max(1.0, rules.night)
    return EncounterTable(
        rules.every, rules.night, highest, lines, odds / np.maximum(odds[:, :, -1:], 1e-300)
    )


HAZARD = Hazard(
    name="encounters",
    section="encounters",
    purposes=(ENCOUNTER, HOUR_OF_CHECK, LINE, MEMBER),
    compile=_compile,
    column="encounters",
    mishap="encounters",
    mishap_words="have an encounter",
    luck_words="encounters",
    question=("Encounter check: d100, with an encounter on {dc} or less.",),
    players_words={"encounter": "{text}"},
    hourly=True,
    rolled_by_gm=True,
)
