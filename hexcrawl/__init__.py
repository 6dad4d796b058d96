"""Plan routes and simulate journeys on the hex maps of tabletop role-playing games.

>>> import hexcrawl
>>> round(hexcrawl.estimate("100 mi", terrain="badlands").march_hours, 2)
49.87

The public interface is the names in `__all__` here and in `hexcrawl.tactics`. Every other module is private.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hexcrawl.campaign import Game, open_game, start_game
    from hexcrawl.draw.pictures import draw_map, draw_odds, handout_page, map_page, odds_page, save_page
    from hexcrawl.errors import HexcrawlError, InputError, NoRouteError
    from hexcrawl.expedition import Expedition, Orders
    from hexcrawl.formats import load_map, save_map
    from hexcrawl.journey.batch import Batch, simulate
    from hexcrawl.journey.compare import Comparison, compare
    from hexcrawl.journey.estimate import Estimate, estimate
    from hexcrawl.journey.journey import Journey
    from hexcrawl.journey.marching_plans import marching_plans
    from hexcrawl.journey.rolled import travel
    from hexcrawl.journey.route import Route, plan_route
    from hexcrawl.journey.running import Runner
    from hexcrawl.report.giveaways import giveaways
    from hexcrawl.rules import Member, Party, Ruleset, load_party, load_ruleset
    from hexcrawl.survey.distances import Distances, distances
    from hexcrawl.survey.export import to_networkx
    from hexcrawl.survey.reach import Reach, reach
    from hexcrawl.world import HexMap
    from hexcrawl.world.generate import generate_map

__all__ = [
    "Batch",
    "Comparison",
    "Distances",
    "Estimate",
    "Expedition",
    "Game",
    "HexMap",
    "HexcrawlError",
    "InputError",
    "Journey",
    "Member",
    "NoRouteError",
    "Orders",
    "Party",
    "Reach",
    "Route",
    "Ruleset",
    "Runner",
    "compare",
    "distances",
    "draw_map",
    "draw_odds",
    "estimate",
    "generate_map",
    "giveaways",
    "handout_page",
    "load_map",
    "load_party",
    "load_ruleset",
    "map_page",
    "marching_plans",
    "odds_page",
    "open_game",
    "plan_route",
    "reach",
    "save_map",
    "save_page",
    "simulate",
    "start_game",
    "to_networkx",
    "travel",
]

# Each name is imported on first use, so that a command pays only for what it needs.
_NAMES_BY_MODULE = {
    "campaign": "Game open_game start_game",
    "draw.pictures": "draw_map draw_odds handout_page map_page odds_page save_page",
    "errors": "HexcrawlError InputError NoRouteError",
    "expedition": "Expedition Orders",
    "formats": "load_map save_map",
    "journey.batch": "Batch simulate",
    "journey.compare": "Comparison compare",
    "journey.marching_plans": "marching_plans",
    "journey.estimate": "Estimate estimate",
    "journey.journey": "Journey",
    "journey.rolled": "travel",
    "journey.route": "Route plan_route",
    "journey.running": "Runner",
    "report.giveaways": "giveaways",
    "rules": "Member Party Ruleset load_party load_ruleset",
    "survey.distances": "Distances distances",
    "survey.export": "to_networkx",
    "survey.reach": "Reach reach",
    "world": "HexMap",
    "world.generate": "generate_map",
}

if not TYPE_CHECKING:  # a checker should see the imports above, and so catch a misspelt name

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "tactics":
            return import_module("hexcrawl.tactics")
        for module, names in _NAMES_BY_MODULE.items():
            if name in names.split():
                return getattr(import_module(f"hexcrawl.{module}"), name)
        raise AttributeError(f"module 'hexcrawl' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
