"""MAP FROM TO and the options that choose a route, shared by every command that follows one."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hexcrawl.cli.base import Callback
from hexcrawl.cli.map_options import MapSource, map_reading_options
from hexcrawl.cli.terminal import note
from hexcrawl.cli.trip_options import Trip
from hexcrawl.common.limits import MAX_ALTERNATIVES
from hexcrawl.common.names import quoted
from hexcrawl.common.wording import counted, option_words
from hexcrawl.output.text.commands import file_word, place_word
from hexcrawl.results.route import Route
from hexcrawl.results.route_finder import plan_route
from hexcrawl.world import HexMap

if TYPE_CHECKING:
    from hexcrawl.campaign import Game


@dataclass(frozen=True)
class Ends:
    """Where a trip starts, calls and ends, as typed.

    Attributes:
        game: The game that gives the map and the start, if any.
        move: The move of that game after which the trip begins.
    """

    source: MapSource
    start: str
    goal: str
    via: tuple[str, ...] = ()
    any_order: bool = False
    game: "Game | None" = None
    move: int = 0

    def world(self, rules: str | None) -> HexMap | None:
        """Return the map, to `plan` on it several times; None if a game holds it."""
        return None if self.game else self.source.load(rules)

    def plan(self, trip: Trip, *, alternatives: int = 0, world: HexMap | None = None) -> Route:
        """Return the best route, having said what was assumed. Give `world` if the map is already read."""
        choices: dict[str, Any] = {"via": self.via, "any_order": self.any_order, "alternatives": alternatives}
        if self.game:
            route = self.game.plan_route(self.goal, move=self.move, **choices, **trip.given())
        else:
            expedition = trip.on(world) if world else trip.load(self.source)
            route = plan_route(expedition, self.start, self.goal, **choices)
        if len(route.alternatives) < alternatives:
            found = counted(len(route.alternatives), "clearly different alternative")
            note(f"Only {found} could be found.")
        return route

    def follow(self, trip: Trip, alternative: int) -> Route:
        """Return the best route, or for `alternative` above 0, that one of its alternatives."""
        return self.plan(trip, alternatives=alternative).alternative(alternative)

    def arguments(self) -> list[str]:
        """Return the words of a command line for the same trip."""
        stops = [*option_words({"via": self.via}), *["--any-order"] * self.any_order]
        if self.game:  # the move is named, so that the command holds however the game goes on
            return [place_word(self.goal), "--game", str(self.game.path), "--move", str(self.move), *stops]
        map_name, *reading = self.source.arguments()
        return [file_word(map_name), place_word(self.start), place_word(self.goal), *stops, *reading]


def route_arguments(
    via_help: str = "Call at a hex or place; Ruin:2d stays there. Repeat it for more.",
) -> Callable[[Callback], Callback]:
    """Return a decorator that adds MAP FROM TO or --game, the stops and the map's options, as `ends`."""

    def decorate(command: Callback) -> Callback:
        @click.argument("places", nargs=-1, metavar="MAP FROM TO")
        @click.option("--via", metavar="STOP", multiple=True, help=via_help)
        @click.option("--any-order", is_flag=True, help="Visit the stops in the best order.")
        @click.option(
            "--game",
            type=click.Path(dir_okay=False, path_type=Path),
            metavar="FILE",
            help="Start from a game's present state, and give only TO. Other options override its orders.",
        )
        @click.option(
            "--move", type=int, metavar="N", help="With --game, start after move N and not the last."
        )
        @map_reading_options
        @functools.wraps(command)
        def with_ends(
            source: MapSource,
            places: tuple[str, ...],
            via: tuple[str, ...],
            any_order: bool,
            game: Path | None,
            move: int | None,
            **options: Any,
        ) -> Any:
            if move is not None and not game:
                raise click.UsageError("--move needs --game")
            ends = _in_game(source, places, game, move) if game else _on_map(source, places)
            return command(ends=replace(ends, via=via, any_order=any_order), **options)

        return with_ends

    return decorate


def _on_map(source: MapSource, places: tuple[str, ...]) -> Ends:
    if len(places) < 3:
        hint = " With --game FILE, give only TO." * (len(places) == 1)
        raise click.UsageError(f"Missing argument '{('MAP', 'FROM', 'TO')[len(places)]}'.{hint}")
    if len(places) > 3:
        raise click.UsageError(
            f"Got an extra argument, {quoted(places[3])}; a name with spaces goes in quotes."
        )
    return Ends(replace(source, map=places[0]), places[1], places[2])


def _in_game(source: MapSource, places: tuple[str, ...], path: Path, move: int | None) -> Ends:
    from hexcrawl.campaign import open_game
    from hexcrawl.cli.play_options import say_caveats

    if len(places) != 1:
        raise click.UsageError(
            "With --game, give only TO, in quotes if it has spaces: the game has the rest."
        )
    if reading := source.arguments():
        raise click.UsageError(f"{reading[0]} cannot be given with --game, which says how to read its map.")
    game = open_game(path)
    say_caveats(game)
    moves = game.moves
    move = len(moves) - 1 if move is None else move
    if 0 <= move < len(moves) and moves[move].believed_hex:
        note(f"The party is lost. This starts from {moves[move].hex}, where it really is, as if it knew.")
    return Ends(source, "", places[0], game=game, move=move)


_COUNT = click.IntRange(0, MAX_ALTERNATIVES)
alternatives_option = click.option(
    "--alternatives", type=_COUNT, default=0, metavar="N", help="Find up to N clearly different routes too."
)
alternative_option = click.option(
    "--follow",
    "alternative",
    type=_COUNT,
    default=0,
    metavar="K",
    help="Follow alternative K, not the best route.",
)
