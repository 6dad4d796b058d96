"""Put what the march reports into words that a game master can read aloud."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from hexcrawl.common.units import Unit, format_distance
from hexcrawl.common.wording import counted, duration, in_a_list, sentence
from hexcrawl.engine import events as kinds
from hexcrawl.engine.events import Happening
from hexcrawl.engine.state import ARRIVED, COLLAPSED, GAVE_UP, STRANDED
from hexcrawl.engine.tables import Roll, TrailblazingCheck
from hexcrawl.trip.costs import Costs
from hexcrawl.world import Stack, stack_name
from hexcrawl.world.calendar import moment
from hexcrawl.world.players import known_to

OUTCOMES = {ARRIVED: "arrived", GAVE_UP: "gave_up", COLLAPSED: "collapsed", STRANDED: "stranded"}

REASONS = {
    kinds.DAY_DONE: "day_done",
    kinds.AT_MAXIMUM: "at_maximum",
    kinds.NIGHTFALL: "nightfall",
    kinds.FAILED_TEST: "failed_test",
    kinds.TOO_TIRED: "too_tired",
    kinds.AT_STANDARD: "at_standard",
    kinds.AWAITING_LIGHT: "awaiting_light",
    kinds.ORDERED: "ordered",
    kinds.BEFORE_CROSSING: "before_crossing",
}

Told = tuple[str, str, dict[str, Any]] | None
"""An event's kind, text and details; None if there is nothing to tell."""


@dataclass(frozen=True)
class Event:
    """One line of a journey's log.

    Attributes:
        hour: Hours since departure.
        hex: Where the party really is.
        details: The figures behind the text, which depend on the kind.
    """

    hour: float
    kind: str
    hex: str
    day: int
    time: str
    text: str
    details: Mapping[str, Any] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """Return the event as JSON-ready data, with its details beside its other fields."""
        return {name: value for name, value in vars(self).items() if name != "details"} | dict(self.details)


def halt_reason(costs: Costs, halt: Happening) -> str:
    """Return why a rest or a camp was made, as a clause."""
    pace = costs.expedition.paces[halt.pace]
    gait = costs.tables.paces[halt.mode][halt.pace]
    return {
        kinds.DAY_DONE: f"the day's {'travel' if costs.tables.modes[halt.mode].aloft else 'march'} is done",
        kinds.AT_MAXIMUM: f"nobody can keep up a {pace} pace past {gait.maximum} h",
        kinds.NIGHTFALL: "night falls",
        kinds.FAILED_TEST: "the party can push no further",
        kinds.TOO_TIRED: "the party is too worn out to march",
        kinds.AT_STANDARD: f"{gait.standard} h at a {pace} pace",
        kinds.AWAITING_LIGHT: "waiting for the morning",
        kinds.ORDERED: "by choice",
        kinds.BEFORE_CROSSING: "the water ahead needs a fresh start",
    }[int(halt.values[0])]


class Narrator:
    """Tells the happenings of one expedition."""

    def __init__(
        self, costs: Costs, unit: Unit, departure: float, *, hourly: bool = False, players: bool = False
    ) -> None:
        """Count hours from `departure`. `hourly` tells every hour too, and `players` no secret place."""
        self.costs, self.expedition, self.t = costs, costs.expedition, costs.tables
        self.world = known_to(costs.expedition.world, players=players)
        self.unit, self.departure, self.hourly = unit, departure, hourly
        self._weather_told: Stack | None = None
        self._tellers: dict[int, Callable[..., Told]] = {
            kinds.HOUR: self._hour,
            kinds.DAY: self._day,
            kinds.TRAILBLAZING: self._trailblazing,
            kinds.ENDURANCE: self._endurance,
            kinds.REST: self._rest,
            kinds.CAMP: self._camp,
            kinds.STAY: self._stay,
            kinds.PACE: self._pace,
            kinds.FATIGUE: self._fatigue,
            kinds.HARM: self._harm,
            kinds.ENTER: self._enter,
            kinds.FORD: self._ford,
            kinds.MODE: self._mode,
            kinds.WEATHER: self._weather,
            kinds.NAVIGATION: self._navigation,
            kinds.LOST: self._lost,
            kinds.FOUND: self._found,
            kinds.FORD_TEST: self._ford_test,
            kinds.SWEPT: self._swept,
            kinds.ENCOUNTER: self._encounter,
            kinds.FORAGE: self._forage,
            kinds.MEAL: self._meal,
            kinds.HUNGER: self._hunger,
            kinds.RESUPPLY: self._resupply,
            kinds.END: self._end,
        }

    def tell(self, happenings: Iterable[Happening]) -> list[Event]:
        """Return the events of some happenings, in order of time."""
        events = []
        for it in happenings:
            if told := self._tellers[it.kind](it, *it.values):
                events.append(self._event(it, it.clock, *told))
            if self.hourly and it.kind in (kinds.CAMP, kinds.STAY):
                events += self._idle_hours(it)
        return sorted(events, key=lambda event: (event.hour, event.kind != "depart"))

    def _event(self, it: Happening, clock: float, kind: str, text: str, details: dict[str, Any]) -> Event:
        if it.believed != it.here:
            details = {**details, "believed_hex": self.world.grid.label(it.believed)}
        return Event(
            clock - self.departure, kind, self.world.grid.label(it.here), *moment(clock), text, details
        )

    def _idle_hours(self, it: Happening) -> Iterator[Event]:
        doing = "camp" if it.kind == kinds.CAMP else "stay"
        for clock in range(int(it.clock) + 1, math.ceil(it.values[1])):
            yield self._event(
                it, clock, "hour", "In camp." if doing == "camp" else "Staying.", {"doing": doing}
            )

    # Words for places, people and rolls

    def _at(self, it: Happening) -> str:
        where = self.world.describe(it.here)
        if it.here not in self.world.places_by_cell:
            passing = "into" if it.here == it.next_cell else "out of"
            return f"on the way {passing} hex {where}" if it.share else f"in hex {where}"
        return f"{'near' if it.share else 'at'} {where}"

    def _who(self, member: float) -> str:
        return self.expedition.party.members[int(member)].name

    def _until(self, it: Happening, until: float) -> str:
        return moment(until).time if until - it.clock < 24 else str(moment(until))

    def _roll(
        self, name: str, roll: Roll | TrailblazingCheck, total: float, dc: float, effect: str, **more: Any
    ) -> Told:
        who = self._who(roll.member)
        by = f" ({who}, {roll.bonus:+})" if len(self.expedition.party.members) > 1 or roll.bonus else ""
        details = {
            "check": name.lower(),
            "member": who,
            "total": int(total),
            "dc": int(dc),
            "passed": bool(total >= dc),
        }
        thrown = "" if (roll.dice, roll.sides) == (1, 20) else f" on {roll.dice}d{roll.sides}"
        return "roll", f"{name}{by}: {total}{thrown} against DC {dc}. {sentence(effect)}", details | more

    # The day

    def _hour(self, it: Happening, dark: bool) -> Told:
        if not self.hourly:
            return None
        mode = self.expedition.modes[it.mode]
        how = f"March at a {self.expedition.paces[it.pace]} pace" if mode.paced else f"Travel by {mode.name}"
        so_far = format_distance(it.steps * self.world.hex_miles, self.unit)
        text = f"{how}{', in the dark' * bool(dark)}; {so_far} so far."
        return "hour", text, {"doing": "march", "dark": bool(dark), "miles": it.steps * self.world.hex_miles}

    def _day(self, it: Happening) -> Told:
        if it.clock == self.departure and it.steps == 0:
            return "depart", f"Set out from {self.world.describe(it.here)}.", {}
        return "day", f"The day's {'travel' if self.t.modes[it.mode].aloft else 'march'} begins.", {}

    def _trailblazing(self, it: Happening, index: int, total: int, relief: float) -> Told:
        name, check = list(self.expedition.rules.trailblazing.items())[index]
        layers = " or else ".join(check.reduces) if check.shared else in_a_list(check.reduces)
        span = "today" if check.when == "daily" else "for the whole journey"
        effect = f"{relief * 100:.3g} points off {layers} {span}" if relief else f"no help {span}"
        if relief and not self.t.paces[it.mode][self.t.parameters.pace].trailblazes >> index & 1:
            effect += f", but not at a {self.expedition.pace} pace"
        return self._roll(
            name.capitalize(), self.t.trailblazing[index], total, check.dc, effect, relief=relief
        )

    def _endurance(self, it: Happening, roller: int, total: int, dc: int, rolled: bool, penalty: int) -> Told:
        rules, roll = self.expedition.rules.endurance, self.t.endurance[roller]
        if not rolled:
            whose = f" for {self._who(roll.member)}" * (len(self.t.endurance) > 1)
            return "assumed", f"{rules.name} at DC {dc}{whose} is taken as passed.", {"dc": int(dc)}
        roll = roll._replace(bonus=roll.bonus - penalty)
        harm = f", for {rules.harm}" * bool(rules.harm)
        return self._roll(
            rules.name, roll, total, dc, "passed" if total >= dc else f"failed by {dc - total}{harm}"
        )

    def _rest(self, it: Happening, reason: int, until: float) -> Told:
        why = halt_reason(self.costs, it)
        return (
            "rest",
            f"Rest for {duration(until - it.clock)}: {why}.",
            {"reason": REASONS[reason], "hours": until - it.clock},
        )

    def _camp(self, it: Happening, reason: int, until: float) -> Told:
        why = halt_reason(self.costs, it)
        verb = "Put in" if self.expedition.modes[it.mode].vessel else "Camp"
        text = f"{verb} {self._at(it)} until {self._until(it, until)}: {why}."
        return "camp", text, {"reason": REASONS[reason], "hours": until - it.clock}

    def _stay(self, it: Happening, _: int, until: float) -> Told:
        return "stay", f"Stay {self._at(it)} for {duration(until - it.clock)}.", {"hours": until - it.clock}

    def _pace(self, it: Happening, former: int) -> Told:
        paces = self.expedition.paces
        return "pace", f"Slow from {paces[former]} to {paces[it.pace]}.", {"pace": paces[it.pace]}

    def _fatigue(self, it: Happening, roller: int, level: int, former: int, by_hunger: bool) -> Told:
        member = self._who(self.t.endurance[roller].member) if len(self.t.endurance) > 1 else None
        who, details = member or "The party", {"member": member, "level": int(level)}
        if level == 0:
            return "fatigue", f"{who} has recovered.", details
        state = self.expedition.rules.fatigue.levels[level - 1]
        effects = [
            f"speed x{state.speed:.3g}" * (state.speed != 1),
            f"no faster than {state.fastest_pace}" * bool(state.fastest_pace),
            f"-{state.penalty} on these rolls" * bool(state.penalty),
            "disadvantage on these rolls" * state.disadvantage,
            "no march on the next day" * (state.day == 0),
        ]
        change = "is now" if level > former else "recovers a little, and is now"
        untested = level > former and self.expedition.rules.endurance.dice is None
        text = (
            f"{who} {change} {state.name}{' from hunger' if by_hunger else ' from the long march' * untested}"
        )
        return (
            "fatigue",
            f"{text}: {', '.join(filter(None, effects))}." if any(effects) else f"{text}.",
            details,
        )

    def _harm(self, it: Happening, points: int) -> Told:
        text = f"Keeping up this pace does {points} nonlethal damage to everyone."
        return "harm", text, {"points": int(points)}

    # The way

    def _enter(self, it: Happening) -> Told:
        terrain, painted = stack_name(self.world.terrain.at(it.here)), self.costs.weather_at(it.here, 0)
        bad = self.expedition.rules.worth_telling(painted)
        local = f"; {in_a_list(bad)} here" if bad and not self.costs.sky_kinds[it.sky].replaces else ""
        mistake = f" The party takes it for {self.world.grid.label(it.believed)}." * (it.believed != it.here)
        places = [place.name for place in self.world.places_by_cell.get(it.here, ())]
        text = f"Reach {self.world.describe(it.here)}: {terrain}{local}.{mistake}"
        return "enter", text, {"terrain": terrain, "places": places}

    def _ford(self, it: Happening, hours: float) -> Told:
        names = (river.name for river in self.world.rivers if river.name and it.next_cell in river.cells)
        return "ford", f"Ford {next(names, 'a river')}: {duration(hours)}.", {"hours": float(hours)}

    def _mode(self, it: Happening, former: int, hours: float) -> Told:
        old, new = self.expedition.modes[former].name, self.expedition.modes[it.mode].name
        text = f"Change from {old} to {new} {self._at(it)}" + f": {duration(hours)}" * bool(hours)
        return "mode", f"{text}.", {"mode": new, "hours": hours}

    def _end(self, it: Happening, outcome: int) -> Told:
        where = self.world.describe(it.here)
        text = {
            ARRIVED: f"Arrive at {where}.",
            GAVE_UP: f"The party gives up at {where}.",
            COLLAPSED: f"The journey ends at {where}: the party can go no further.",
            STRANDED: f"The party is stranded at {where}, with no way on.",
        }[outcome]
        return "arrive" if outcome == ARRIVED else OUTCOMES[outcome], text, {}

    # The wilderness

    def _weather(self, it: Happening) -> Told:
        overhead = self.costs.weather_at(it.here, it.sky)
        stack = self.expedition.rules.worth_telling(overhead) or overhead
        if self.costs.sky_kinds[it.sky].expected or stack == self._weather_told:
            return None
        self._weather_told = stack
        aloft = self.t.modes[it.mode].aloft
        sky = self.t.weather_costs[aloft][self.t.grounds[self.t.ground[it.here]].weather][it.sky]
        effects = [
            f"{sky.added:+.0%} time" * bool(sky.added),
            "slow going" * (sky.slow > 1 or sky.limited > 0),
        ]
        effect = f" ({', '.join(filter(None, effects))})" * any(effects)
        return "weather", f"Weather: {in_a_list(stack)}{effect}.", {"weather": stack_name(stack)}

    def _navigation(self, it: Happening, total: int, dc: int, lost: bool) -> Told:
        effects = ("nobody notices the mistake", "something is wrong") if lost else ("failed", "on course")
        return self._roll(self.expedition.rules.lost.name, self.t.navigation, total, dc, effects[total >= dc])

    def _lost(self, it: Happening, meant: int, taken: int) -> Told:
        compass = self.world.grid.compass
        text = f"Lost! The party means to go {compass[meant]}, but heads {compass[taken]}."
        details = {
            "meant": compass[meant],
            "taken": compass[taken],
            "believed_hex": self.world.grid.label(it.believed),
        }
        return "lost", text, details

    def _found(self, it: Happening, how: int, hours: float) -> Told:
        sign = {
            kinds.BY_ROLL: "The party sees its mistake",
            kinds.BY_LANDMARK: "A landmark gives the mistake away",
            kinds.BY_OBSTACLE: "The way ahead is not what it should be",
            kinds.BY_DISTANCE: "Nothing is where it should be",
        }[how]
        cost = f" Finding its bearings takes {duration(hours)}." * bool(hours)
        mistaken = self.world.grid.label(it.believed)
        text = f"{sign}: the party is at {self.world.describe(it.here)}, not {mistaken}."
        return "found", text + cost, {"hours": hours}

    def _ford_test(self, it: Happening, total: int, dc: int, carried: int) -> Told:
        effects = (
            ("the river has them still", "they reach the bank")
            if carried
            else ("the flood is too strong", "safely over")
        )
        return self._roll(self.expedition.rules.fords.name, self.t.swimming, total, dc, effects[total >= dc])

    def _swept(self, it: Happening, hexes: int, hours: float) -> Told:
        where = (
            f"{counted(hexes, 'hex', 'hexes')} downstream to {self.world.describe(it.here)}"
            if hexes
            else "off its feet"
        )
        return (
            "swept",
            f"The party is swept {where}, and loses {duration(hours)}.",
            {"hex_count": int(hexes), "hours": hours},
        )

    def _encounter(self, it: Happening, line: int, member: int, hours: float) -> Told:
        name, who = self.expedition.encounters[line].name, self._who(member)
        first = f" {who} is the first to meet it." * (len(self.expedition.party.members) > 1)
        cost = f" It costs {duration(hours)} of travel." * bool(hours)
        return (
            "encounter",
            f"Encounter: {name}.{first}{cost}",
            {"encounter": name, "member": who, "hours": hours},
        )

    def _forage(self, it: Happening, total: int, dc: int, found: int) -> Told:
        effect = f"{counted(found, 'ration')} found" if found else "nothing found"
        return self._roll(
            self.expedition.rules.supplies.name, self.t.foraging, total, dc, effect, rations_found=int(found)
        )

    def _meal(self, it: Happening, left: int) -> Told:
        return "meal", f"The day's meal leaves {counted(left, 'ration')}.", {"rations": int(left)}

    def _hunger(self, it: Happening, days: int) -> Told:
        return "hunger", f"There is not enough to eat: hungry day {days}.", {"days_unfed": int(days)}

    def _resupply(self, it: Happening) -> Told:
        rations = self.t.parameters.rations
        return (
            "resupply",
            f"Fill the packs {self._at(it)}: {counted(rations, 'ration')}.",
            {"rations": rations},
        )
