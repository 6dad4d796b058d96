"""The games in one folder, and a game as JSON: all of it for the game master, or what the players know."""

import dataclasses
import functools
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexcrawl.campaign import Game, Move, Neighbour, Status, View, open_game
from hexcrawl.draw.game import game_scene
from hexcrawl.errors import InputError
from hexcrawl.names import quoted
from hexcrawl.report import game as report
from hexcrawl.web.answers import rules_data
from hexcrawl.web.drawing import Json, map_data, scene_data
from hexcrawl.wording import duration
from hexcrawl.world import HexMap

_NAME = re.compile(r"\w[\w '’.,()&+-]{0,79}")
_GAME_START = re.compile(rb'\s*\{\s*"format":\s*\d+,\s*"map"')
_MOVES_SHOWN = 150
_GAMES_REMEMBERED = 2


class Games:
    """A folder's games. A request gives a game's name, which cannot lead out of the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._lock = threading.Lock()
        self._opened = functools.lru_cache(_GAMES_REMEMBERED)(lambda path, _: open_game(path))

    def path(self, name: str) -> Path:
        """Return the file for a game's name, or raise an InputError."""
        if not _NAME.fullmatch(name):
            raise InputError(f"a game's name is up to 80 letters, digits and spaces, not {quoted(name)}")
        return self.folder / f"{name}.json"

    def names(self) -> list[str]:
        """Return the games' names, the last played first."""
        changed = {}
        for path in self.folder.glob("*.json"):
            with suppress(OSError):
                if _NAME.fullmatch(path.stem) and path.is_file():
                    with path.open("rb") as file:
                        if _GAME_START.match(file.read(100).removeprefix(b"\xef\xbb\xbf")):
                            changed[path.stem] = path.stat().st_mtime
        return sorted(changed, key=changed.__getitem__, reverse=True)

    def version(self, name: str) -> str:
        """Return a word that changes whenever a game's file does, whoever made the move."""
        path = self.path(name)
        if not path.is_file():
            raise InputError(f"there is no game called {quoted(name)} in this folder")
        return _stamp(path)

    @contextmanager
    def using(self, name: str) -> Iterator[tuple[Game, str]]:
        """Give a game as its file now stands, and its version, to one thread at a time."""
        with self._lock:
            version = self.version(name)
            yield self._opened(self.path(name), version), version


def _stamp(path: Path) -> str:
    about = path.stat()
    return f"{hash((about.st_mtime_ns, about.st_size, about.st_ino)) % 2**48:x}"


def _scene(game: Game, view: View, *, players: bool) -> Json:
    """Return the game's scene, with a party in mid-step where it really stands."""
    scene = game_scene(game, players=players)
    parse, step = view.world.grid.parse, view.step
    return scene_data(dataclasses.replace(scene, seen=None) if players else scene) | {
        "step": step and [parse(step["from"]), parse(step["to"]), step["share"]]
    }


def players_data(game: Game) -> Json:
    """Return what the players may be sent. All of it comes from their view."""
    view = game.view(players=True)
    return {
        "party": view.party,
        "day": view.day,
        "time": view.time,
        "weather": view.weather,
        "map": map_data(view.world),
        "scene": _scene(game, view, players=True),
    }


def game_data(game: Game) -> Json:
    """Return a game for its master: how the party stands, what it can do next, and the latest moves."""
    expedition, status, moves, waiting = game.expedition, game.status(), game.moves, game.waiting
    world = expedition.world
    stopped = report.why_stopped(moves[-1], status, world).partition('"go"')[0] if moves[-1].stopped else ""
    notices = [report.change_notice(game.changed) if game.changed else "", stopped, *report.troubles(status)]
    return {
        "status": status.to_dict(),
        "map_version": f"{game.path.stem} {_stamp(world.origin) if world.origin else ''}",
        "whereabouts": report.whereabouts(status, world).partition(": ")[2],
        "notices": [it.strip() for it in notices if it],
        "condition": report.condition(status, expedition),
        "goal": status.goal and world.name_of(world.grid.parse(status.goal)),
        "neighbours": [_neighbour(it, status, world) for it in status.neighbours],
        "question": vars(waiting.question) if waiting and waiting.question else None,
        "waiting": waiting is not None,
        "orders": {"pace": expedition.setup.pace, "at_limit": expedition.setup.at_limit}
        | {"weather": expedition.orders.weather},
        "rules": rules_data(expedition.setup.rules),
        "journal": list(_journal([*moves, waiting] if waiting else list(moves))),
        "scene": _scene(game, game.view(), players=False),
    }


def _neighbour(it: Neighbour, status: Status, world: HexMap) -> Json:
    return {
        "direction": it.direction,
        "cell": world.grid.parse(it.hex),
        "terrain": it.terrain,
        "takes": None if it.march_hours is None else duration(it.march_hours),
        "arrival": it.arrival and (it.arrival.time if it.arrival.day == status.day else str(it.arrival)),
        "closed": it.closed,
    }


def _journal(moves: list[Move]) -> Iterator[Json]:
    first = max(len(moves) - _MOVES_SHOWN, 0)
    # The report has the order and the words, and the events themselves say what to stress.
    events = (event for move in moves[first:] for event in report.happenings(move))
    for entry in report.entries(moves, first=first):
        yield entry._asdict() | (next(events).to_dict() if entry.kind == "event" else {})
