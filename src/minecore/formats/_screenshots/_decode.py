"""A picture file's bytes as pixels, or one line on why not."""

import io
import warnings

from PIL import Image, ImageOps

from minecore._core import FormatError

_MOST_PIXELS = 40_000_000
_TOO_LARGE = f"the picture is too large: the limit is {_MOST_PIXELS // 10**6} million pixels"


def decode(data: bytes) -> Image.Image:
    """The picture in RGB, upright, on white where it is transparent. Its first frame, if many."""
    try:
        # Pillow warns of large pictures and odd metadata, which a user need not see.
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"])
            if picture.width * picture.height <= _MOST_PIXELS:
                ImageOps.exif_transpose(picture, in_place=True)
                return _in_rgb(picture)
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError, EOFError):
        raise FormatError("the picture is cut off or damaged") from None
    raise FormatError(_TOO_LARGE)


def _in_rgb(picture: Image.Image) -> Image.Image:
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    layer = picture.convert("RGBA")
    page = Image.new("RGB", picture.size, "white")
    page.paste(layer, mask=layer)
    return page
