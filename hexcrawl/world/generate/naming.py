"""Invented names, none of which is given twice."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from hexcrawl.common.names import name_key


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_STEMS = _words("""
    Alder Amber Apple Ash Aspen Badger Barley Barrow Beacon Birch Black Bracken Bram Briar Bright Broad
    Candle Chalk Clay Cold Copper Crane Crow Dun Dusk Elder Elm Ember Fair Fallow Fern Flax Flint Fox Glen
    Gold Gorse Grey Hare Harrow Hart Haw Hazel Heather Heron High Holly Honey Iron Ivy King Lark Linden Long
    Maple Marl Mill Mist Moon Moss Nettle Oak Otter Owl Pike Pine Queen Raven Red Reed Rook Rose Rowan Rush
    Rye Sedge Silver Slate Sloe Star Stone Swan Tansy Thistle Thorn Wether White Willow Wolf Wren Yarrow Yew
""")
_BY_WATER = _words("haven port quay wick strand ness hythe sands")
_ON_RIVER = _words("ford bridge weir bank ferry brook reach wade")
_INLAND = _words("by ton stead field bury ham cote thorpe well gate cross worth ley garth combe stow")
_QUALIFIERS = _words("Old New Great Little Upper Nether Market Far")
_EPITHETS = _words("""
    Ashen Bitter Bleak Broken Crooked Fallen Forgotten Gilded Haunted Hidden Hollow Howling Lonely Pale
    Scarlet Shattered Silent Sleeping Sunken Weeping Whispering Withered
""")
_SITE_NOUNS = {
    "castle": _words("Keep Hold Bastion Citadel"),
    "tower": _words("Tower Spire Watch Beacon"),
    "temple": _words("Shrine Abbey Altar Cloister"),
    "ruin": _words("Halls Barrow Court Vaults Tombs"),
    "cave": _words("Cave Grotto Deeps Maw"),
    "mine": _words("Mine Delving Lode Pits"),
    "camp": _words("Camp Lodge Stockade"),
    "landmark": _words("Stones Cairn Obelisk Colossus"),
}
_ONSETS = _words("""
    Al Ar Bel Bran Cal Cor Dar Der El Es Fal Gal Hal Is Kel Lor Lyn Mar Mor Ner Or Ras Sel Tal Ter Ul Var Wen
""")
_RIVER_ENDS = _words("a en ow et is on ey wy ith ent una ary der mer")
_REALM_ENDS = _words("avia mark land ora eth wyn adon mere ovar essia")
_LINKS = _words("an el in ad ev om")
_TRIES = 6


class Namer:
    """Gives out names that differ even to `HexMap.locate`, which ignores case and plurals."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._taken: set[str] = set()

    def realm(self) -> str:
        """Return a name for the whole map."""
        return self._fresh([_ONSETS, _REALM_ENDS], spare=_LINKS, at=1)

    def river(self) -> str:
        """Return a river's name."""
        return self._fresh([_ONSETS, _RIVER_ENDS], spare=_LINKS, at=1)

    def settlement(self, *, by_water: bool, on_river: bool) -> str:
        """Return a name that suits where a settlement stands."""
        endings = _ON_RIVER if on_river else _BY_WATER if by_water else _INLAND
        if by_water and on_river:
            endings = ("mouth", "mouth", "mouth", *_BY_WATER)
        return self._fresh([_STEMS, endings], spare=[f"{word} " for word in _QUALIFIERS], at=0)

    def site(self, kind: str) -> str:
        """Return a name for a ruin, a cave or the like."""
        return self._fresh([_EPITHETS, [" "], _SITE_NOUNS[kind]], spare=[f" {word}" for word in _STEMS], at=1)

    def _fresh(self, parts: list[Sequence[str]], *, spare: Sequence[str], at: int) -> str:
        """Join one choice from each part. When the short names run out, put in a spare part `at`."""
        while True:
            for _ in range(_TRIES):
                chosen = [part[int(self._rng.integers(len(part)))] for part in parts]
                name = "".join(chosen)
                stutters = any(one[-1] == other[0] for one, other in pairwise(chosen))  # as in "Crowweir"
                if not stutters and name_key(name) not in self._taken:
                    self._taken.add(name_key(name))
                    return name
            parts = [*parts[:at], spare, *parts[at:]]
