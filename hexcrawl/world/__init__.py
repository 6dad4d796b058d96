"""The map: numpy layers, and the roads, rivers, barriers and places drawn on them."""

from hexcrawl.world.features import BARRIER_KINDS, PLACE_KINDS, Barrier, Place, River, Road
from hexcrawl.world.hexmap import Assumption, HexMap
from hexcrawl.world.key import KeyEntry, Region
from hexcrawl.world.layer import Layer, Stack, stack_name
from hexcrawl.world.picture import Picture

__all__ = [
    "BARRIER_KINDS",
    "PLACE_KINDS",
    "Assumption",
    "Barrier",
    "HexMap",
    "KeyEntry",
    "Layer",
    "Picture",
    "Place",
    "Region",
    "River",
    "Road",
    "Stack",
    "stack_name",
]
