"""A plan in words: a short name for a table, and orders to read out."""

from itertools import groupby, pairwise

from hexcrawl.common.units import HOURS_PER_DAY
from hexcrawl.common.wording import in_a_list
from hexcrawl.engine.events import RestBegun, Slowed
from hexcrawl.results.marches import March
from hexcrawl.results.route import Route
from hexcrawl.world.players import players_view

_POLICIES = {
    "rest": ("resting", "Rest for an hour whenever the pace tires you."),
    "slow": ("then slowing", "When the pace tires you, slow down."),
    "push": ("no rests", "Do not stop to rest."),
}
_MOST_PLACES = 3


def plan_name(route: Route, ordered: March, alternative: int) -> str:
    """Return what sets a plan apart from the march as ordered, such as "fast, from 06:00, 12 h on day 2"."""
    march = March.of(route.expedition)
    parts = [march.pace] * (march.pace != ordered.pace)
    parts += [_POLICIES[march.at_limit][0]] * (march.at_limit != ordered.at_limit)
    parts += [f"from {march.day_start:02}:00"] * (march.day_start != ordered.day_start)
    parts += ["past dusk" if march.night_march else "not past dusk"] * (
        march.night_march != ordered.night_march
    )
    if march.hours != ordered.hours:
        spells = _spells(route, march, "h")
        parts += (spells or ["usual days"]) if len(spells) <= 2 else [f"{','.join(map(str, march.hours))} h"]
    parts += [f"way {alternative}"] * bool(alternative)
    return ", ".join(parts) or "best route"


def orders_aloud(route: Route) -> str:
    """Return how to make a journey, in sentences that a game master can read to the table."""
    expedition, march = route.expedition, March.of(route.expedition)
    used = [
        expedition.modes[mode] for mode, _ in groupby(a[0] for a, b in pairwise(route.nodes) if a[0] == b[0])
    ]
    nonstop = all(mode.day >= HOURS_PER_DAY for mode in used)
    leave, mornings = f"Leave at {march.depart:02}:00", f"break camp at {march.day_start:02}:00 each day"
    camps = len(route.days) > 1 and not nonstop
    said = (
        [f"{mornings.capitalize()}."] * camps if route.origin else [f"{leave}{f', and {mornings}' * camps}."]
    )
    how = ", then ".join("on foot" if mode.name == "foot" else f"by {mode.name}" for mode in used)
    pace = f"at a {march.pace} pace" * any(mode.paced for mode in used)
    said.append(" ".join(filter(None, ["Go", how, pace])) + f"{_by_way_of(route)}.")
    tires = any(isinstance(it.what, RestBegun | Slowed) for it in route.journey.entries)
    if pace and (tires or march.at_limit != expedition.rules.day.at_limit):
        said.append(_POLICIES[march.at_limit][1])
    if spells := _spells(route, march, "hours"):
        effort = expedition.rules.paces[march.pace].effort
        counts = f" (an hour at this pace counts as {effort})" * (bool(pace) and effort != 1)
        said.append(f"Keep going for up to {in_a_list(spells)}{counts}.")
    return " ".join([*said, *["March on past dusk."] * march.night_march])


def _by_way_of(route: Route) -> str:
    known = players_view(route.expedition.world).places_by_cell  # these words are for the players' ears
    places = [known[cell][0].name for cell in dict.fromkeys(route.cells[1:-1]) if cell in known]
    if places:
        return f", by way of {in_a_list(places[:: -(-len(places) // _MOST_PLACES)])}"
    return f", through hex {route.hexes[len(route.cells) // 2]}" * (len(route.cells) > 2)


def _spells(route: Route, march: March, unit: str) -> list[str]:
    """Return each run of days that is not of the usual length, such as "9 hours on days 1 to 3"."""
    usual, days = min(mode.day for mode in route.expedition.modes), [it.day for it in route.days] or [1]
    days += range(days[-1] + 1, days[-1] + 1 + len(march.hours))
    if len(march.hours) == 1:
        return [f"{march.hours[0]} {unit} a day"]
    spells = []
    for hours, run in groupby(enumerate(march.hours), key=lambda it: it[1]):
        numbers = [number for number, _ in run]
        first, last = days[numbers[0]], days[numbers[-1]]
        if numbers[-1] == len(march.hours) - 1:
            when = f"a day from day {first}"
        else:
            when = (
                f"on day {first}"
                if first == last
                else f"on days {first} {'and' if len(numbers) == 2 else 'to'} {last}"
            )
        spells += [f"{hours} {unit} {when}"] * (hours != usual)
    return spells
