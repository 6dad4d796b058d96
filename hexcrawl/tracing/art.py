"""A picture's pixels, at a size that is quick to work on."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from hexcrawl.common.errors import InputError
from hexcrawl.common.images import open_image

_WORKING_PIXELS = 3_200_000
_SMALLEST_SIDE = 32


@dataclass(frozen=True)
class SourceArt:
    """A picture as it is shown.

    Attributes:
        file: Where the map is to remember it.
        size: Its full width and height, in which every position is given.
        image: It in RGBA, reduced if it is large, and white wherever it is clear.
    """

    file: Path
    size: tuple[int, int]
    image: Image.Image


def read_art(data: bytes, file: Path) -> SourceArt:
    """Return the picture in a file's content."""
    image, size = open_image(data, most_pixels=_WORKING_PIXELS)
    if min(image.size) < _SMALLEST_SIDE:
        raise InputError("the picture is {:,} × {:,} pixels, which is too small to hold a map".format(*size))
    return SourceArt(file, size, _on_white(image))


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image.convert("RGBA")
    shown = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    shown.putalpha(image.getchannel("A"))
    return shown
