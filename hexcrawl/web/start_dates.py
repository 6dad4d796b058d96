"""The routes that find the best date to set out, for a trip and for a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from hexcrawl.common.errors import InputError
from hexcrawl.common.units import HOURS_PER_DAY
from hexcrawl.output.figures.pictures import odds_page
from hexcrawl.output.text import start_dates as words
from hexcrawl.results.likely import LIKELY_SEED
from hexcrawl.results.runner import Runner
from hexcrawl.results.start_dates import StartDate, StartDates, best_start
from hexcrawl.web.answers import table_data
from hexcrawl.web.batches import Roller
from hexcrawl.web.drawing import Json
from hexcrawl.web.games import Games
from hexcrawl.web.labels import page_words
from hexcrawl.web.planning import AskedTrip, PictureFormat, picture
from hexcrawl.web.trips import Trips


@dataclass(frozen=True)
class DateRange:
    """The dates to try and, if their chart is wanted in place of their table, its format."""

    until: str | None = None
    every: int | None = None
    chart: PictureFormat | None = None


AskedDates = Annotated[DateRange, Depends()]


def start_date_routes(trips: Trips, games: Games, roller: Roller) -> APIRouter:
    """Return the two routes."""
    router = APIRouter()

    async def answer(queue: str, find: Callable[..., StartDates], dates: DateRange, request: Request) -> Any:
        def work(runner: Runner) -> Json | Response:
            found = find(until=dates.until, every=dates.every, runner=runner)
            return picture(lambda: odds_page(found), dates.chart) if dates.chart else _dates_data(found)

        return await roller.roll(queue, work, request.is_disconnected)

    @router.post("/when")
    async def for_trip(trip: AskedTrip, dates: AskedDates, request: Request) -> Any:
        def find(**options: Any) -> StartDates:
            options |= {name: getattr(trip, name) for name in ("via", "any_order", "seed", "deadline")}
            return best_start(trips.expedition(trip), trip.start, trip.goal, **options)

        return await answer(trip.map, find, dates, request)

    @router.get("/games/{name}/when")
    async def for_game(name: str, dates: AskedDates, request: Request) -> Any:
        def find(**options: Any) -> StartDates:
            with games.using(name) as game:
                if not game.goal:
                    raise InputError("give the game a goal first")
                return game.best_start(game.goal, seed=LIKELY_SEED, **options)

        return await answer(f"game {name}", find, dates, request)

    return router


def _dates_data(found: StartDates) -> Json:
    return {
        "headline": words.headline(found),
        "about": words.about(found),
        "findings": [*map(page_words, found.notes), *words.findings(found)],
        "table": table_data(words.table(found)),
        "bars": list(map(_bar, found.dates)),
        "best": found.dates.index(found.best),
    }


def _bar(it: StartDate) -> Json | None:
    if not (it.arrival and it.batch and (hours := it.batch.elapsed_hours)):
        return None
    return {"way": it.way, "days": [each / HOURS_PER_DAY for each in (hours.p5, it.median_hours, hours.p95)]}
