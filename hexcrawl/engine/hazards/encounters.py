"""The check for an encounter, made at some hour of each watch."""

from hexcrawl.engine import dice
from hexcrawl.engine.events import ENCOUNTER, record
from hexcrawl.engine.pace import cost_here, is_dark
from hexcrawl.engine.state import NO_HALT, STAYING, State
from hexcrawl.engine.tables import FRONT, REAR, SETTLEMENT, Tables


def keep_watch(t: Tables, s: State) -> None:
    """Roll for an encounter, if this is the watch's hour for it and the party is not in a settlement."""
    if s.clock < s.check_hour:
        return
    watch = s.clock // t.parameters.watch
    hour = s.check_hour if s.clock == s.check_hour else _hour_of_check(t, s, watch)
    s.check_hour = hour if s.clock < hour else _hour_of_check(t, s, watch + 1)
    if s.clock == hour and not t.marks[s.here] & SETTLEMENT:
        _check(t, s, watch)


def _hour_of_check(t: Tables, s: State, watch: int) -> int:
    return watch * t.parameters.watch + int(
        dice.fraction(s, dice.ENCOUNTER_HOUR, 0, watch) * t.parameters.watch
    )


def _check(t: Tables, s: State, watch: int) -> None:
    going, dark = cost_here(t, s), is_dark(t, s.clock)
    chance = going.encounter
    if dark:
        chance *= t.parameters.night_encounter
    if s.halt == NO_HALT:
        chance *= t.paces[s.mode][s.pace].encounter
    own_d100 = 100 * (1 - dice.fraction(s, dice.ENCOUNTER, 0, watch))
    if chance == 0 or dice.as_called(s, dice.ENCOUNTER, 0, 100 * chance, own_d100) > 100 * chance:
        return
    pick = dice.fraction(s, dice.ENCOUNTER_LINE, 0, watch)
    for line in range(len(t.meetings)):
        if pick < t.meeting_odds[going.setting, int(dark), line]:
            _meet(t, s, line, watch)
            return


def _meet(t: Tables, s: State, line: int, watch: int) -> None:
    meeting = t.meetings[line]
    member = int(dice.fraction(s, dice.ENCOUNTER_MEMBER, 0, watch) * t.parameters.members)
    if s.halt == NO_HALT and meeting.meets == FRONT:  # at a halt there is no marching order
        member = 0
    elif s.halt == NO_HALT and meeting.meets == REAR:
        member = t.parameters.members - 1
    hours = 0.0 if s.halt == STAYING else meeting.hours
    s.delay_left += hours
    s.encounters += 1
    record(s, ENCOUNTER, line, member, hours)
