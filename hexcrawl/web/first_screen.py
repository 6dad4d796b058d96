"""The routes behind the first screen, which greets a game master who has named no map."""

from fastapi import APIRouter

from hexcrawl.formats.example import EXAMPLE_MAP, example_files
from hexcrawl.web.drawing import Json
from hexcrawl.web.games import Games
from hexcrawl.web.shelf import Shelf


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
        return {"map": shelf.add(example_files(), main=EXAMPLE_MAP).id}

    return router
