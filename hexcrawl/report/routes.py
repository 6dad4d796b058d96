"""A route or a journey in words."""

from hexcrawl.expedition import Expedition
from hexcrawl.journey.explain import HalfStep
from hexcrawl.journey.itinerary import Day
from hexcrawl.journey.journey import Journey
from hexcrawl.journey.route import Route
from hexcrawl.report.table import Table, markdown_page
from hexcrawl.units import format_distance, format_speed, in_unit
from hexcrawl.wording import counted, difference, duration, in_a_list, percent
from hexcrawl.world import stack_name

_ENDINGS = {
    "gave_up": "The party gives up",
    "collapsed": "Hunger or exhaustion ends the journey",
    "stranded": "The party is stranded",
}


def title(route: Route, *, secrets: bool = True) -> str:
    """Return "Highgate to 0801"."""
    world = route.expedition.world
    return " to ".join(world.name_of(cell, secrets=secrets) for cell in (route.cells[0], route.cells[-1]))


def headline(journey: Journey) -> str:
    """Return the answer: when the party arrives, how far it goes and how long it marches."""
    distance = format_distance(journey.miles, journey.expedition.units)
    ending = f"Arrive on {journey.arrival}" if journey.arrival else _ENDINGS[journey.outcome]
    marching = f"{journey.march_hours:,.1f} marching hours"
    return f"{ending}, after {duration(journey.elapsed_hours)}: {distance} in {marching}."


def conditions(expedition: Expedition) -> str:
    """Return who travels, how, and under what sky."""
    setup, party = expedition.setup, expedition.party
    outlook, pace = setup.outlook, setup.rules.paces[setup.pace]
    ways = []
    for mode in setup.modes:
        mph = mode.mph if mode.vessel else mode.rates(pace)[0].in_mph(mode.mph, setup.rules.day.hours)
        speed = f" ({format_speed(mph * mode.rules.multiplier, expedition.units)})" * bool(mph)
        ways.append(("on foot" if mode.name == "foot" else f"by {mode.name}") + speed)
    limits = ", ".join(map(str, setup.day_limits[:8])) + ", ..." * (len(setup.day_limits) > 8)
    parts = [
        f"{party.name} {in_a_list(ways)}",
        f"{setup.pace} pace" * (not all(mode.vessel for mode in setup.modes)),
        f"days of {limits} h" * bool(limits),
        outlook.season or "",
        stack_name(outlook.forced or ()),
        f"{setup.rules.name} rules",
    ]
    return "; ".join(filter(None, parts)) + "."


def itinerary(journey: Journey, *, secrets: bool = True) -> Table:
    """Return the journey day by day, with each night's camp and why it was made there."""
    world, unit = journey.expedition.world, journey.expedition.units
    rows, night = [], 0
    for day in journey.days:
        night += day.ending == "camp"
        where = world.describe(world.grid.parse(day.hex), secrets=secrets)
        where = f"near {where}" if day.mid_step and where != day.hex else where
        end = {"camp": f"Camp {night}, {where}: {day.text}", "arrived": f"Arrive at {where}"}
        rows.append(
            [
                str(day.day),
                f"{day.start}-{day.end}",
                f"{in_unit(day.miles, unit):,.1f}",
                f"{day.march_hours:.1f}",
                _way(journey, day, secrets),
                end.get(day.ending, f"{where}: {day.text}"),
            ]
        )
    return Table(["Day", "Time", unit, "Hours", "Way", "End of the day"], rows, right={0, 2, 3})


def _way(journey: Journey, day: Day, secrets: bool) -> str:
    world = journey.expedition.world
    names = (world.name_of(world.grid.parse(label), secrets=secrets) for label in day.passes)
    places = [name for name, label in zip(names, day.passes, strict=True) if name != label]
    return "; ".join(
        filter(None, [", ".join(day.going[:2]), f"by {in_a_list(places)}" * bool(places), *day.notes])
    )


def assumptions(route: Route) -> list[str]:
    """Return what the times without dice take for granted."""
    setup, state = route.expedition.setup, route.journey.state
    said = []
    if route.tests_assumed:
        tests = f"{counted(route.tests_assumed, 'endurance test')} ({setup.rules.endurance.name})"
        chance = percent(route.chance_of_passing)
        said.append(f"This assumes passing {tests}; the chance of passing them all is {chance}.")
    if setup.outlook.rolled:
        said.append(
            f"Times use the expected weather for {setup.outlook.season}; travel and simulate roll it."
        )
    if setup.rolls:
        rolls = in_a_list(f"{name} {total}" for name, total in setup.rolls.items())
        said.append(f"Times use the rolls given: {rolls}.")
    if state.days_hungry:
        said.append(f"The rations run out, and the party goes hungry on {counted(state.days_hungry, 'day')}.")
    return said


def alternatives(route: Route) -> Table:
    """Return the other routes, each against the best."""
    unit = route.expedition.units
    rows = [
        [
            str(number),
            str(other.arrival or "never"),
            f"{in_unit(other.miles, unit):,.0f}",
            f"{other.march_hours:,.1f}",
            difference(other.elapsed_hours - route.elapsed_hours),
            other.description,
        ]
        for number, other in enumerate(route.alternatives, start=1)
    ]
    return Table(
        ["Alternative", "Arrives", unit, "Hours", "Later by", "What sets it apart"], rows, right={0, 2, 3, 4}
    )


def explanation(route: Route) -> Table:
    """Return each half step's sum, by daylight."""
    unit, half = route.expedition.units, route.expedition.world.hex_miles / 2

    def row(step: str, it: HalfStep) -> list[str]:
        sum_ = f"{format_distance(half, unit)} / {format_speed(it.mph, unit)} x {it.time_factor:.4g}"
        return [step, it.hex, ", ".join(it.terms), sum_, f"{it.hours:.2f}"]

    rows = []
    for step in route.steps:
        rows.append(row(f"{step.leaving.hex} > {step.entering.hex}", step.leaving))
        if step.ford_hours:
            rows.append(["", "", "ford", "", f"{step.ford_hours:.2f}"])
        rows.append(row("", step.entering))
    by_daylight = sum(step.hours for step in route.steps)
    if abs(route.march_hours - by_daylight) > 0.005:
        rows.append(
            [
                "",
                "",
                "darkness, changes of pace, fatigue and fixed weather",
                "",
                f"{route.march_hours - by_daylight:+.2f}",
            ]
        )
    rows.append(["Total", "", "", "", f"{route.march_hours:.2f}"])
    return Table(["Step", "In", "Modifiers", "Sum", "Hours"], rows, right={4})


def log(journey: Journey, *, hourly: bool = False) -> Table:
    """Return a journey's events."""
    rows = [[str(it.day), it.time, it.hex, it.text] for it in journey.log(hourly=hourly)]
    return Table(["Day", "Time", "Hex", "What happens"], rows, right={0})


def route_markdown(route: Route, *, secrets: bool = True, explain: bool = False) -> str:
    """Return a route's itinerary as a Markdown page."""
    return markdown_page(
        title(route, secrets=secrets),
        headline(route.journey),
        conditions(route.expedition),
        itinerary(route.journey, secrets=secrets),
        *assumptions(route),
        alternatives(route) if route.alternatives else "",
        explanation(route) if explain else "",
    )
