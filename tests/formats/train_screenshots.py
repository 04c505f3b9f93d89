"""Train the screenshot reader's network on boards that are drawn here. See docs/screenshots.md.

    pip install torch
    PYTHONPATH=tests python tests/formats/train_screenshots.py FOLDER_OF_FONTS

It takes about 25 minutes of one core, and 6 GB. Give it text fonts only: no symbols or dingbats.
An example is a window of 10 x 10 cells, laid roughly on a board or on the things around it.
"""

import random
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image, ImageDraw
from scipy import ndimage
from torch import nn
from torch.nn import functional

from minecore.formats._screenshots import _network
from minecore.formats._screenshots._grid import Axis, Grid
from minecore.formats._screenshots._network import Kind
from support import glyphs, scenes, skins

EXAMPLES, STEPS, BATCH = 24_000, 10_000, 16
WINDOW, MARGIN = 10, 6
# The label of a cell about which any answer will do.
ANY = -100
KINDS = {".": Kind.HIDDEN, "?": Kind.HIDDEN, "0": Kind.ZERO, "F": Kind.FLAG}
KINDS |= dict.fromkeys("*X", Kind.MINE) | dict.fromkeys("12345678", Kind.NUMBER)
EMPTY_DESKTOP = scenes.desktop([])


class Example(NamedTuple):
    tiles: np.ndarray
    kinds: np.ndarray
    digits: np.ndarray
    ends: np.ndarray


def position(rng):
    """Symbols that lie as a game's do, but with the rare digits made common."""
    dice = np.random.default_rng(rng.getrandbits(32))
    most, around = rng.choice([9, 9, 14]), np.ones((3, 3), int)
    shape = rng.randint(6, most), rng.randint(6, most)
    mines = dice.random(shape) < rng.uniform(0.08, 0.28)
    counts = ndimage.convolve(mines.astype(int), around, mode="constant")
    field = ndimage.gaussian_filter(dice.random(shape), rng.choice([0.7, 2, 3]))
    played = field <= np.quantile(field, rng.choice([rng.random(), rng.uniform(0.5, 1)]))
    zeros = ndimage.binary_propagation(played & (counts == 0), around, counts == 0)
    opened = ndimage.binary_dilation(zeros, around) | (played & ~mines)
    changed = (counts > 0) & (dice.random(shape) < rng.choice([0, 0.5, 0.9]))
    counts[changed] = dice.integers(2, 9, changed.sum())
    symbols = np.where(opened, counts.astype(str), ".")
    flagged = dice.random(shape) < rng.choice([0, 0.5, 1, 1])
    symbols[mines & ndimage.binary_dilation(opened, around) & flagged] = "F"
    if rng.random() < 0.08:
        symbols[~opened & (dice.random(shape) < 0.1)] = "?"
    if rng.random() < 0.1 and mines.any():
        symbols[mines & (symbols == ".")] = "*"
        symbols[tuple(rng.choice(np.argwhere(mines)))] = rng.choice("X*")
    return symbols


def cover(shot, shape, rng, skin):
    """Put pointers, buttons, windows and a player's marks on the board.

    Gives a mask of what is hidden: red under the small things, and green under a window.
    """
    mask = Image.new("RGB", shot.image.size)

    def somewhere():
        return shot.pixel(rng.uniform(-0.5, shape[0]), rng.uniform(-0.5, shape[1]))

    sprites = [
        scenes.pointer(
            white=rng.random() < 0.7,
            hand=rng.random() < 0.25,
            scale=skin.size / rng.uniform(16, 56),
        )
        for _ in range(rng.choice([0, 1, 2, 4]))
    ]
    if rng.random() < 0.25:
        high = rng.uniform(0.9, 1.9) if rng.random() < 0.75 else rng.uniform(2.5, 6)
        sprites.append(scenes.button(rng, skin, high * rng.choice([1, 2, 2, 3]), high))
    for sprite in sprites:
        place = somewhere()
        shot.image.paste(sprite, place, sprite)
        mask.paste("red" if sprite.height < 2.2 * skin.size else "lime", place, sprite)
    pen = ImageDraw.Draw(shot.image, "RGBA")
    for _ in range(rng.choice([0, 0, 0, 1, 3])):
        row, column, kind = rng.randrange(shape[0]), rng.randrange(shape[1]), rng.random()
        left, top, right, bottom = shot.box(row, column, row + 1, column + 1)
        colour, line = skins.any_colour(rng, (0.3, 1)), max(round(skin.size * rng.random() / 9), 1)
        if kind < 0.5:
            pen.rectangle((left, top, right - 1, bottom - 1), (*colour, rng.randint(30, 100)))
        elif kind < 0.75:
            pen.rectangle((left, top, right - 1, bottom - 1), None, colour, line)
        else:
            wide, high = (skin.size * rng.uniform(0, 1.5) for _ in range(2))
            pen.ellipse((left - wide, top - high, right + wide, bottom + high), None, colour, line)
    return mask


def cut(shot, shape, rng, skin):
    """Cut each side, or hide it under a bar, or neither. Gives the rows and columns still in sight.

    They are the limits at the top, bottom, left and right: of the picture, and of the board's view.
    """
    whole = [-MARGIN, shape[0] + MARGIN, -MARGIN, shape[1] + MARGIN]
    picture, view = whole[:], whole[:]
    chance = rng.choice([0, 0, 0.3, 0.5, 0.9])
    for side in range(4):
        edge, inward = (shape[side // 2], -1) if side % 2 else (0, 1)
        between = rng.randrange(3) - rng.choice([rng.gauss(0, 0.06), rng.uniform(0.05, 0.3)])
        through = rng.uniform(0, 2)
        if rng.random() < chance:
            depth = rng.choice([between, through, through, -rng.random(), -rng.random() / 2])
            picture[side] = view[side] = edge + inward * depth
        elif rng.random() < 0.12:
            # A bar that meets the boundary between two lines cannot be told from an end.
            view[side] = edge + inward * (rng.randrange(2) + rng.uniform(0.17, 0.85))
            top, bottom, left, right = [*whole[: side ^ 1], view[side], *whole[(side ^ 1) + 1 :]]
            box = shot.box(top, left, bottom, right)
            ground = rng.choice([skin.page, skin.page, skins.any_colour(rng)])
            bar = Image.new("RGB", (box[2] - box[0], box[3] - box[1]), ground)
            shot.image.paste(scenes.cluttered(bar, rng, skin, ground), box)
    return picture, view


def first_cell(shape, picture, rng):
    """The window's, counted from the board's. It mostly has the board in its middle."""
    reach = rng.choice([2, 2, 3, MARGIN])
    first = []
    for low, high, cells in zip(picture[::2], picture[1::2], shape, strict=True):
        limits = max(round(low) - 1, -reach), min(round(high) + 1, cells + reach) - WINDOW
        first.append(np.clip(rng.randint(*sorted(limits)), -MARGIN, cells + MARGIN - WINDOW))
    return first


def example(seed, fonts):
    rng, skin = random.Random(seed), skins.Skin(seed, fonts=fonts)
    symbols = position(rng)
    shot = scenes.window(symbols, skin, MARGIN)
    mask = cover(shot, symbols.shape, rng, skin)
    picture, view = cut(shot, symbols.shape, rng, skin)
    kinds, digits, ends = labels(symbols, mask, view)
    first = first_cell(symbols.shape, picture, rng)
    # Only what the window may see, since wear takes time.
    near = [first[0] - 1, first[0] + WINDOW + 1, first[1] - 1, first[1] + WINDOW + 1]
    top, left = np.maximum(picture[::2], near[::2])
    bottom, right = np.minimum(picture[1::2], near[1::2])
    shifts, zoom = [np.clip(rng.gauss(0, 0.055), -0.15, 0.15) for _ in range(2)], 1
    if astray := rng.random() < 0.12:
        half = rng.uniform(0.33, 0.67)
        shifts, zoom = rng.choice(
            [((half, 0), 1), ((0, half), 1), ((half, half), 1), ((0, 0), rng.choice([1.5, 2]))]
            + [((3, 3), each) for each in (1 / 2, 1 / 2, 1 / 3, rng.uniform(0.3, 0.8))]
        )
    shot = shot.cut(top, left, bottom, right)
    if rng.random() < 0.03:
        x, y, astray = rng.randrange(1500), rng.randrange(700), True
        shot.image.paste(EMPTY_DESKTOP, (-x, -y))
    image = scenes.worn(shot.image, rng, skin.size)
    scales = image.height / shot.image.height, image.width / shot.image.width
    axes = [
        Axis((corner + (cell + shift) * skin.size) * scale, skin.size * scale * zoom, WINDOW)
        for corner, cell, shift, scale in zip(
            (shot.top, shot.left), first, shifts, scales, strict=True
        )
    ]
    window = tuple(slice(cell + MARGIN, cell + MARGIN + WINDOW) for cell in first)
    kinds, digits, ends = kinds[window], digits[window], ends[window]
    ends[0, :, 0] = ends[-1, :, 1] = ends[:, 0, 2] = ends[:, -1, 3] = ANY
    if astray:
        kinds[:], digits[:], ends[:] = Kind.OUTSIDE, ANY, ANY
    return Example(Grid(*axes).tiles(image), kinds, digits, ends)


def labels(symbols, mask, view):
    """The kinds, digits and ends of the board's cells and of those in its margin."""
    height, width = symbols.shape
    kinds = np.pad(np.vectorize(KINDS.get)(symbols), MARGIN).astype(int)
    digits = np.pad(np.vectorize("12345678".find)(symbols), MARGIN)
    quarters = mask.resize((4 * kinds.shape[1], 4 * kinds.shape[0]), Image.Resampling.BOX)
    middles = np.asarray(quarters).reshape(len(kinds), 4, -1, 4, 3)[:, 1:3, :, 1:3]
    hidden = middles.mean(axis=(1, 3)) / 255
    kinds[(hidden[..., 0] > 0.55) & (kinds != Kind.OUTSIDE)] = Kind.COVERED
    kinds[hidden[..., 1] > 0.55] = Kind.OUTSIDE
    rows, columns = np.indices(kinds.shape) - MARGIN
    limits = rows + 1 - view[0], view[1] - rows, columns + 1 - view[2], view[3] - columns
    in_sight = np.min(limits, axis=0)
    kinds[in_sight < 0.6] = Kind.OUTSIDE
    kinds[abs(in_sight - 0.55) < 0.07] = ANY
    digits[kinds != Kind.NUMBER] = ANY
    last = rows == 0, rows == height - 1, columns == 0, columns == width - 1
    ends = np.stack([at & (limit > 1.08) for at, limit in zip(last, limits, strict=True)], -1)
    clear = (kinds > Kind.OUTSIDE) & ~ndimage.binary_dilation(hidden[..., 1] > 0.55)
    return kinds, digits, np.where(clear[..., None], ends, ANY)


class Network(nn.Module):
    """The layers of `_network.guess`, with batch normalisation, which is folded in when saved."""

    def __init__(self):
        super().__init__()
        # Channels in and out, and the window's side.
        normalised = {
            "edges": (4, 32, 6), "strokes": (32, 80, 3), "shapes": (80, 128, 3),
            "cell": (128 + 7, 48, 1),
            "near1": (48, 48, 3), "near2": (48, 48, 3), "far1": (48, 48, 3), "far2": (48, 48, 3),
        }  # fmt: skip
        plain = {
            "look": (48, 9, 1), "first": (48, len(Kind), 1), "unlike": (4 * 12, 48, 1),
            "kinds": (48, len(Kind), 1), "digits": (128, 8, 1),
            "ends": (48, 4, 1),
        }  # fmt: skip
        sizes = normalised | plain
        self.layers = nn.ModuleDict({name: nn.Conv2d(*size) for name, size in sizes.items()})
        self.norms = nn.ModuleDict({name: nn.BatchNorm2d(sizes[name][1]) for name in normalised})

    def layer(self, name, values, stride=1, padding=0):
        layer = self.layers[name]
        if name in ("strokes", "shapes"):
            # On so few pixels, a product of matrices is twice as fast as torch's convolution.
            places = torch.arange(values.shape[1] ** 2).view(values.shape[1:3])
            windows = places.unfold(0, 3, stride).unfold(1, 3, stride)
            values = values.flatten(1, 2).index_select(1, windows.flatten())
            values = values.view(len(values), *windows.shape[:2], -1)
            weight = layer.weight.permute(0, 2, 3, 1).flatten(1)
            values = functional.linear(values, weight, layer.bias).permute(0, 3, 1, 2)
        else:
            values = values.permute(0, 3, 1, 2)
            values = functional.conv2d(values, layer.weight, layer.bias, stride, padding)
        return (self.norms[name](values) if name in self.norms else values).permute(0, 2, 3, 1)

    def look_around(self, name, cells):
        for step in "12":
            cells = (cells + self.layer(name + step, cells, padding=1)).relu()
        return cells

    def forward(self, tiles):
        # A few sizes of batch, since torch compiles its code anew for each.
        inside = _network.in_picture(tiles)
        some = np.argsort(~inside, axis=None)[: -(-inside.sum() // 100) * 100]
        values = torch.from_numpy(_network.evened(tiles.reshape(-1, *tiles.shape[3:])[some]))
        for name, stride in ("edges", 3), ("strokes", 2), ("shapes", 1):
            values = self.layer(name, values, stride).relu()
        shapes = values.new_zeros(inside.size, values.shape[-1])
        shapes[some] = values.flatten(1)
        shapes = shapes.view(*inside.shape, -1) * torch.from_numpy(inside[..., None])
        tints = torch.from_numpy(_network.colours(tiles))
        cells = self.layer("cell", torch.cat([shapes, tints], -1))
        looks = torch.cat([self.layer("look", cells).clip(-4, 4) / 4, tints[..., :3]], -1)
        cells = self.look_around("near", cells.relu())
        first = self.layer("first", cells)
        shares, looks = (
            first.detach().float().softmax(-1)[..., : Kind.FLAG, None],
            looks[..., None, :],
        )
        usual = (shares * looks).sum((1, 2), True) / (shares.sum((1, 2), True) + 0.1)
        unlike = (20 * (looks - usual).abs()).log1p().flatten(3)
        cells = self.look_around("far", (cells + self.layer("unlike", unlike)).relu())
        return first, *map(self.layer, ["kinds", "digits", "ends"], [cells, shapes, cells])

    def save(self, path):
        arrays = {}
        for name, layer in self.eval().layers.items():
            if name in self.norms:
                layer = nn.utils.fuse_conv_bn_eval(layer, self.norms[name])
            arrays[name], arrays[name + "_bias"] = layer.weight.permute(2, 3, 1, 0), layer.bias
        np.savez_compressed(path, **{name: a.detach().half().numpy() for name, a in arrays.items()})


def losses(network, batch):
    with torch.autocast("cpu", torch.bfloat16):
        first, kinds, digits, ends = network(batch.tiles)

    def surprise(scores, truth):
        truth = torch.from_numpy(truth).flatten()
        return functional.cross_entropy(scores.float().flatten(0, 2), truth, ignore_index=ANY)

    truth = torch.from_numpy(batch.ends)
    known = truth != ANY
    return [
        0.3 * surprise(first, batch.kinds),
        1.5 * surprise(kinds, batch.kinds),
        0.7 * surprise(digits, batch.digits),
        4 * functional.binary_cross_entropy_with_logits(ends[known].float(), truth[known].float()),
    ]


def train(network, examples, steps):
    rng = random.Random(0)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, steps, pct_start=0.08)
    recent = []
    for step in range(1, steps + 1):
        batch = Example(*map(np.stack, zip(*rng.sample(examples, BATCH), strict=True)))
        # Any hue may stand for any other.
        one, other = rng.choices(range(3), k=2)
        batch.tiles[..., [one, other]] = batch.tiles[..., [other, one]]
        parts = losses(network, batch)
        optimiser.zero_grad()
        sum(parts).backward()
        optimiser.step()
        schedule.step()
        recent.append([part.item() for part in parts])
        if step % 250 == 0:
            print(step, np.mean(recent[-250:], axis=0).round(4), flush=True)


def fonts_in(folder):
    """The upright ones that have digits of their own."""
    paths = [str(path) for path in sorted(Path(folder).rglob("*.[ot]tf"))]
    upright = [path for path in paths if "Italic" not in path and "Oblique" not in path]
    return [None] + [p for p in upright if glyphs.printed("1", p) != glyphs.printed("2", p)]


if __name__ == "__main__":
    torch.manual_seed(0)
    fonts = fonts_in(sys.argv[1])
    network = Network().to(memory_format=torch.channels_last)
    # The tests draw their boards from small seeds.
    train(network, [example(10**6 + n, fonts) for n in range(EXAMPLES)], STEPS)
    network.save(Path(_network.__file__).with_name("weights.npz"))
