"""Describe each hex once, and group those that look alike."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.cluster import hierarchy, vq
from scipy.spatial.distance import cdist

from hexcrawl.tracing.art import SourceArt
from hexcrawl.tracing.edges import Floats
from hexcrawl.tracing.layout import Layout
from hexcrawl.tracing.sampling import at_scale, in_lab, sample, square

_POINTS, _REACH = 24, 0.39
_INNER = np.hypot(*square(_POINTS, _REACH).T) <= 0.44  # clear of the grid's lines
_CHUNK = 1000
_PAINTS, _PAINTS_FROM, _PAINT_SPREAD = 40, 200, 2.5
_MOST_GROUPS = 20
_GROUPED_FROM = 1500
_ALIKE = 4.0
# What each kind of feature counts for.
_COLOUR, _MIXTURE, _TEXTURE, _SHAPE = 0.2, 40.0, 1.0, 1.5


@dataclass(frozen=True, eq=False)
class Looks:
    """How each cell of a layout's grid looks, margin or not.

    Attributes:
        present: Whether it is a hex of the map.
        features: A row for each cell. Cells that look alike have rows that are near each other.
        colours: Its usual colour in CIELAB.
        roughness: How much more its lightness varies than in the smoothest hexes, which may have numbers.
        groups: Its group, counted from 0 for the largest.
        typical: For each group, the hex that is most like the rest.
    """

    present: NDArray[np.bool_]
    features: Floats
    colours: Floats
    roughness: Floats
    groups: NDArray[np.intp]
    typical: list[int]


def describe(art: SourceArt, layout: Layout) -> Looks:
    """Return the looks of a layout's cells. This is the slow half of classifying them."""
    image = at_scale(art, layout.grid, layout.picture, _POINTS / (2 * _REACH))
    offsets = square(_POINTS, _REACH) * layout.picture.scale(layout.grid)

    def patches(cells: NDArray[np.intp]) -> NDArray[np.float32]:
        return in_lab(sample(image, art, layout.centres(cells)[:, None, None] + offsets)[..., :3])

    paints = _paints(patches(np.random.default_rng(0).permutation(layout.cells)[:_PAINTS_FROM]))
    chunks = np.array_split(np.arange(layout.grid.size), layout.grid.size // _CHUNK + 1)
    parts = [_measured(patches(cells), paints) for cells in chunks]
    features, colours, roughness = (np.concatenate(it).astype(float) for it in zip(*parts, strict=True))
    roughness -= np.quantile(roughness[layout.cells], 0.1)
    return Looks(layout.present.ravel(), features, colours, roughness, *_grouped(features, layout.cells))


def _paints(patches: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return colours that between them cover the picture's: each is the farthest from those before it."""
    pixels = patches[:, _INNER].reshape(-1, 3)[::7]
    paints, apart = [], np.full(len(pixels), np.inf)
    for _ in range(_PAINTS):
        # Not the very farthest, which would be some stray speck.
        paints.append(pixels[np.argpartition(apart, len(apart) * 9 // 10)[len(apart) * 9 // 10]])
        apart = np.minimum(apart, np.linalg.norm(pixels - paints[-1], axis=1))
    return np.array(paints)


def _mixture(pixels: NDArray[np.float32], paints: NDArray[np.float32]) -> Floats:
    """Return the root of each paint's share of each hex, which a bold symbol changes only by its area."""
    nearest = vq.vq(pixels.reshape(-1, 3), paints)[0].reshape(len(pixels), -1)
    nearest = nearest + np.arange(len(pixels))[:, None] * len(paints)
    counts = np.bincount(nearest.ravel(), minlength=len(pixels) * len(paints)).reshape(len(pixels), -1)
    kinship = np.exp(-cdist(paints, paints, "sqeuclidean") / (2 * _PAINT_SPREAD**2))
    return np.asarray(np.sqrt(counts @ (kinship / kinship.sum(axis=1, keepdims=True)) / pixels.shape[1]))


def _measured(patches: NDArray[np.float32], paints: NDArray[np.float32]) -> tuple[NDArray[np.floating], ...]:
    """Return the features, colour and roughness of patches that are indexed [hex, y, x, channel]."""
    count, light, pixels = len(patches), patches[..., 0], patches[:, _INNER]
    spread = np.sort(pixels, axis=1)[:, np.arange(1, 10, 2) * pixels.shape[1] // 10]
    strokes = []
    for blur in (0.6, 1.5):
        blurred = ndimage.gaussian_filter(light, (0, blur, blur))
        down, across = (slope[:, _INNER] for slope in np.gradient(blurred, axis=(1, 2)))
        for right, below in ((1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7)):
            strokes.append(3 * np.sqrt(np.abs(across * right + down * below)).mean(axis=1))
    ink = (light - spread[:, 2, 0, None, None]).clip(-25, 25) * _INNER
    thumbnail = ink.reshape(count, 8, _POINTS // 8, 8, _POINTS // 8).mean(axis=(2, 4))
    features = np.hstack(
        [
            _COLOUR * spread.reshape(count, -1) / np.sqrt(5),
            _MIXTURE * _mixture(pixels, paints),
            _TEXTURE * np.stack(strokes, axis=1) / np.sqrt(2),
            _SHAPE * thumbnail.reshape(count, -1) / 8,
        ]
    )
    return features, spread[:, 2], spread[:, 4, 0] - spread[:, 0, 0]


def _grouped(features: Floats, hexes: NDArray[np.intp]) -> tuple[NDArray[np.intp], list[int]]:
    """Return every cell's group, and each group's typical hex. Only the map's hexes form groups."""
    if len(hexes) < 2:
        return np.zeros(len(features), dtype=np.intp), hexes.tolist()
    some = features[np.random.default_rng(0).permutation(hexes)[:_GROUPED_FROM]]
    tree = hierarchy.linkage(some, "ward")
    height = max(_ALIKE * len(some) ** 0.4, tree[-_MOST_GROUPS, 2] if len(tree) >= _MOST_GROUPS else 0)
    labels = hierarchy.fcluster(tree, height, "distance")
    apart = cdist(features, [some[labels == it].mean(axis=0) for it in np.unique(labels)])
    used, sizes = np.unique(apart[hexes].argmin(axis=1), return_counts=True)
    apart = apart[:, used[np.argsort(-sizes, kind="stable")]]
    groups = apart.argmin(axis=1)
    members = [hexes[groups[hexes] == group] for group in range(len(used))]
    return groups, [int(cells[apart[cells, group].argmin()]) for group, cells in enumerate(members)]
