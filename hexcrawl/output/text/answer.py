"""A route's answer in words. The terminal, pictures, the handout and the page all lead with the same one."""

from hexcrawl.common.wording import counted, in_a_list, percent
from hexcrawl.output.text import odds, routes
from hexcrawl.output.text.table import markdown_page
from hexcrawl.results.likely import Likely
from hexcrawl.results.route import Route
from hexcrawl.results.statistics import share_interval

_MOST_CAMPS_NAMED = 12


def headline(route: Route, likely: Likely | None = None) -> str:
    """Return the likely arrival, its range and any chance of being on time."""
    likely = likely or route.likely
    if likely is None:
        return without_dice(route)
    said = [routes.headline(route.journey)] if likely.is_as_planned else [arrival(likely), span(likely)]
    return " ".join(filter(None, [*said, *odds.chances_in_time(likely.batch)]))


def arrival(likely: Likely) -> str:
    """Return the likely arrival, and how many parties get there if not all do."""
    if not likely.arrival:
        return (
            f"The party is unlikely to arrive: none of {counted(likely.batch.runs, 'rolled journey')} does."
        )
    if likely.arrived == 1:
        return f"Likely arrival: {likely.arrival}."
    if likely.arrived > 0.5:
        return f"Likely arrival: {likely.arrival}, for the {percent(likely.arrived)} who get there."
    return f"Only {percent(likely.arrived)} of parties get there, most likely on {likely.arrival}."


def span(likely: Likely) -> str:
    """Return the range that holds nine in ten of the arrivals; nothing if they all come at once."""
    if not (hours := likely.elapsed_hours):
        return ""
    early, late = (odds.moment_after(likely.batch, it) for it in (hours.p5, hours.p95))
    if early == late:
        return ""
    if early.day == late.day:
        return f"Nine in ten arrive between {early.time} and {late.time} that day."
    first, last = (likely.batch.route.expedition.almanac.name(it.day, "short") for it in (early, late))
    return f"Nine in ten arrive between {first} and {last}."


def without_dice(route: Route) -> str:
    """Return the end of the itinerary, plainly labelled."""
    plan = routes.headline(route.journey)
    return f"Without dice: {plan[0].lower()}{plan[1:]}"


def itinerary_label(route: Route, likely: Likely | None = None) -> str:
    """Return what stands over the itinerary; nothing if the headline has said it."""
    likely = likely or route.likely
    return without_dice(route) if likely and not likely.is_as_planned else ""


def other_camps(likely: Likely | None) -> dict[int, str]:
    """Return by day the likely camps that are not the itinerary's."""
    if likely is None:
        return {}
    route = likely.batch.route
    planned, world = (
        {day.day: day.hex for day in route.days if day.ending != "arrived"},
        route.expedition.world,
    )
    names = {
        it: world.name_of(world.grid.parse(it.hex)) for it in likely.camps if it.hex != planned.get(it.day)
    }
    return {it.day: f"{'in' if name == it.hex else 'near'} {name}" for it, name in names.items()}


def remarks(likely: Likely | None) -> list[str]:
    """Return where the party more likely camps, and what the likely figures are taken from."""
    if likely is None or likely.is_as_planned:
        return []
    almanac = likely.batch.route.expedition.almanac
    camps = [f"{almanac.name(day, 'short')} {where}" for day, where in other_camps(likely).items()]
    if len(camps) > _MOST_CAMPS_NAMED:
        camps[_MOST_CAMPS_NAMED:] = [f"{counted(len(camps) - _MOST_CAMPS_NAMED, 'later day')} elsewhere"]
    said = [f"With dice, the likelier camps are: {in_a_list(camps)}."] if camps else []
    dice = f"{counted(likely.batch.runs, 'rolled journey')}, seed {likely.batch.seed}"
    return [*said, f"The likely figures are from {dice}{_how_rough(likely)}."]


def _how_rough(likely: Likely) -> str:
    """Return how far a quoted chance may be out, 19 times in 20, if that is enough to notice."""
    if likely.batch.on_time is None:
        return ""
    low, high = share_interval(likely.batch.on_time, likely.batch.runs)
    points = round(100 * (high - low) / 2)
    return f", so the chance may be {points} points out" if points > 1 else ""


def route_markdown(route: Route, *, explain: bool = False) -> str:
    """Return a route's answer and its itinerary as a Markdown page."""
    return markdown_page(
        routes.title(route),
        headline(route),
        routes.conditions(route.expedition, route),
        odds.checkpoints(route.likely.batch) if route.likely and route.stops else "",
        itinerary_label(route),
        routes.itinerary(route.journey),
        *routes.assumptions(route),
        *remarks(route.likely),
        routes.alternatives(route) if route.alternatives else "",
        routes.explanation(route) if explain else "",
    )
