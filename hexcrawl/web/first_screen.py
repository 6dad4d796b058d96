"""The routes behind the first screen, which greets a game master who has named no map."""

from typing import NamedTuple

from fastapi import APIRouter

from hexcrawl.web.drawing import Json
from hexcrawl.web.games import Games
from hexcrawl.web.shelf import Shelf


class Destination(NamedTuple):
    """What the page is to open: a map's id on the shelf, and perhaps the name of a game."""

    map: str
    game: str | None = None


def open_example_campaign(shelf: Shelf, games: Games) -> Destination:
    """Make the example campaign ready for the page, and return where it is."""
    return Destination(shelf.map("valley").id)


def first_screen_routes(shelf: Shelf, games: Games, *, shown: bool) -> APIRouter:
    """Return the routes under /first-screen. Unless it is `shown`, the page goes straight to its map."""
    router = APIRouter(prefix="/first-screen")

    @router.get("")
    def offers() -> Json:
        if not shown:
            return {"shown": False}
        own = [{"id": id, "name": name} for id, name in shelf.names().items() if id not in shelf.originals]
        return {"shown": True, "maps": own, "last_game": next(iter(games.names()), None)}

    @router.post("/example")
    def example() -> Json:
        return open_example_campaign(shelf, games)._asdict()

    return router
