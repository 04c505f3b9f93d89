"""A picture file's bytes as pixels, at full size and smaller.

A picture of 40 million pixels takes 160 MB, so there are never more than two copies of it, and all
later work is done on a smaller copy or on a part.
"""

import io
import struct
import warnings
from contextlib import suppress

from PIL import ExifTags, Image

from minecore._core import FormatError

_MOST_PIXELS = 40_000_000
_TOO_LARGE = (
    f"the picture is too large: the limit is {_MOST_PIXELS // 10**6} million pixels, "
    "so crop it to the board"
)
_DAMAGE = OSError, SyntaxError, ValueError, EOFError, struct.error
# By EXIF orientation. ImageOps.exif_transpose also writes the tags back, and fails on odd ones.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_ROWS_AT_ONCE = 128


class Pyramid(dict[int, Image.Image]):
    """A picture, under the key 1, and copies that are 2, 4, 8 ... times smaller, made on demand."""

    def __missing__(self, factor: int) -> Image.Image:
        larger = max(each for each in self if each < factor)
        self[factor] = self[larger].reduce(factor // larger)
        return self[factor]


def decode(data: bytes) -> Image.Image:
    """The picture in RGB, upright, on white where it is transparent. Its first frame, if many."""
    picture: Image.Image
    # Pillow warns of large pictures and odd metadata, which a user need not see.
    with warnings.catch_warnings(action="ignore"):
        try:
            picture = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"])
            if picture.width * picture.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            picture.load()
        except Image.DecompressionBombError:
            raise FormatError(_TOO_LARGE) from None
        except _DAMAGE:
            raise FormatError("the picture is cut off or damaged: save or copy it again") from None
        turn = None
        with suppress(*_DAMAGE):
            turn = _TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    if picture.mode != "RGB" or picture.has_transparency_data:
        picture = _on_white(picture)
    return picture if turn is None else picture.transpose(turn)


def _on_white(picture: Image.Image) -> Image.Image:
    page = Image.new("RGB", picture.size, "white")
    for top in range(0, picture.height, _ROWS_AT_ONCE):
        band = picture.crop((0, top, picture.width, top + _ROWS_AT_ONCE))
        if band.mode.startswith("I"):
            # Grey in 16 bits, which `convert` would clip.
            band = band.point(lambda level: level / 257).convert("L")
        band = band.convert("RGBA")
        page.paste(band, (0, top), band)
    return page
