"""The simulate and compare commands."""

import dataclasses
import itertools
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from hexcrawl.cli.base import PICTURES, Command, file_option, json_option, output_option
from hexcrawl.cli.batch_options import Rolling, batch_options
from hexcrawl.cli.picture_options import Picture, picture_options
from hexcrawl.cli.route_options import Ends, alternative_option, alternatives_option, route_arguments
from hexcrawl.cli.terminal import bar, note, print_json, print_table, say, say_command
from hexcrawl.cli.trip_options import Trip, trip_options
from hexcrawl.cli.writing import say_written, write_page
from hexcrawl.draw.pictures import map_page, odds_page
from hexcrawl.errors import NoRouteError
from hexcrawl.journey import batch as batches
from hexcrawl.journey import compare as comparing
from hexcrawl.journey.route import Route
from hexcrawl.names import name_key, plain
from hexcrawl.report import odds, routes
from hexcrawl.report.commands import order_words, shell_line
from hexcrawl.wording import counted, percent

_BAR_WIDTH = 40
# What compare can vary, and how each value reads in a plan's name.
_VARIED = {
    **dict.fromkeys(["party", "speed", "mode", "pace", "weather", "climate", "season"], "{}"),
    "rules": "{} rules",
    "at_limit": "{} at the limit",
    "hours_per_day": "{} h a day",
    "depart": "leave at {}",
    "day_start": "start at {}",
}


@click.command(cls=Command)
@route_arguments()
@alternative_option
@trip_options()
@batch_options
@output_option("Draw the chart of arrivals", PICTURES)
@file_option(["--heatmap"], "Draw where the parties go and camp", PICTURES)
@file_option(["--save"], "Write a row for each run", (".csv",))
@picture_options
@json_option
def simulate(
    ends: Ends,
    alternative: int,
    trip: Trip,
    rolling: Rolling,
    output: Path | None,
    heatmap: Path | None,
    save: Path | None,
    picture: Picture,
    as_json: bool,
) -> None:
    """Roll thousands of journeys for the odds of arriving in time.

    \b
    Examples:
      hexcrawl simulate kingdom Aldermouth Vessary --deadline "day 9"
      hexcrawl simulate kingdom Aldermouth Vessary --season winter --hazards all -o odds.png
      hexcrawl simulate "Owl Tower" --game game.json --at-limit push --deadline "day 3 dusk"
    """
    route = ends.follow(trip, alternative)
    with rolling.keywords() as keywords:
        batch = batches.simulate(route, **keywords)
    if save:
        batch.save(save)
        say_written(save)
    if output:
        write_page(output, odds_page(batch, theme=picture.theme, players=picture.players))
    if heatmap:
        write_page(heatmap, map_page(batch, **vars(picture)))
    same = [
        "travel",
        *ends.arguments(),
        *trip.arguments(),
        *["--follow", str(alternative)] * bool(alternative),
    ]
    named = {"best": batch.best_run, "median": batch.median_run, "worst": batch.worst_run}
    replays = {
        name: shell_line([*same, "--seed", str(batch.seed), "--run", str(run)])
        for name, run in named.items()
        if run is not None
    }
    if as_json:
        print_json(batch.to_dict() | {"replay": replays})
    else:
        _show_batch(batch, replays)


def _show_batch(batch: batches.Batch, replays: Mapping[str, str]) -> None:
    say(odds.headline(batch), bold=True)
    say(f"{routes.title(batch.route)}. {routes.conditions(batch.route.expedition)} {_dice(batch)}")
    if bars := odds.histogram(batch):
        tallest = max(share for _, share, _ in bars)
        say()
        rows = [
            [label, percent(round(share, 12)), percent(chance), bar(share / tallest, _BAR_WIDTH)]
            for label, share, chance in bars
        ]
        print_table(["Arrives on", "Share", "By then", ""], rows, right={1, 2})
        say()
        table = odds.percentiles(batch)
        print_table(table.headers, table.rows, right=table.right)
    say()
    for finding in odds.findings(batch):
        say(finding)
    if replays:
        say()
        say("Replay the best, the median and the worst run:")
        for command in replays.values():
            say_command(command)


def _dice(batch: batches.Batch) -> str:
    return f"{counted(batch.runs, 'run')}, seed {batch.seed}."


@click.command(cls=Command)
@route_arguments('A route to compare: one stop, several as "A > B", or "direct". Repeat it.')
@alternatives_option
@trip_options(varied=_VARIED)
@batch_options
@output_option("Draw the chart of the plans", PICTURES)
@picture_options
@json_option
def compare(
    ends: Ends,
    alternatives: int,
    trip: Trip,
    varied: Mapping[str, Sequence[str]],
    rolling: Rolling,
    output: Path | None,
    picture: Picture,
    as_json: bool,
) -> None:
    """Compare routes, paces or parties on the same dice.

    Repeat an option to vary it, and every mix is tried. With nothing varied, it compares a
    sensible set of marching plans and recommends one.

    \b
    Examples:
      hexcrawl compare kingdom Aldermouth Vessary --deadline "day 8"
      hexcrawl compare kingdom Aldermouth Vessary --via "Widow's Rest" --via Barleycross --season winter
      hexcrawl compare kingdom Aldermouth Vessary --pace brisk --pace hurried --at-limit slow
    """
    plans = _plans(ends, trip, varied, alternatives)
    if len(plans) == 1 and not alternatives:
        plans = comparing.marching_plans(*plans.values(), deadline=rolling.deadline)
    with rolling.keywords(len(plans)) as keywords:
        comparison = comparing.compare(plans, **keywords)
    if output:
        write_page(output, odds_page(comparison, theme=picture.theme, players=picture.players))
    options = {name: order_words(route.expedition.orders) for name, route in plans.items()}
    if as_json:
        result = comparison.to_dict()
        result["plans"] = [plan | {"options": options[plan["name"]]} for plan in result["plans"]]
        print_json(result | {"recommendation": odds.recommendation(comparison)})
        return
    first = next(iter(comparison.batches.values()))
    say(odds.recommendation(comparison), bold=True)
    say(f"{routes.title(first.route)}. Every plan meets the same dice: {_dice(first)}")
    say()
    table = odds.plans(comparison)
    print_table(table.headers, table.rows, right=table.right)
    if options[comparison.recommended]:
        say()
        say(
            f"The best plan's orders: {shell_line(options[comparison.recommended]).removeprefix('hexcrawl ')}"
        )


def _plans(
    ends: Ends, trip: Trip, varied: Mapping[str, Sequence[str]], alternatives: int
) -> dict[str, Route]:
    """Return a route for every mix of the repeated options, named by what sets it apart."""
    axes = {
        name: list(dict.fromkeys(values)) for name, values in {"via": ends.via, **varied}.items() if values
    }
    comparing.check_plan_count(math.prod(map(len, axes.values())) * (1 + alternatives))
    worlds = {rules: ends.world(rules) for rules in axes.get("rules", [None])}
    plans: dict[str, Route] = {}
    blocked = []
    for values in itertools.product(*axes.values()):
        mix = dict(zip(axes, values, strict=True))
        label = ", ".join(_reads(name, value) for name, value in mix.items() if len(axes[name]) > 1)
        via, files = _stops(mix.pop("via", "")), {name: mix.pop(name, None) for name in ("party", "rules")}
        one = dataclasses.replace(trip, orders=dataclasses.replace(trip.orders, **mix), **files)  # type: ignore[arg-type]
        try:
            best = dataclasses.replace(ends, via=via).plan(
                one, alternatives=alternatives, world=worlds[one.rules]
            )
        except NoRouteError as error:
            blocked.append((label, error))
            continue
        ways = {"best route" * bool(alternatives): best} | {
            other.description: other for other in best.alternatives
        }
        for way, route in ways.items():
            name = ", ".join(filter(None, [label, way]))
            plans[f"{name} ({len(plans) + 1})" if name in plans else name] = route
    if not plans:
        raise blocked[0][1]
    for remark in dict.fromkeys(remark for route in plans.values() for remark in route.expedition.notes):
        note(remark)
    for label, reason in blocked:
        note(f"Left out, {label}. {reason}")
    return plans


def _stops(text: str) -> tuple[str, ...]:
    return () if name_key(text) in ("", "direct") else tuple(stop.strip() for stop in text.split(" > "))


def _reads(option: str, value: str) -> str:
    if option == "via":
        return f"via {plain(value)}" if _stops(value) else "direct"
    return _VARIED[option].format(plain(Path(value).stem if value.endswith(".toml") else value))
