"""Take the same points from every hex of a picture."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from hexcrawl.tracing.art import SourceArt
from hexcrawl.world import Picture
from hexcrawl.world.grid import Grid


def at_scale(art: SourceArt, grid: Grid, picture: Picture, hex_pixels: float) -> Image.Image:
    """Return the art with its hexes at most so many pixels across, and regular if they were stretched."""
    wanted = np.array(art.size) / picture.scale(grid) * hex_pixels
    wanted /= max(1, (wanted / art.image.size).min())
    size = max(round(wanted[0]), 1), max(round(wanted[1]), 1)
    # Band by band, since Pillow would turn what is clear black.
    return Image.merge("RGBA", [band.resize(size, Image.Resampling.HAMMING) for band in art.image.split()])


def sample(image: Image.Image, art: SourceArt, pixels: NDArray[np.float64]) -> NDArray[np.float32]:
    """Return the RGBA of a scaled copy at each of the art's (x, y). Past the edge, the art is mirrored."""
    x, y = np.moveaxis(pixels * np.divide(image.size, art.size) - 0.5, -1, 0)
    bands = [
        ndimage.map_coordinates(np.asarray(band), [y, x], np.float32, order=1, mode="mirror")
        for band in image.split()
    ]
    return np.stack(bands, axis=-1)


def square(points: int, reach: float) -> NDArray[np.float64]:
    """Return a square of offsets from a centre on the grid's page, shape (points, points, 2)."""
    return np.stack(np.meshgrid(*[np.linspace(-reach, reach, points)] * 2), axis=-1)


def in_lab(rgb: NDArray[np.floating]) -> NDArray[np.float32]:
    """Return sRGB colours, from 0 to 255, in CIELAB, where distances are as the eye sees them."""
    linear = (np.asarray(rgb, dtype=np.float32) / 255) ** 2.2
    to_xyz = np.array([[0.434, 0.376, 0.19], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]], dtype=np.float32)
    xyz = linear @ to_xyz.T
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)
