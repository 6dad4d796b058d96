"""Draw any result: on an Axes of your own, or as a finished page."""

import dataclasses
from typing import TYPE_CHECKING, TypeAlias

from hexcrawl.common.files import StrPath
from hexcrawl.common.wording import counted
from hexcrawl.output.figures import results
from hexcrawl.output.figures.scene import Arrivals, Scene, ThemeName
from hexcrawl.output.text import odds, routes
from hexcrawl.results.batch import Batch
from hexcrawl.results.comparison import Comparison
from hexcrawl.results.journey import Journey
from hexcrawl.results.reach import Reach
from hexcrawl.results.route import Route
from hexcrawl.world import HexMap
from hexcrawl.world.players import players_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from hexcrawl.campaign import Game
    from hexcrawl.tactics import ChaseOdds

OnAMap: TypeAlias = "HexMap | Route | Journey | Reach | Batch | Game"
Odds: TypeAlias = "Batch | Comparison | ChaseOdds"


def scene_of(result: OnAMap, *, players: bool = False) -> Scene:
    """Return what a result lays over its map; for a batch, where its parties go and camp."""
    if isinstance(result, HexMap):
        return Scene(result)
    if isinstance(result, Route):
        return results.route_scene(result, players=players)
    if isinstance(result, Journey):
        return results.journey_scene(result.route, result, players=players)
    if isinstance(result, Reach):
        return results.reach_scene(result, players=players)
    if isinstance(result, Batch):
        return results.heat_scene(result, players=players)
    from hexcrawl.output.figures.game import game_scene

    return game_scene(result.view(players=players))


def draw_map(
    result: OnAMap, *, ax: "Axes", theme: ThemeName = "colour", players: bool = False, crop: bool = True
) -> "Axes":
    """Draw a map, with any route, journey, reach, batch or game on it, and return the Axes.

    Args:
        result: For a batch, the picture shows where its parties go and camp.
        ax: Where to draw. Nothing is shown or saved.
        theme: "colour", or "print" for black and white.
        players: Whether to leave secret places out.
        crop: Whether to show only the part of the map that matters.
    """
    from hexcrawl.output.figures.maps import draw_scene

    return draw_scene(scene_of(result, players=players), ax=ax, theme=theme, players=players, crop=crop)


def draw_odds(result: Odds, *, ax: "Axes", theme: ThemeName = "colour", players: bool = False) -> "Axes":
    """Draw when a batch arrives, each plan of a comparison, or the odds of a chase, and return the Axes."""
    from hexcrawl.output.figures import charts

    if isinstance(result, Batch):
        return charts.draw_odds(
            results.arrivals(result), ax=ax, deadline_hours=result.deadline_hours, theme=theme
        )
    if not isinstance(result, Comparison):
        from hexcrawl.output.figures.chase import draw_chase

        return draw_chase(result, ax=ax, theme=theme)
    plans = _charted(result, players)
    return charts.draw_comparison(plans, ax=ax, deadline_hours=_best(result).deadline_hours, theme=theme)


def map_page(
    result: OnAMap, *, theme: ThemeName = "colour", players: bool = False, crop: bool = True
) -> "Figure":
    """Return `draw_map` as a figure with a title, a legend and a scale."""
    from hexcrawl.output.figures.maps import map_figure

    return map_figure(scene_of(result, players=players), theme=theme, players=players, crop=crop)


def odds_page(result: Odds, *, theme: ThemeName = "colour", players: bool = False) -> "Figure":
    """Return `draw_odds` as a figure with a title."""
    from hexcrawl.output.figures import charts

    if not isinstance(result, Batch | Comparison):
        from hexcrawl.output.figures.chase import chase_figure

        return chase_figure(result, theme=theme)
    batch = result if isinstance(result, Batch) else _best(result)
    title, due = routes.title(batch.route, players=players), batch.deadline_hours
    if isinstance(result, Batch):
        return charts.odds_figure(
            results.arrivals(batch),
            title=title,
            subtitle=odds.headline(batch),
            deadline_hours=due,
            theme=theme,
        )
    plans, advice = _charted(result, players), _typed(odds.recommendation(result), result, players)
    return charts.comparison_figure(plans, title=title, subtitle=advice, deadline_hours=due, theme=theme)


def handout_page(
    batch: Batch, *, theme: ThemeName = "colour", players: bool = False, crop: bool = True
) -> "Figure":
    """Return one A4 page with a batch's route, its itinerary and its odds."""
    from hexcrawl.output.figures.handout import handout_figure

    route = batch.route
    answer = " ".join([odds.headline(batch), *routes.warnings(route)])
    return handout_figure(
        dataclasses.replace(scene_of(route, players=players), subtitle=answer),
        itinerary=routes.itinerary(route.journey, players=players, brief=True),
        arrivals=results.arrivals(batch),
        deadline_hours=batch.deadline_hours,
        notes=[
            f"{routes.conditions(route.expedition)} The chart is of {counted(batch.runs, 'rolled journey')}.",
            f"The itinerary: {routes.headline(route.journey)}",
            *(it for it in routes.assumptions(route) if it not in answer),
        ],
        theme=theme,
        players=players,
        crop=crop,
    )


def save_page(figure: "Figure", path: StrPath) -> tuple[str, ...]:
    """Write a figure as PNG, SVG or PDF by the file's suffix, whole or not at all. Return any warnings."""
    from hexcrawl.output.figures.saving import save_figure

    return tuple(save_figure(figure, path))


def _best(comparison: Comparison) -> Batch:
    return comparison.batches[comparison.recommended]


def _typed(text: str, comparison: Comparison, players: bool) -> str:
    """Return text that holds the plans' names, which their maker may have taken from a secret place."""
    return players_text(text, _best(comparison).route.expedition.world) if players else text


def _charted(comparison: Comparison, players: bool) -> list[Arrivals]:
    """Return the best plan, which gets the boldest line, and then as many as a chart can tell apart."""
    from hexcrawl.output.figures.charts import MOST_PLANS

    ranked = sorted(
        comparison.batches, key=lambda name: (name != comparison.recommended, -comparison.first[name])
    )
    return [
        results.arrivals(comparison.batches[name], _typed(name, comparison, players))
        for name in ranked[:MOST_PLANS]
    ]
