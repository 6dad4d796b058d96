"""Hex geometry and printed labels. Nothing here knows of travel."""

from hexcrawl.world.grid.geometry import LANE_GAP, OFF_MAP, SIDES, Grid, Orientation, Parity, opposite
from hexcrawl.world.grid.labels import Hex, LabelStyle, looks_like_hex, parse_hex

__all__ = [
    "LANE_GAP",
    "OFF_MAP",
    "SIDES",
    "Grid",
    "Hex",
    "LabelStyle",
    "Orientation",
    "Parity",
    "looks_like_hex",
    "opposite",
    "parse_hex",
]
