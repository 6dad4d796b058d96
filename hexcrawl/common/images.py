"""Open a user's picture, within the limits."""

import io
import math
import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin
from PIL.ImageFile import ImageFile

from hexcrawl.common.errors import InputError, located
from hexcrawl.common.files import read_bytes
from hexcrawl.common.limits import MAX_PICTURE_PIXELS

_ON_ITS_SIDE = (5, 6, 7, 8)  # EXIF orientations
_SAME_SHAPE = 0.02  # how far the proportions of two versions of a picture may differ
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)


class OpenedImage(NamedTuple):
    """A picture the way up that it is shown.

    Attributes:
        image: Its pixels, perhaps reduced: RGBA if it has transparency, and otherwise RGB.
        size: Its full width and height.
    """

    image: Image.Image
    size: tuple[int, int]


def open_image(source: Path | bytes, *, most_pixels: int = MAX_PICTURE_PIXELS) -> OpenedImage:
    """Return a PNG, JPEG or WebP picture, reduced by a whole factor to at most `most_pixels`.

    Raises:
        InputError: If it is missing, of another kind, damaged or past the limit. The caller names the file.
    """
    data = source if isinstance(source, bytes) else read_bytes(source)
    try:
        return _decoded(_header(data), most_pixels)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError("the picture is damaged or cut short; save or download it again") from None


def _header(data: bytes) -> ImageFile:
    """`Image.open` would warn of a large picture before we could state our limit."""
    stream = io.BytesIO(data)
    if data.startswith(b"\x89PNG"):
        return PngImagePlugin.PngImageFile(stream)
    if data.startswith(b"\xff\xd8\xff"):
        return JpegImagePlugin.JpegImageFile(stream)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return WebPImagePlugin.WebPImageFile(stream)
    if not data:
        raise InputError("the file is empty")
    raise InputError("this is not a PNG, JPEG or WebP picture; export the map, or its page, as one of those")


def _decoded(file: ImageFile, most_pixels: int) -> OpenedImage:
    width, height = file.size
    if width * height > MAX_PICTURE_PIXELS:
        raise InputError(
            f"the picture is {width:,} × {height:,} pixels, past the limit of "
            f"{MAX_PICTURE_PIXELS // 10**6} megapixels; scale it down"
        )
    factor = math.ceil(math.sqrt(width * height / most_pixels))
    reduced = max(width // factor, 1), max(height // factor, 1)
    file.draft(None, reduced)
    if file.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE:
        width, height, reduced = height, width, reduced[::-1]
    ImageOps.exif_transpose(file, in_place=True)
    image = _in_colour(file)
    if image.size != reduced:
        image = image.resize(reduced, Image.Resampling.BOX)
    return OpenedImage(image, (width, height))


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def check_shape(size: tuple[int, int], traced: tuple[int, int]) -> None:
    """Refuse a picture that cannot be the traced one, at any scale."""
    if not math.isclose(size[0] * traced[1], size[1] * traced[0], rel_tol=_SAME_SHAPE):
        raise InputError(
            "it is {:,} × {:,} pixels, so it cannot cover the same ground ".format(*size)
            + "as the {:,} × {:,} that were traced".format(*traced)
        )


def check_players_version(data: bytes, traced: tuple[int, int]) -> None:
    """Refuse a file that cannot be the traced art without its secrets."""
    with located("the players' version"):
        check_shape(open_image(data, most_pixels=10**5).size, traced)
