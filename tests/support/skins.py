"""Boards as Minesweeper programs that do not exist would draw them, in styles chosen at random.

The screenshot reader learns from these and from nothing else, so variety is the point: whatever
some program might do with its tiles should happen here now and then.
"""

import colorsys
import random
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

import minecore as mc

from . import glyphs

STYLES = "bevelled", "flat", "rounded", "chequered", "glossy", "merged"
_USUAL_INKS = [
    (0, 0, 255), (0, 123, 0), (255, 0, 0), (0, 0, 123),
    (123, 0, 0), (0, 123, 123), (0, 0, 0), (110, 110, 110),
]  # fmt: skip
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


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


def any_colour(rng, lightness=(0, 1), saturation=(0, 1)):
    parts = colorsys.hls_to_rgb(rng.random(), rng.uniform(*lightness), rng.uniform(*saturation))
    return tuple(round(255 * part) for part in parts)


def lighter(colour, by):
    return tuple(min(max(round(part + by), 0), 255) for part in colour)


def mixed(colour, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))


def lightness(colour):
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def apart(colour, by):
    """Lighter if it is dark, and darker if it is light."""
    return lighter(colour, by if lightness(colour) < 110 else -by)


def clouds(rng, size, strength, across=3):
    """Smooth changes of light, about the middle grey."""
    levels = bytes(round(128 + rng.uniform(-strength, strength)) for _ in range(across**2))
    small = Image.frombytes("L", (across, across), levels)
    return small.resize(size, Image.Resampling.BILINEAR).convert("RGB")


def lit(image, light):
    return ImageChops.add(image, light, offset=-128)


class Face(NamedTuple):
    """A tile with nothing on it. Lengths are shares of a cell."""

    colour: tuple
    back: tuple = BLACK
    gap: float = 0
    corner: float = 0
    bevel: float = 0
    # How much lighter the bevel is at the top left, and how much darker opposite.
    relief: tuple = (0, 0)
    shade: tuple = (0, 0)
    line: float = 0
    line_colour: tuple = BLACK
    # The share of each line that is left out at either end.
    dash: float = 0
    chequer: float = 0
    grain: float = 0

    def drawn(self, size, odd):
        big = 2 * size
        gap, bevel, line = (
            max(round(each * big), 2) if each else 0 for each in (self.gap, self.bevel, self.line)
        )
        colour = lighter(self.colour, self.chequer * odd)
        image = Image.new("RGB", (big, big), colour)
        pen = ImageDraw.Draw(image)
        near, far = max(gap // 2, line), big - 1 - (gap + 1) // 2
        if bevel:
            pen.rectangle((0, 0, big, big), lighter(colour, -self.relief[1]))
            pen.polygon([(0, 0), (big, 0), (0, big)], lighter(colour, self.relief[0]))
            pen.rectangle((near + bevel, near + bevel, far - bevel, far - bevel), colour)
        if line:
            ends = self.dash * big, (1 - self.dash) * big
            pen.rectangle((0, ends[0], line - 1, ends[1]), self.line_colour)
            pen.rectangle((ends[0], 0, ends[1], line - 1), self.line_colour)
        if any(self.shade) or self.grain:
            y, x = np.ogrid[-0.5 : 0.5 : big * 1j, -0.5 : 0.5 : big * 1j]
            grain = np.random.default_rng(odd).normal(0, self.grain, (big, big))
            light = (128 + self.shade[0] * x + self.shade[1] * y + grain).clip(0, 255)
            image = lit(image, Image.fromarray(light.astype(np.uint8)).convert("RGB"))
        if gap or self.corner:
            around = Image.new("L", image.size, 255)
            box = gap // 2, gap // 2, far, far
            ImageDraw.Draw(around).rounded_rectangle(box, self.corner * (big - gap - 4), 0)
            image.paste(self.back, mask=around)
        return image.reduce(2)


class Skin:
    """All that a program chooses. `size` is a cell's, in pixels. A font of "painted" is none."""

    def __init__(self, seed, *, style=None, size=None, fonts=None):
        self.seed = seed
        rng = random.Random(seed)
        self.style = style or rng.choice([*STYLES, "bevelled", "bevelled", "merged"])
        self.size = size or rng.choice([12, 14, 16, 16, 16, 18, 20, 22, 24, 24, 27, 30, 32, 40])
        self.fonts = fonts or glyphs.fonts()
        self._choose_colours(rng)
        self._choose_faces(rng)
        self._choose_glyphs(rng)
        self.tile = cache(self._tile)

    def __repr__(self):
        return f"Skin({self.seed}, style={self.style!r}, size={self.size})"

    def _choose_colours(self, rng):
        dark = rng.random() < 0.35
        vivid = rng.choice([0, 0.15, 0.7])
        opened = any_colour(rng, (0.03, 0.3) if dark else (0.62, 1), (0, vivid))
        hidden = opened
        while max(abs(a - b) for a, b in zip(hidden, opened, strict=True)) < 24:
            hidden = any_colour(rng, (0.15, 0.9), (0, rng.choice([0, 0.3, 1, 1])))
        if self.style == "bevelled" and rng.random() < 0.7:
            hidden = lighter(opened, rng.choice([0, 0, rng.uniform(-10, 30)]))
        pages = [opened, apart(opened, rng.uniform(8, 40)), any_colour(rng), WHITE]
        pages += {"merged": [opened] * 4, "bevelled": [hidden] * 2}.get(self.style, [])
        if self.style != "bevelled":
            pages = [each for each in pages if np.abs(np.subtract(each, hidden)).max() >= 24]
        self.open, self.hidden, self.page = Face(opened), Face(hidden), rng.choice(pages)
        inks = [any_colour(rng, (0.55, 0.95) if dark else (0.1, 0.5), (0.3, 1)) for _ in range(8)]
        usual = [
            mixed(ink, rng.choice([*inks, WHITE]), 0.6 if dark else 0.2) for ink in _USUAL_INKS
        ]
        plain = [apart(opened, rng.uniform(110, 255))] * 8
        self.inks = rng.choice([inks, usual, plain, plain if dark else _USUAL_INKS])

    def _choose_faces(self, rng):
        def sometimes(chance, low, high):
            return rng.uniform(low, high) if rng.random() < chance else 0

        opened, hidden, style = self.open.colour, self.hidden.colour, self.style
        ruled = {
            "line": rng.uniform(0.02, 0.08),
            "line_colour": apart(opened, rng.uniform(12, rng.choice([50, 80, 220]))),
        }
        spaced = {
            "back": rng.choice([self.page, self.page, ruled["line_colour"]]),
            "gap": rng.uniform(0.03, 0.18),
            "corner": rng.choice([0, 0.08, 0.15, 0.25, rng.uniform(0, 0.5)]),
        }
        if rng.random() < 0.15 and lightness(opened) < 225:
            ruled["line_colour"] = lighter(opened, rng.uniform(20, 90))
        raised = {
            "bevel": rng.uniform(0.05, 0.15),
            "relief": (rng.uniform(25, 80), rng.uniform(30, 100)),
        }
        chequered = {"chequer": rng.uniform(4, 18) * (1 if lightness(opened) < 110 else -1)}
        dashed = {**ruled, "dash": rng.uniform(0.1, 0.3)}
        glossy = {
            **rng.choice([ruled, spaced, {**ruled, "line_colour": mixed(hidden, BLACK, 0.8)}]),
            "bevel": rng.uniform(0.03, 0.1),
        }
        if style == "bevelled":
            shut = raised | rng.choice([{}, {}, {}, ruled, {**spaced, "corner": 0}])
            bare = rng.choice([ruled] * 6 + [{}, chequered, {**raised, "relief": (-25, -15)}])
        elif style == "glossy":
            shine = {"shade": (-sometimes(0.5, 0, 60), rng.uniform(-80, 30))}
            shut = glossy | shine | {"relief": (rng.uniform(0, 60), rng.uniform(0, 60))}
            bare = rng.choice([glossy | {"relief": (rng.uniform(-50, 15), 0)}] * 4 + [{}])
        elif style == "merged":
            shut = rng.choice([{}, dashed | {"line_colour": apart(hidden, rng.uniform(12, 50))}])
            bare = rng.choice([dashed, dashed, ruled, spaced | chequered, chequered, {}])
            bare = bare | {"back": opened}
        else:
            shut = {"flat": ruled, "rounded": spaced, "chequered": chequered}[style]
            bare = rng.choice([shut] * 6 + [{}])
        self.hidden = self.hidden._replace(**shut, grain=sometimes(0.08, 5, 25))
        self.open = self.open._replace(**bare, grain=sometimes(0.04, 5, 15))
        own = Face(mixed(rng.choice([opened, hidden]), any_colour(rng), 0.4), opened, 0.1, 0.15)
        others = [own, own, self.open] if style == "merged" else [self.hidden]
        tinted = self.hidden._replace(colour=own.colour)
        self.flagged = rng.choice([self.hidden] * 2 + others * 3 + [tinted])
        self.tint = sometimes(0.18, 0.1, 0.45)
        self.outline = sometimes(0.7 if style == "chequered" else 0.08, 0.04, 0.12)
        self.shadow = sometimes(0.6 if style == "glossy" else 0.05, 0.05, 0.15)
        self.light = sometimes(0.8 if style == "glossy" else 0.1, 10, 50)

    def _choose_glyphs(self, rng):
        painted = rng.random() < (0.6 if self.style == "bevelled" else 0.15)
        self.font = "painted" if painted else rng.choice(self.fonts)
        self.bolder = rng.choice([0, 0, 0, 1, 2])
        least = max(0.28, 6.5 / self.size, 0.5 * painted)
        self.height = rng.uniform(least, rng.choice([0.76, 0.76, least + 0.1]))
        self.stretch = rng.uniform(0.85, 1.2)
        self.width, self.pen = rng.randint(20, 38), rng.choice([5, 7, 9, 11])
        self.offset = rng.gauss(0, 0.025), rng.gauss(0, 0.03)
        self.pixels = rng.choice([0, 0, rng.randint(9, 12)]) if painted else 0
        self.effect = rng.choice([None] * 10 + ["shadow", "edge"])
        self.dimmed = rng.uniform(0.12, 0.5) if rng.random() < 0.2 else 1
        self.prints_zeros = rng.random() < 0.04
        self.has_emblem = rng.random() < 0.04

    def _ink(self, digit, ground):
        ink = self.inks[digit - 1]
        while abs(lightness(ink) - lightness(ground)) < 45:
            ink = mixed(ink, WHITE if lightness(ground) < 110 else BLACK, 0.25)
        return ink

    def _digit(self, symbol, rng):
        if self.font == "painted":
            pen = self.pen + 4 * (self.bolder > 0 and self.width > 28), self.pen
            mask = glyphs.painted(symbol, rng, self.width, pen)
        else:
            mask = glyphs.printed(symbol, self.font, self.bolder)
        height = round(self.height * self.size)
        width = min(mask.width / mask.height * self.stretch * height, 0.8 * self.size)
        if self.pixels:
            coarse = max(round(mask.width / mask.height * self.pixels), 1), self.pixels
            mask = mask.resize(coarse, Image.Resampling.BOX).point([0] * 110 + [255] * 146)
        return mask.resize((max(round(width), 1), height), Image.Resampling.BOX)

    def _emblem(self, symbol, rng, ground):
        plain = apart(ground, rng.uniform(60, 255))
        red = mixed((255, 0, 0), any_colour(rng), rng.uniform(0, 0.3))
        if symbol == "F":
            cloth = rng.choice([red, red, red, plain, any_colour(rng)])
            if abs(lightness(cloth) - lightness(ground)) < 20:
                cloth = mixed(cloth, plain, 0.5)
            sprite = glyphs.flag(rng, cloth, rng.choice([plain, plain, cloth, BLACK, WHITE]))
        elif symbol == ".":
            sprite = glyphs.icon(rng, apart(ground, 30), mixed(ground, any_colour(rng), 0.5))
        else:
            sprite = glyphs.mine(rng, plain)
        height = rng.uniform(max(0.38, 8 / self.size), 0.8) * self.size
        width = min(sprite.width / sprite.height * height, 0.8 * self.size)
        return sprite.resize((max(round(width), 1), round(height)), Image.Resampling.BOX)

    def face_of(self, symbol):
        if symbol in "12345678" and self.tint:
            tint = any_colour(random.Random(self.seed + int(symbol)), (0.3, 0.7))
            tinted = mixed(self.open.colour, tint, self.tint)
            return self.open._replace(colour=tinted)
        burst = self.open._replace(colour=(230, 30, 30))
        faces = {".": self.hidden, "?": self.hidden, "F": self.flagged, "X": burst}
        return faces.get(symbol, self.open)

    def _tile(self, symbol, odd, dimmed):
        rng, face = random.Random(f"{self.seed}{symbol}"), self.face_of(symbol)
        image = face.drawn(self.size, odd)
        if symbol in "F*X" or (symbol == "." and self.has_emblem):
            sprite = self._emblem(symbol, rng, face.colour)
            image.paste(sprite, self._place(sprite, rng), sprite)
        elif symbol != "." and (symbol != "0" or self.prints_zeros):
            mask = self._digit(symbol, rng)
            x, y = self._place(mask, rng)
            ink = self._ink(7 if symbol == "?" else int(symbol), face.colour)
            if dimmed:
                contrast = abs(lightness(ink) - lightness(face.colour))
                ink = apart(face.colour, max(self.dimmed * contrast, 22))
            elif self.effect and self.size >= 20:
                around = [(1, 1)] if self.effect == "shadow" else [(1, 0), (0, 1), (-1, 0), (0, -1)]
                for right, down in around:
                    image.paste(apart(ink, 150), (x + right, y + down), mask)
            image.paste(ink, (x, y), mask)
        return image

    def _place(self, sprite, rng):
        return tuple(
            round((self.size - side) / 2 + (offset + rng.gauss(0, 0.012)) * self.size)
            for side, offset in zip(sprite.size, self.offset, strict=True)
        )

    def board(self, rows):
        """The picture of rows in the symbols of a `View`, with nothing around it."""
        rng, size = random.Random(self.seed), self.size
        image = Image.new("RGB", (len(rows[0]) * size, len(rows) * size))
        for y, row in enumerate(rows):
            for x, symbol in enumerate(row):
                odd = (x + y) % 2 if self.face_of(symbol).chequer else 0
                dimmed = self.dimmed < 1 and symbol.isdigit() and rng.random() < 0.5
                image.paste(self.tile(symbol, odd, dimmed), (x * size, y * size))
        if self.style == "merged":
            self._round_off(image, rows, rng)
        if self.outline or self.shadow:
            self._set_off(image, rows, rng)
        return lit(image, clouds(rng, image.size, self.light)) if self.light else image

    def _area(self, rows, symbols):
        cells = np.array([[symbol in symbols for symbol in row] for row in rows])
        size = len(rows[0]) * self.size, len(rows) * self.size
        return Image.fromarray(cells).convert("L").resize(size, Image.Resampling.NEAREST)

    def _round_off(self, image, rows, rng):
        """Hidden cells form one sheet, which is drawn a little inside them."""
        area = self._area(rows, ".?F" if self.flagged is self.hidden else ".?")
        padded = area.crop((-8, -8, area.width + 8, area.height + 8))
        blurred = padded.filter(ImageFilter.BoxBlur(self.size * rng.uniform(0.05, 0.15)))
        least = rng.randint(130, 220)
        sheet = blurred.crop((8, 8, area.width + 8, area.height + 8))
        sheet = sheet.point([0] * least + [255] * (256 - least))
        image.paste(self.open.colour, mask=ImageChops.subtract(area, sheet))

    def _set_off(self, image, rows, rng):
        """Unopened cells have a line around them, or cast a shadow on the open ones."""
        area = self._area(rows, ".?F")
        reach = ImageFilter.BoxBlur(max(round((self.outline or self.shadow) * self.size), 1))
        if self.outline:
            spread = area.filter(reach).point([0] + [255] * 255)
            colour = mixed(self.hidden.colour, BLACK, rng.uniform(0.15, 0.35))
        else:
            spread, colour = area.filter(reach), BLACK
        image.paste(colour, mask=ImageChops.subtract(spread, area))


def plain(size=24):
    """Grey, bevelled and clear, with nothing left to the installed fonts."""
    skin = Skin(6, style="bevelled", size=size, fonts=[None])
    grey = 192, 192, 192
    skin.hidden = skin.flagged = Face(grey, bevel=0.12, relief=(63, 64))
    skin.open, skin.page = Face(grey, line=0.05, line_colour=lighter(grey, -64)), (230, 230, 230)
    skin.font, skin.bolder, skin.height, skin.pixels, skin.inks = None, 1, 0.62, 0, _USUAL_INKS
    return skin
