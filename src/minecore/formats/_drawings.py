"""Pictures as files: PNG and SVG of a position, and GIF of a whole game."""

import io
from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import TypeGuard

from PIL import Image

from minecore import pictures
from minecore._core import InvalidValueError, Replay, Tile, View
from minecore.pictures import Role
from minecore.solver import Analysis

from ._document import Document, latest_view

_CELL_SIZE = 32
# A film of a large board has smaller cells, to keep to this many pixels a side.
_FILM_SIDE, _SMALLEST_FILM_CELL = 1024, 8
# Pillow holds every frame until the end, so a long game shows several moves in each.
_MOST_FRAMES, _MOST_FILM_PIXELS = 400, 120_000_000
# How long a frame stays, in milliseconds.
_SHORTEST, _LONGEST, _UNTIMED, _LAST = 40, 1000, 300, 3000


def is_analysis(item: object) -> TypeGuard[Analysis]:
    return isinstance(item, Analysis)


def draw(item: Document | Analysis, format: str, theme: str, cell_size: int | None) -> bytes:
    if format == "gif" and isinstance(item, Document) and item.replay:
        return _film(item.replay, theme, cell_size)
    shown = item if isinstance(item, Analysis) else _view_of(item)
    size = _CELL_SIZE if cell_size is None else cell_size
    if format == "svg":
        return pictures.svg(shown, theme=theme, cell_size=size).encode()
    file = io.BytesIO()
    pictures.image(shown, theme=theme, cell_size=size).save(file, format)
    return file.getvalue()


def _view_of(document: Document) -> View:
    """What the player saw last. A mere layout shows its answer, having nothing else to show."""
    if document.replay or document.position:
        return latest_view(document)
    return document.boards[0].solution()


def _film(replay: Replay, theme: str, cell_size: int | None) -> bytes:
    rules, moves = replay.board.rules, len(replay.moves)
    if cell_size is None:
        fitting = _FILM_SIDE // max(rules.height, rules.width)
        cell_size = min(max(fitting, _SMALLEST_FILM_CELL), _CELL_SIZE)
    # This refuses a bad option or a picture past the limit, before anything else is allocated.
    first = pictures.image(replay.board.view(), theme=theme, cell_size=cell_size)
    if max(first.size) > 0xFFFF:
        raise InvalidValueError("a GIF has at most 65,535 pixels a side: draw smaller cells")
    frames = min(_MOST_FRAMES, _MOST_FILM_PIXELS // (first.width * first.height))
    steps = [*range(0, moves, ceil(moves / (frames - 1)) or 1), moves]
    del first
    images = _frames(replay, set(steps), theme, cell_size)
    file = io.BytesIO()
    next(images).save(
        file,
        "gif",
        save_all=True,
        append_images=images,
        duration=_durations(replay, steps),
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def _frames(replay: Replay, steps: set[int], theme: str, size: int) -> Iterator[Image.Image]:
    """The board after each of `steps`. Only the cells that have changed are painted again."""
    tiles = _tiles(theme, size)
    rules = replay.board.rules
    canvas = tiles[".", False].resize(
        (rules.width * size, rules.height * size), Image.Resampling.NEAREST
    )
    painted = [" " * rules.width] * rules.height
    for step, board in enumerate(replay.boards()):
        if step not in steps:
            continue
        rows = str(board.view()).split()
        for row, (old, new) in enumerate(zip(painted, rows, strict=True)):
            for column, symbol in enumerate(new) if old != new else ():
                if symbol != old[column]:
                    canvas.paste(tiles[symbol, False], (column * size, row * size))
        painted, frame = rows, canvas.copy()
        if step:
            row, column = replay.moves[step - 1].move.cell
            frame.paste(tiles[rows[row][column], True], (column * size, row * size))
        yield frame


def _tiles(theme: str, size: int) -> dict[tuple[str, bool], Image.Image]:
    """Each symbol's cell, plain and as the move just made, all on one palette of 256 colours."""
    shown: list[int | Tile] = [*range(9), *Tile]
    looks = [(each, moved) for each in shown for moved in (False, True)]
    strip = Image.new("RGB", (size, size * len(looks)))
    for at, (each, moved) in enumerate(looks):
        role = Role.MOVE if moved else Role(0)
        strip.paste(
            pictures.cell_image(each, theme=theme, cell_size=size, role=role), (0, at * size)
        )
    strip = strip.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    return {
        (str(each), moved): strip.crop((0, at * size, size, (at + 1) * size))
        for at, (each, moved) in enumerate(looks)
    }


def _durations(replay: Replay, steps: list[int]) -> list[int]:
    """The game's own pace, without its long pauses."""
    times = [replay.moves[step - 1].time for step in steps[1:]]
    if not any(times):
        return [*[_UNTIMED] * len(times), _LAST]
    waits = (10 * round(100 * (later - time)) for time, later in pairwise(times))
    return [_UNTIMED, *(min(max(wait, _SHORTEST), _LONGEST) for wait in waits), _LAST]
