"""Make the state in which a march begins. This runs in Python only, once for a whole batch."""

from collections.abc import Collection

from hexcrawl.common.limits import GIVE_UP_EXTRA_HOURS, GIVE_UP_FACTOR, MAX_PLANNED_HOURS
from hexcrawl.engine.day import set_limit
from hexcrawl.engine.environment import look_up
from hexcrawl.engine.events import HOUR, record
from hexcrawl.engine.pace import take_pace
from hexcrawl.engine.state import Course, State
from hexcrawl.engine.tables import Tables
from hexcrawl.trip.costs import Costs

# The kinds of luck, in the order in which a batch accounts for them.
LUCKS = ("trailblazing", "endurance", "weather", "fords", "lost", "encounters", "foraging")
TOTALS = (
    "steps", "march_hours", "rest_hours", "camp_hours", "stay_hours", "delay_hours", "failed_tests",
    "worst_fatigue", "times_lost", "times_swept", "encounters", "days_hungry", "rations_needed",
)  # fmt: skip


def lucks_in_play(costs: Costs) -> tuple[str, ...]:
    """Return the kinds of luck that an expedition's rules and orders call for."""
    expedition = costs.expedition
    wanted = {
        "trailblazing": any(not check.given for check in costs.tables.trailblazing),
        "endurance": expedition.rules.endurance.dice is not None,
        "weather": expedition.outlook.rolled,
        "foraging": expedition.party.rations is not None,
    }
    return tuple(luck for luck in LUCKS if wanted.get(luck, luck in expedition.hazards))


def departure(costs: Costs, cell: int, mode: int) -> State:
    """Return a fresh party in a cell, at its hour of departure on day 1, with no dice to roll."""
    t = costs.tables
    s = State(mode=mode, clock=t.parameters.depart, cell=cell, next_cell=cell, here=cell, believed=cell)
    s.day_began, s.give_up_hour, s.nonstop = s.clock, s.clock + MAX_PLANNED_HOURS, t.modes[mode].nonstop
    s.sky = t.grounds[t.ground[cell]].usual_sky
    take_pace(t, s, t.parameters.pace)
    roll_for(costs, s, ())
    return s


def resumed(costs: Costs, origin: State, lucks: Collection[str], *, same_pace: bool) -> State:
    """Return a copy of a journey under way that follows these orders, with its totals back at nothing."""
    t, s, blank = costs.tables, origin.copy(), State()
    for total in TOTALS:
        setattr(s, total, getattr(blank, total))
    s.give_up_hour, s.table, s.veer = s.clock + MAX_PLANNED_HOURS, None, 0
    s.day_number = min(s.day_number, not s.day_not_begun)  # a list of day's limits counts from today
    follow_orders(t, s)
    if same_pace:  # a party that has slowed down stays slowed
        take_pace(t, s, origin.pace)
        s.stint, s.spell = origin.stint, origin.spell
    roll_for(costs, s, lucks)
    if not s.rolls_weather:  # or the present weather would outstay its spell
        look_up(t, s)
    if s.hour_begun:
        record(s, HOUR, s.night)  # so that the itinerary begins now, and not at the next thing to happen
    return s


def give_up_hour(s: State, planned_hours: float) -> int:
    """Return the hour at which a party gives up a way that should have taken so long."""
    return s.clock + int(GIVE_UP_FACTOR * planned_hours) + GIVE_UP_EXTRA_HOURS


def follow_orders(t: Tables, s: State) -> None:
    """Have a party under way take up the pace and the day's limit of new orders."""
    if not s.day_not_begun:
        set_limit(t, s)
    take_pace(t, s, t.parameters.pace)


def roll_for(costs: Costs, s: State, lucks: Collection[str]) -> None:
    """Choose the kinds of luck for which a march rolls dice."""
    for luck in LUCKS:
        setattr(s, f"rolls_{luck}", luck in lucks)
    figures = costs.tables.parameters
    s.has_hazards = (
        s.rolls_weather or s.rolls_encounters or bool(len(costs.tables.fixed_sky)) or figures.rations >= 0
    )


def may_skim(t: Tables, course: Course, s: State) -> bool:
    """Tell whether only the clock and the party's limits can interrupt a march.

    A batch then takes the hours between two such moments as one. A logged journey never does.
    """
    can_go_nonstop = any(
        going.sailing or going.no_landing for by_side in t.step_costs[s.mode] for going in by_side
    )
    interrupted = (
        s.has_hazards
        or s.rolls_lost
        or s.rolls_fords
        or s.delay_left
        or any(stop.stay for stop in course.stops)
    )
    return len(t.modes) == 1 and not (can_go_nonstop or interrupted or s.hour_fraction)
