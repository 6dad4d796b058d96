"""Movement at the scale of a fight: one speed in every game's terms, and chases."""

from hexcrawl.tactics.d20 import D20Racer
from hexcrawl.tactics.diceless import AugurRacer, TinyD10Racer
from hexcrawl.tactics.figures import Figures, load_figures
from hexcrawl.tactics.odds import ChaseOdds, chase_odds
from hexcrawl.tactics.rolled import RolledChase, roll_chase
from hexcrawl.tactics.scarterra import ScarterraRacer
from hexcrawl.tactics.speed import Speed, convert_speed

__all__ = [
    "AugurRacer",
    "ChaseOdds",
    "D20Racer",
    "Figures",
    "RolledChase",
    "ScarterraRacer",
    "Speed",
    "TinyD10Racer",
    "chase_odds",
    "convert_speed",
    "load_figures",
    "roll_chase",
]
