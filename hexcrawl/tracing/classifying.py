"""Give each hex the terrain of the example that it is most like, or else a guess from its colour."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from hexcrawl.tracing.edges import Floats
from hexcrawl.tracing.looks import Looks
from hexcrawl.tracing.sampling import in_lab
from hexcrawl.world import Stack

# How maps usually paint each terrain: its colours, how much is drawn on them, and how rare it is.
_USUAL = {
    "water": ("0b5a94 3f86c4 9cc8e8 c6e2f3 1c3557 4aa5b5 78a4b8", 0, 0),
    "plains": ("a8cf6a d5e5ae 8fae55 cccc90 f4f0e0 f0d8b0", 5, 0),
    "forest": ("3f7a3a 79b060 2c4a28 55702f 4c5c3c 70905c", 22, 0),
    "hills": ("d2b878 b89a55 a5a050 e8d060 806058", 20, 1),
    "mountains": ("8a6a2a 8c8898 a09488 b07c10 5a5458", 32, 0),
    "desert": ("f5e88a efd9a0 e8c878 f8f890", 8, 0),
    "marsh": ("9cc4ac 80a088", 15, 4),
    "badlands": ("c8703a", 15, 4),
    "wasteland": ("b8b8b8 505050", 5, 4),
}
_LIGHTNESS_WEIGHT, _ROUGHNESS_WEIGHT = 0.7, 0.25
_CLEAR_LEAD = 0.75  # the nearest terrain's distance, as a share of the next one's
_UNLIKE = 30.0  # the distance from every example at which a group is some other terrain
_MOST_EXAMPLES = 1000
_GREY = 4
_PLAINLY_BLUE = -12  # only blue means the same on every map


class Verdicts(NamedTuple):
    """The terrains, each cell's index in those, and whether that is sure. Margin has the empty terrain."""

    stacks: list[Stack]
    codes: NDArray[np.intp]
    sure: NDArray[np.bool_]


def classify(looks: Looks, examples: Mapping[int, Stack]) -> Verdicts:
    """Return every cell's terrain, given that of some."""
    stacks, apart = _distances(looks.features, examples)
    if () in stacks:  # no hex is taken off the map on a slight likeness
        apart[apart[:, 0] > _UNLIKE / 2, 0] = np.inf
    nearest, second = np.sort(apart, axis=1).T[:2]
    codes = apart.argmin(axis=1)
    sure = (
        (nearest <= _CLEAR_LEAD * second)
        & (nearest < _UNLIKE)
        & _vouched_for(looks, examples, stacks, codes, nearest)
    )
    colourless = np.quantile(np.hypot(*looks.colours[looks.present, 1:].T), 0.95) < _GREY
    for group in range(len(looks.typical)):
        members = np.flatnonzero((looks.groups == group) & looks.present)
        colour = None if colourless else np.median(looks.colours[members], axis=0)
        guess = (_guess(colour, np.median(looks.roughness[members])),)
        # Where the user has shown what that terrain looks like, a guess of it knows no better.
        is_other = (nearest[members] > _UNLIKE).mean() > 0.75 and guess not in examples.values()
        unlike = members[nearest[members] > _UNLIKE if is_other else np.isinf(nearest[members])]
        codes[unlike] = len(stacks)
        stacks.append(guess)
        sure[unlike] = (guess == ("water",)) & (looks.colours[unlike, 2] < _PLAINLY_BLUE)
    codes[~looks.present] = len(stacks)
    stacks.append(())
    for cell, stack in examples.items():
        codes[cell], sure[cell] = stacks.index(stack), True
    return Verdicts(stacks, codes, sure)


def _distances(features: Floats, examples: Mapping[int, Stack]) -> tuple[list[Stack], Floats]:
    """Return the examples' terrains, and how far each cell is from each. Spare columns are infinite."""
    kinds = sorted(set(examples.values()))
    apart = np.full((len(features), max(len(kinds), 2)), np.inf)
    for column, kind in enumerate(kinds):
        own = features[[cell for cell, stack in examples.items() if stack == kind]]
        own = own[:: len(own) * len(kinds) // _MOST_EXAMPLES + 1]
        apart[:, column] = cdist(features, np.vstack([own, own.mean(axis=0)])).min(axis=1)
    return kinds, apart


def _vouched_for(
    looks: Looks, examples: Mapping[int, Stack], stacks: list[Stack], codes: NDArray[np.intp], nearest: Floats
) -> NDArray[np.bool_]:
    """Tell which cells share a group with an example of their terrain, or are as near to one as if they did.

    Any other may be of a terrain that has no example yet.
    """
    shown = np.zeros((len(looks.typical), len(stacks) + 1), dtype=bool)
    shown[looks.groups[list(examples)], [stacks.index(it) for it in examples.values()]] = True
    scatter = np.linalg.norm(looks.features - looks.features[looks.typical][looks.groups], axis=1)
    return np.asarray(
        shown[looks.groups, codes] | (nearest <= 1.5 * np.quantile(scatter[looks.present], 0.75))
    )


def _guess(colour: Floats | None, roughness: float) -> str:
    """Return the terrain that is usually painted so. In black and white, only the amount of ink tells."""
    if colour is None:
        return min(("plains", "forest", "mountains"), key=lambda name: abs(roughness - _USUAL[name][1]))

    def distance(name: str) -> float:
        colours, usual, rarity = _USUAL[name]
        paints = in_lab(np.frombuffer(bytes.fromhex(colours), dtype=np.uint8).reshape(-1, 3).astype(float))
        apart = np.linalg.norm((paints - colour) * (_LIGHTNESS_WEIGHT, 1, 1), axis=1).min()
        return float(np.hypot(apart, _ROUGHNESS_WEIGHT * (roughness - usual)) + rarity)

    return min(_USUAL, key=distance)
