"""MAP FROM TO and the options that choose a route, shared by every command that follows one."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from hexcrawl.cli.map_options import MapSource, map_reading_options
from hexcrawl.cli.terminal import note
from hexcrawl.cli.trip_options import Trip
from hexcrawl.errors import InputError
from hexcrawl.journey.route import Route, plan_route
from hexcrawl.limits import MAX_ALTERNATIVES
from hexcrawl.wording import counted
from hexcrawl.world import HexMap

Callback = Callable[..., Any]


@dataclass(frozen=True)
class Ends:
    """Where a trip starts, calls and ends, as typed."""

    source: MapSource
    start: str
    goal: str
    via: tuple[str, ...] = ()
    any_order: bool = False

    def plan(self, trip: Trip, *, alternatives: int = 0, world: HexMap | None = None) -> Route:
        """Return the best route, having said what was assumed. Give `world` if the map is already read."""
        expedition = trip.on(world) if world else trip.load(self.source)
        route = plan_route(
            expedition,
            self.start,
            self.goal,
            via=self.via,
            any_order=self.any_order,
            alternatives=alternatives,
        )
        if len(route.alternatives) < alternatives:
            note(f"Only {counted(len(route.alternatives), 'clearly different alternative')} could be found.")
        return route

    def follow(self, trip: Trip, alternative: int) -> Route:
        """Return the best route, or for `alternative` above 0, that one of its alternatives."""
        route = self.plan(trip, alternatives=alternative)
        if len(route.alternatives) < alternative:
            raise InputError(f"--alternative: there is no alternative {alternative}")
        return route.alternatives[-1] if alternative else route

    def arguments(self) -> list[str]:
        """Return the words of a command line for the same trip."""
        map_name, *reading = self.source.arguments()
        stops = [word for stop in self.via for word in ("--via", stop)]
        return [map_name, self.start, self.goal, *stops, *["--any-order"] * self.any_order, *reading]


def route_arguments(
    via_help: str = "Call at a hex or place; Ruin:2d stays there. Repeat it for more.",
) -> Callable[[Callback], Callback]:
    """Return a decorator that adds MAP FROM TO, the stops and the map's options, and passes them as `ends`."""

    def decorate(command: Callback) -> Callback:
        @click.argument("map_name", metavar="MAP")
        @click.argument("start", metavar="FROM")
        @click.argument("goal", metavar="TO")
        @click.option("--via", metavar="STOP", multiple=True, help=via_help)
        @click.option("--any-order", is_flag=True, help="Visit the stops in the best order.")
        @map_reading_options
        @functools.wraps(command)
        def with_ends(
            source: MapSource, start: str, goal: str, via: tuple[str, ...], any_order: bool, **options: Any
        ) -> Any:
            return command(ends=Ends(source, start, goal, via, any_order), **options)

        return with_ends

    return decorate


_COUNT = click.IntRange(0, MAX_ALTERNATIVES)
alternatives_option = click.option(
    "--alternatives", type=_COUNT, default=0, metavar="N", help="Find up to N clearly different routes too."
)
alternative_option = click.option(
    "--alternative", type=_COUNT, default=0, metavar="K", help="Follow alternative K, not the best route."
)
seed_option = click.option(
    "--seed", type=int, metavar="S", help="The same seed gives the same dice. By default a new one."
)
