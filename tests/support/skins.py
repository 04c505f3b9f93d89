"""Screenshots of Minesweeper programs that do not exist, drawn in styles chosen at random."""

import colorsys
import io
import random
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

import minecore as mc

TILES = "bevelled", "flat", "rounded", "chequered", "unlined", "shaded"
_USUAL_INKS = [
    "#0000ff",
    "#007b00",
    "#ff0000",
    "#00007b",
    "#7b0000",
    "#007b7b",
    "#000000",
    "#606060",
]
_DEJAVU = "Sans", "Sans-Bold", "SansMono", "SansMono-Bold", "Serif", "Serif-Bold"
_ARROW = (0, 0), (0, 16), (4, 12.5), (7, 19), (9.5, 18), (6.7, 11.5), (11.5, 11.5)


@cache
def fonts():
    """Pillow's own font, as None, and those of the DejaVu family that are installed."""
    found = [None]
    for name in _DEJAVU:
        with suppress(OSError):
            found.append(ImageFont.truetype(f"DejaVu{name}.ttf").path)
    return found


@cache
def _font(path, size):
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


class Skin(NamedTuple):
    tile: str
    size: int
    font: str | None
    text: float
    page: tuple
    hidden: tuple
    open: tuple
    inks: list
    flag: str


def _colour(rng, lightness, saturation):
    parts = colorsys.hls_to_rgb(rng.random(), rng.uniform(*lightness), rng.uniform(*saturation))
    return tuple(round(255 * part) for part in parts)


def _lighter(colour, by):
    return tuple(min(max(part + by, 0), 255) for part in colour)


def random_skin(seed, **chosen):
    rng = random.Random(seed)
    dark = rng.random() < 0.35
    tile = chosen.get("tile") or rng.choice(TILES)
    opened = _colour(rng, (0.1, 0.2) if dark else (0.76, 0.92), (0, 0.4))
    hidden = _colour(rng, (0.36, 0.48) if dark else (0.5, 0.62), (0, 0.6))
    if tile == "bevelled" and rng.random() < 0.5:
        hidden = opened
    inks = [_colour(rng, (0.65, 0.85) if dark else (0.15, 0.35), (0.5, 1)) for _ in range(8)]
    inks = rng.choice([inks, inks[:1] * 8, inks if dark else _USUAL_INKS])
    page = _lighter(opened, rng.choice([-22, 18] if dark else [-45, 20]))
    size = rng.choice([12, 14, 16, 16, 18, 20, 24, 25, 30, 32, 40, 56])
    font = rng.choice(fonts())
    text = rng.uniform(0.8 if size < 18 else 0.55, 0.9)
    flag = rng.choice(["left", "right", "square"])
    return Skin(tile, size, font, text, page, hidden, opened, inks, flag)._replace(**chosen)


def played(seed, height=None, width=None):
    """A game in progress, with some of its mines flagged."""
    rng = random.Random(seed)
    if height is None:
        height, width = rng.choice([(8, 8), (9, 9), (10, 14), (16, 16), (16, 30), (13, 7)])
    rules = mc.Rules(height, width, round(height * width * rng.uniform(0.13, 0.22)))
    while True:
        board = mc.new_board(rules, rng.getrandbits(32))
        board, _ = mc.reveal(board, (rng.randrange(height), rng.randrange(width)))
        for _ in range(rng.randrange(3, height * width // 3)):
            view = board.view()
            edge = [
                (row, column)
                for row in range(height)
                for column in range(width)
                if view[row, column] is mc.Tile.HIDDEN
                and any(isinstance(view[each], int) for each in view.neighbours((row, column)))
            ]
            if edge:
                cell = rng.choice(edge)
                board, _ = (mc.flag if cell in board.mines else mc.reveal)(board, cell)
        text = str(board.view())
        if text.count(".") > rules.mines and "0" in text:
            return board


def rows_of(board):
    return tuple(str(board.view()).splitlines())


def _ground(pen, skin, closed, odd):
    size, far = skin.size, skin.size - 1
    colour = skin.hidden if closed else skin.open
    line = max(size // 16, 1)
    if skin.tile in ("bevelled", "unlined") and closed:
        bevel = max(size // 9, 1)
        pen.rectangle((0, 0, far, far), _lighter(colour, -60))
        pen.polygon([(0, 0), (far, 0), (0, far)], _lighter(colour, 60))
        pen.rectangle((bevel, bevel, far - bevel, far - bevel), colour)
    elif skin.tile == "unlined":
        pen.rectangle((0, 0, far, far), colour)
    elif skin.tile == "chequered":
        pen.rectangle((0, 0, far, far), _lighter(colour, 10 * odd))
    elif skin.tile == "rounded":
        pen.rounded_rectangle((line, line, far - line, far - line), size // 7, colour)
    else:
        pen.rectangle((0, 0, far, far), _lighter(skin.open, 30 if skin.open[1] < 99 else -50))
        for y in range(line, size):
            shade = round(30 * (0.5 - y / size)) if skin.tile == "shaded" and closed else 0
            pen.line((line, y, far, y), _lighter(colour, shade))


def _emblem(skin, symbol):
    """A flag or a mine, drawn large and scaled down."""
    image = Image.new("RGBA", (100, 100))
    pen = ImageDraw.Draw(image)
    black = "#000000" if skin.open[1] > 99 else "#f0f0f0"
    if symbol in "*X":
        pen.ellipse((27, 27, 73, 73), black)
        for spike in (50, 16, 50, 84), (16, 50, 84, 50), (27, 27, 73, 73), (27, 73, 73, 27):
            pen.line(spike, black, 6)
    elif skin.flag == "left":
        pen.polygon([(58, 18), (22, 36), (58, 54)], "#f01010")
        pen.line((56, 50, 56, 72), black, 7)
        pen.rectangle((28, 70, 76, 80), black)
    else:
        cloth = [(76, 36)] if skin.flag == "right" else [(74, 20), (74, 52)]
        pen.polygon([(34, 20), *cloth, (34, 52)], "#f01010")
        pen.line((32, 20, 32, 80), black, 7)
    return image.resize((skin.size, skin.size), Image.Resampling.BOX)


def _tile(skin, symbol, odd):
    image = Image.new("RGB", (skin.size, skin.size), skin.page)
    pen = ImageDraw.Draw(image)
    _ground(pen, skin._replace(open=(230, 30, 30)) if symbol == "X" else skin, symbol in ".F?", odd)
    if symbol in "12345678?":
        ink = skin.inks[6 if symbol == "?" else int(symbol) - 1]
        font = _font(skin.font, round(skin.size * skin.text))
        left, top, right, bottom = pen.textbbox((0, 0), symbol, font)
        place = (skin.size + 1 - left - right) // 2, (skin.size + 1 - top - bottom) // 2
        pen.text(place, symbol, ink, font)
    elif symbol in "F*X":
        emblem = _emblem(skin, symbol)
        image.paste(emblem, mask=emblem)
    return image


def board_picture(rows, skin):
    image = Image.new("RGB", (len(rows[0]) * skin.size, len(rows) * skin.size))
    tiles = {(each, odd): _tile(skin, each, odd) for each in set("".join(rows)) for odd in (0, 1)}
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            image.paste(tiles[symbol, (x + y) % 2], (x * skin.size, y * skin.size))
    return image


# Where a window has its board.
CORNER = 37, 83


def window(rows, skin):
    """The board under a title, a menu and counters, and over a line of status."""
    board = board_picture(rows, skin)
    image = Image.new("RGB", (board.width + 70, board.height + 130), skin.page)
    pen, font = ImageDraw.Draw(image), _font(skin.font, 13)
    pen.rectangle((0, 0, image.width, 22), "#35507a")
    pen.text((8, 4), "Mines 1.2", "white", font)
    pen.text((8, 27), "Game   Options   Help", skin.inks[0], font)
    for left, count in (CORNER[0], "040"), (image.width - 80, "123"):
        pen.rectangle((left, 48, left + 44, 72), "black")
        pen.text((left + 4, 49), count, "red", _font(skin.font, 19))
    pen.text((8, image.height - 24), "Time: 02:03   Flags: 7 of 40", skin.inks[0], font)
    image.paste(board, CORNER)
    return image


def desktop(windows, seed=0):
    """A 1920 x 1080 screen with an editor, a spreadsheet and these windows on it."""
    rng = random.Random(seed)
    image = Image.linear_gradient("L").resize((1920, 1080)).convert("RGB")
    pen = ImageDraw.Draw(image)
    pen.rectangle((20, 20, 900, 1000), "#fdfdf8")
    words = [
        "def",
        "return",
        "board",
        "mines",
        "0",
        "1",
        "2",
        "for",
        "in",
        "if",
        "else",
        "cell",
        "row",
        "(column)",
        "=",
        "+",
    ]
    for top in range(30, 980, 17):
        pen.text((30, top), " ".join(rng.choices(words, k=22)), "#202020", _font(None, 13))
    pen.rectangle((1000, 600, 1880, 1040), "white")
    for left in range(1000, 1880, 80):
        for top in range(600, 1040, 20):
            pen.rectangle((left, top, left + 80, top + 20), outline="#c0c0c0")
            pen.text((left + 40, top + 3), str(rng.randrange(999)), "black", _font(None, 12))
    for each in windows:
        image.paste(each, (rng.randrange(1920 - each.width), rng.randrange(1080 - each.height)))
    return image


def with_pointer(image, x, y, *, white=True, scale=1):
    """`image` with the tip of a mouse pointer at a pixel."""
    arrow = Image.new("RGBA", (112, 176))
    points = [(8 * across + 4, 8 * down + 4) for across, down in _ARROW]
    fill, outline = ("white", "black") if white else ("black", "white")
    ImageDraw.Draw(arrow).polygon(points, fill, outline, 8)
    arrow = arrow.resize((round(14 * scale), round(22 * scale)), Image.Resampling.BOX)
    image = image.copy()
    image.paste(arrow, (x, y), arrow)
    return image


def scaled(image, factor, method=Image.Resampling.LANCZOS):
    return image.resize((round(image.width * factor), round(image.height * factor)), method)


def encoded(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()
