"""Drawing with Pillow. A cell is drawn large and scaled down, which smooths its edges."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from minecore._core import Cell

from ._cells import Edges, Look, Point, draw_cell, draw_marks
from ._layout import Layout
from ._themes import Theme

_OVERSAMPLING = 3
# Larger marks are stretched from this size.
_LARGEST_MARK = 256


class _PixelPen:
    def __init__(self, size: int, background: str | None) -> None:
        """With no `background`, what is not drawn stays clear."""
        self.size, self._scale = size, size * _OVERSAMPLING
        mode = "RGB" if background else "RGBA"
        self.image = Image.new(mode, (self._scale, self._scale), background or 0)
        self._draw = ImageDraw.Draw(self.image)

    def box(self, box: Edges, radius: float, colour: str, fade_to: str | None = None) -> None:
        if fade_to is None:
            self._draw.rounded_rectangle(self._pixels_in(box), radius * self._scale, colour)
            return
        mask = Image.new("L", self.image.size)
        ImageDraw.Draw(mask).rounded_rectangle(self._pixels_in(box), radius * self._scale, 255)
        ramp = Image.linear_gradient("L").resize((1, self._scale))
        foot, head = (Image.new("RGB", ramp.size, each) for each in (fade_to, colour))
        fade = Image.composite(foot, head, ramp).resize(mask.size, Image.Resampling.NEAREST)
        self.image.paste(fade, mask=mask)

    def frame(self, box: Edges, radius: float, width: float, colour: str) -> None:
        pixels = self._pixels_in(box)
        self._draw.rounded_rectangle(pixels, radius * self._scale, None, colour, self._whole(width))

    def line(self, points: Sequence[Point], width: float, colour: str) -> None:
        self._draw.line(self._pixels_at(points), colour, self._whole(width))
        half = width / 2
        for x, y in points:
            self.box((x - half, y - half, x + half, y + half), half, colour)

    def shape(self, points: Sequence[Point], colour: str) -> None:
        self._draw.polygon(self._pixels_at(points), colour)

    def text(self, text: str, at: Point, height: float, colour: str) -> None:
        font, bold = _font(self._whole(height)), self._whole(0.035 * height)
        left, top, right, bottom = self._draw.textbbox((0, 0), text, font, stroke_width=bold)
        x, y = at[0] * self._scale - (left + right) / 2, at[1] * self._scale - (top + bottom) / 2
        self._draw.text((x, y), text, colour, font, stroke_width=bold)

    def _whole(self, length: float) -> int:
        return max(round(length * self._scale), 1)

    def _pixels_at(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale - 0.5, y * self._scale - 0.5) for x, y in points]

    def _pixels_in(self, box: Edges) -> Edges:
        left, top, right, bottom = (round(edge * self._scale) for edge in box)
        return left, top, max(right - 1, left), max(bottom - 1, top)


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=400)
def paint_cell(look: Look, size: int, theme: Theme) -> Image.Image:
    pen = _PixelPen(size, theme.seam)
    draw_cell(pen, look, theme)
    return pen.image.reduce(_OVERSAMPLING)


def paint(layout: Layout) -> Image.Image:
    theme = layout.theme
    image = Image.new("RGB", layout.size, theme.page)
    for corner, look in layout.cells():
        image.paste(paint_cell(look, layout.cell_size, theme), corner)
    draw = ImageDraw.Draw(image)
    for middle, label in layout.labels():
        draw.text(middle, label, theme.faint, _font(layout.label_height), "mm")
    return image


@lru_cache(maxsize=400)
def _paint_marks(look: Look, width: int, height: int, theme: Theme) -> Image.Image:
    pen = _PixelPen(min(max(width, height, 8), _LARGEST_MARK), None)
    draw_marks(pen, look, theme)
    return pen.image.resize((width, height), Image.Resampling.HAMMING)


def paint_over(
    picture: Image.Image, xs: list[int], ys: list[int], looks: Mapping[Cell, Look], theme: Theme
) -> Image.Image:
    """A copy of `picture` with marks on the cells, whose sides lie at `xs` and `ys`."""
    image = picture.convert("RGB")
    for (row, column), look in looks.items():
        (left, right), (top, bottom) = xs[column : column + 2], ys[row : row + 2]
        marks = _paint_marks(look, right - left, bottom - top, theme)
        image.paste(marks, (left, top), marks)
    return image
