"""The route and estimate commands."""

from pathlib import Path

import click

from hexcrawl.cli.base import PICTURES, Command, file_option, json_option, output_option
from hexcrawl.cli.batch_options import Rolling, batch_options
from hexcrawl.cli.picture_options import Picture, picture_options
from hexcrawl.cli.route_options import (
    Source,
    alternative_option,
    alternatives_option,
    best_route,
    chosen_route,
    route_arguments,
)
from hexcrawl.cli.terminal import note, print_json, print_table, say, warn
from hexcrawl.cli.trip_options import DICE, note_unused, trip_options
from hexcrawl.cli.writing import write_page, write_words
from hexcrawl.output.figures.pictures import handout_page, map_page
from hexcrawl.output.text import routes
from hexcrawl.output.text.giveaways import giveaways
from hexcrawl.results.batch import simulate
from hexcrawl.results.estimate import estimate as estimate_route
from hexcrawl.results.route import Route
from hexcrawl.trip.orders import Group, options_in
from hexcrawl.trip.request import TripRequest
from hexcrawl.world.players import players_view


@click.command(cls=Command)
@route_arguments()
@alternatives_option
@alternative_option
@trip_options()
@click.option("--explain", is_flag=True, help="Show each step's sum, to check against the book.")
@output_option("Draw the route, or write its itinerary", (*PICTURES, ".md"))
@file_option(["--handout"], "Write one page with the map, the itinerary and the odds", PICTURES)
@picture_options
@batch_options
@json_option
def route(
    source: Source,
    alternatives: int,
    trip: TripRequest,
    explain: bool,
    output: Path | None,
    handout: Path | None,
    picture: Picture,
    rolling: Rolling,
    as_json: bool,
) -> None:
    """Find the best route, with a day-by-day itinerary.

    FROM and TO are hex numbers or place names. No dice are rolled, except for a handout's odds.

    \b
    Examples:
      hexcrawl route kingdom Aldermouth Vessary -o route.png
      hexcrawl route kingdom Aldermouth Vessary --season winter --handout trip.pdf
      hexcrawl route kingdom 0910 Qesh --via "Candle Abbey:2d" --avoid desert
    """
    if trip.alternative and alternatives:
        raise click.UsageError("Give --alternatives to list them, or --follow to take one.")
    best = chosen_route(source, trip) if trip.alternative else best_route(source, trip, alternatives)
    if picture.players:
        warn(giveaways(best))
        best = players_view(best)
    if output and output.suffix.lower() == ".md":
        write_words(output, routes.route_markdown(best, explain=explain))
    elif output:
        write_page(output, map_page(best, **picture.look))
    if handout:
        with rolling.keywords() as keywords:
            batch = simulate(best, **keywords)
        write_page(handout, handout_page(batch, **picture.look))
    else:
        note_unused(trip, DICE, "only travel, simulate and a --handout roll dice")
        if rolling.deadline:
            note("--deadline is for odds: use it with --handout, or with simulate.")
    if as_json:
        print_json(best.to_dict(explain=explain))
    else:
        _show(best, explain)


def _show(best: Route, explain: bool) -> None:
    say(routes.headline(best.journey), bold=True)
    warnings = routes.warnings(best)
    for line in (*warnings, f"{routes.title(best)}. {routes.conditions(best.expedition)}"):
        say(line)
    for table in (routes.itinerary(best.journey), routes.alternatives(best)):
        if table.rows:
            say()
            print_table(*table)
    if explain:
        say()
        print_table(*routes.explanation(best))
    say()
    say(f"Hexes: {' '.join(best.hexes)}")
    for assumption in routes.assumptions(best):
        if assumption not in warnings:
            say(assumption)


@click.command(cls=Command)
@click.argument("distance")
@click.option("--terrain", metavar="TERRAIN", help='Such as "forest + hills"; plains by default.')
@click.option("--path", metavar="PATH", help='Such as "basic road"; uncharted by default.')
@trip_options(without=options_in(Group.ROUTE))
@json_option
def estimate(distance: str, terrain: str | None, path: str | None, trip: TripRequest, as_json: bool) -> None:
    """Work out the rulebook's sum for a distance, with no map.

    \b
    Examples:
      hexcrawl estimate 100mi --terrain badlands
      hexcrawl estimate 48mi --terrain forest --rules 5e --pace fast
    """
    trek = estimate_route(distance, terrain=terrain, path=path, **trip.keywords())
    for remark in trek.expedition.notes:
        note(remark)
    note_unused(trip, DICE, "no dice are rolled")
    if as_json:
        print_json(trek.to_dict())
        return
    say(routes.headline(trek.journey), bold=True)
    for line in (routes.conditions(trek.expedition), *routes.estimate_sum(trek), *routes.assumptions(trek)):
        say(line)
