"""The best date to set out, in words."""

from hexcrawl.common.wording import counted, duration, percent
from hexcrawl.output.text import routes
from hexcrawl.output.text.table import Table
from hexcrawl.results.date_ways import WayChange
from hexcrawl.results.start_dates import StartDate, StartDates

NO_ROUTE = "no route"


def way_name(way: int | None) -> str:
    """Return what a way is called in the table and the chart."""
    return NO_ROUTE if way is None else f"way {way + 1}"


def headline(found: StartDates) -> str:
    """Return the answer: the best date, and the last that is safe."""
    best, safe = found.best, found.last_safe
    if not best.arrival:
        return "On none of these dates do half of the journeys arrive."
    if best.on_time == 0:
        return f"None of these dates meets the deadline. The quickest is {best.date}."
    odds = "" if best.on_time is None else f", with {percent(best.on_time)} on time"
    last = f" Of these dates, the last with 19 in 20 on time is {safe.date}." if safe else ""
    return f"Set out on {best.date}: the journey likely takes {duration(best.median_hours)}{odds}.{last}"


def about(found: StartDates) -> str:
    """Return the trip, its range of dates and its dice."""
    due = f", due by {found.deadline}" if found.deadline else ""
    dates = f"setting out from {found.dates[0].date} to {found.dates[-1].date}"
    dice = f"{counted(found.runs, 'run')} for each date, seed {found.seed}"
    return f"{routes.title(found.ways[0].route)}, {dates}{due}. {dice}."


def table(found: StartDates) -> Table:
    """Return a row for each date. A column in which the dates cannot differ is left out."""
    rows = [_row(it) for it in found.dates]
    idle = {
        "Season": not any(it.season for it in found.dates),
        "Way": not found.changes,
        "Arrive": all(it.batch.arrived == 1 for it in found.dates if it.batch),
        "On time": found.best.on_time is None,
    }
    headers = [name for name in _row(found.best) if not idle.get(name)]
    figures = ("Likely takes", "Bad case", "Arrive", "On time")
    right = {headers.index(name) for name in figures if name in headers}
    return Table(headers, [[row[name] for name in headers] for row in rows], right=right)


def _row(it: StartDate) -> dict[str, str]:
    hours = it.batch.elapsed_hours if it.batch else None
    return {
        "Set out": it.date.text,
        "Season": it.season or "",
        "Way": way_name(it.way),
        "Likely takes": duration(it.median_hours) if it.arrival else "",
        "Bad case": duration(hours.p95) if hours else "",
        "Likely arrival": it.arrival.date.short if it.arrival and it.arrival.date else "",
        "Arrive": percent(it.batch.arrived) if it.batch else "",
        "On time": "" if it.on_time is None else percent(it.on_time),
    }


def findings(found: StartDates) -> list[str]:
    """Return when each way closes or opens, and then what sets the ways apart."""
    ways = [f"{way_name(at).capitalize()}: {it.description}." for at, it in enumerate(found.ways)]
    return [*(_change(it, found) for it in found.changes), *(ways if len(ways) > 1 else [])]


def _change(it: WayChange, found: StartDates) -> str:
    world, before, after = found.expedition.world, way_name(it.before), way_name(it.after)
    if it.closed_at:
        instead = "there is no other" if it.after is None else f"{after} is best"
        what = f"{before} is closed at {world.describe(world.grid.parse(it.closed_at))}, and {instead}"
    elif it.after is None:
        what = "there is no route"
    else:
        what = f"{after} is open" if it.opens or it.before is None else f"{after} is quicker than {before}"
    return f"Setting out from {it.date}, {what}."
