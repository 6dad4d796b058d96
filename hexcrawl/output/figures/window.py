"""Choose the part of the page that a picture shows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexcrawl.output.figures.scene import Scene
from hexcrawl.world.grid import Grid

_RIM = 0.75
_LEAST_CROP = np.array([11.0, 8.0])
# A crop that would keep more of the map than this only makes it look damaged.
_WORTH_CROPPING = 0.7


class Window(NamedTuple):
    """A rectangle on the page, in hexes, with y down."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        """The distance from left to right."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """The distance from top to bottom."""
        return self.bottom - self.top

    def holds(self, points: NDArray[np.float64], margin: float = 0.0) -> NDArray[np.bool_]:
        """Tell which points lie inside, or no more than `margin` outside."""
        x, y = points[..., 0], points[..., 1]
        across = (x >= self.left - margin) & (x <= self.right + margin)
        return across & (y >= self.top - margin) & (y <= self.bottom + margin)


def choose_window(scene: Scene, *, crop: bool, aspect: float | None = None) -> Window:
    """Return the whole map, or the part round what the scene lays over it.

    Args:
        aspect: The width over the height of the room for the map, which a crop grows to fill.
    """
    grid = scene.world.grid
    # The outline of the hexes would give away how far the unseen map runs.
    whole = scene.world.present if scene.seen is None else np.ones(grid.shape, dtype=bool)
    low, high = _extent(grid, whole if whole.any() else ~whole)
    rim = max(_RIM, (high - low).max() / 70)  # symbols on a large map span many hexes
    low, high = low - rim, high + rim
    focus = _focus(scene)
    if crop and focus.any():
        near, far = _extent(grid, focus)
        size = np.maximum(far - near + 2 * max(2.5, 0.08 * (far - near).max()), _LEAST_CROP)
        size = np.maximum(size, size[::-1] * ((aspect, 1 / aspect) if aspect else (0.8, 0.5)))
        size = np.minimum(size, high - low)
        if size.prod() < _WORTH_CROPPING * (high - low).prod():
            low = np.clip((near + far - size) / 2, low, high - size)
            high = low + size
    return Window(*low.tolist(), *high.tolist())


def _extent(grid: Grid, mask: NDArray[np.bool_]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    rim = np.zeros_like(mask)
    rim[rows[[0, -1]]] = rim[:, columns[[0, -1]]] = True
    centres = grid.centres(np.flatnonzero(mask & rim))
    return centres.min(axis=0), centres.max(axis=0)


def _focus(scene: Scene) -> NDArray[np.bool_]:
    focus = np.zeros(scene.world.grid.shape, dtype=bool)
    for track in scene.tracks:
        focus.flat[list(track.cells)] = True
    focus.flat[[marker.cell for marker in scene.markers] + [camp.cell for camp in scene.camps]] = True
    if scene.bands:
        focus |= scene.bands.index >= 0
    if scene.heat:
        focus |= scene.heat.passing > 0
    if scene.seen is not None:
        focus |= scene.seen
    return focus
