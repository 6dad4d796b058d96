"""Movement at the scale of a fight: one speed in every game's terms, and chases."""

from hexcrawl.tactics.d20 import D20Runner
from hexcrawl.tactics.diceless import AugurRunner, TinyD10Runner
from hexcrawl.tactics.figures import Figures, load_figures
from hexcrawl.tactics.odds import ChaseOdds, chase_odds
from hexcrawl.tactics.rolled import RolledChase, roll_chase
from hexcrawl.tactics.scarterra import ScarterraRunner
from hexcrawl.tactics.speed import Speed, convert_speed

__all__ = [
    "AugurRunner",
    "ChaseOdds",
    "D20Runner",
    "Figures",
    "RolledChase",
    "ScarterraRunner",
    "Speed",
    "TinyD10Runner",
    "chase_odds",
    "convert_speed",
    "load_figures",
    "roll_chase",
]
