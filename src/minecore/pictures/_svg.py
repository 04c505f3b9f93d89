"""Drawing as SVG. Nothing has an id, so that any number of pictures can share a page."""

from collections.abc import Sequence
from functools import lru_cache

from ._cells import Edges, Look, Point, draw_cell
from ._layout import Layout
from ._themes import Theme

_CAPTION_WIDTH, _CAPTION_HEIGHT = 300, 22


class _Drawing(str):
    """The text of an SVG file, which a notebook shows as the picture."""

    def _repr_svg_(self) -> str:
        return str(self)


class _SvgPen:
    def __init__(self, size: int) -> None:
        self.size = size
        self.elements: list[str] = []

    def box(self, box: Edges, radius: float, colour: str, fade_to: str | None = None) -> None:
        self._rectangle(box, radius, f'fill="{colour}"')

    def frame(self, box: Edges, radius: float, width: float, colour: str) -> None:
        left, top, right, bottom = box
        half = width / 2
        path = left + half, top + half, right - half, bottom - half
        self._rectangle(path, max(radius - half, 0), self._stroke(width, colour))

    def line(self, points: Sequence[Point], width: float, colour: str) -> None:
        self.elements.append(f"<polyline {self._points(points)} {self._stroke(width, colour)}/>")

    def shape(self, points: Sequence[Point], colour: str) -> None:
        self.elements.append(f'<polygon {self._points(points)} fill="{colour}"/>')

    def text(self, text: str, at: Point, height: float, colour: str) -> None:
        middle = at[0] * self.size, at[1] * self.size
        # Bold system fonts run wider than Pillow's.
        self.elements.append(_text(text, middle, 0.9 * height * self.size, colour))

    def _rectangle(self, box: Edges, radius: float, paint: str) -> None:
        left, top, right, bottom = box
        x, y, width, height, rx = map(self._pixels, (left, top, right - left, bottom - top, radius))
        place = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="{rx}"'
        self.elements.append(f"<rect {place} {paint}/>")

    def _stroke(self, width: float, colour: str) -> str:
        return f'fill="none" stroke="{colour}" stroke-width="{self._pixels(width)}"'

    def _points(self, points: Sequence[Point]) -> str:
        pairs = " ".join(f"{self._pixels(x)},{self._pixels(y)}" for x, y in points)
        return f'points="{pairs}"'

    def _pixels(self, length: float) -> str:
        return f"{round(length * self.size, 1):g}"


def _text(text: str, middle: Point, height: float, colour: str) -> str:
    place = f'x="{middle[0]:.1f}" y="{middle[1] + 0.36 * height:.1f}"'
    return f'<text {place} font-size="{height:.1f}" fill="{colour}">{text}</text>'


@lru_cache(maxsize=400)
def _cell(look: Look, size: int, theme: Theme) -> str:
    pen = _SvgPen(size)
    draw_cell(pen, look, theme)
    return "".join(pen.elements)


def write(layout: Layout, caption: str = "") -> str:
    theme, (width, height), (left, top) = layout.theme, layout.size, layout.margins
    board = f'x="{left}" y="{top}" width="{width - left}" height="{height - top}"'
    parts = [f'<rect {board} fill="{theme.seam}"/>']
    for (x, y), look in layout.cells():
        parts.append(
            f'<g transform="translate({x} {y})">{_cell(look, layout.cell_size, theme)}</g>'
        )
    parts += [_text(text, at, layout.label_height, theme.faint) for at, text in layout.labels()]
    if caption:
        middle = _CAPTION_WIDTH / 2, height + _CAPTION_HEIGHT / 2
        parts.append(_text(caption, middle, 12, theme.faint))
        width, height = max(width, _CAPTION_WIDTH), height + _CAPTION_HEIGHT
    size = f'width="{width}" height="{height}"'
    return _Drawing(
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" '
        'font-family="sans-serif" font-weight="bold" text-anchor="middle" '
        'stroke-linecap="round" stroke-linejoin="round">'
        f'<rect {size} fill="{theme.page}"/>{"".join(parts)}</svg>'
    )
