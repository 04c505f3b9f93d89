"""Reading the few tiles that a mouse pointer lies on.

A pointer is black, white and grey, whatever its shape. So a tile under it is one of the board's
other tiles, with some pixels turned grey and none turned to another colour. Each wrong candidate
differs where the pointer is and elsewhere too, so the one that differs least is taken. If the
pointer hides too much, several are as good, and the rules must choose.
"""

import numpy as np
from PIL import Image

from ._arrays import Array, length, ring
from ._choice import Choice
from ._grid import Grid

_SIZE = 16
_INSIDE = ring(_SIZE, 0.06, 1)
_MOST_COVERED = 6
_MODELS = 12
# Contrasts that scaling and JPEG do not reach.
_OTHER_SHADE, _OTHER_COLOUR = 30, 22
# Shares of a tile.
_STRAY, _LEAD = 0.015, 0.025


def seen_past_pointer(picture: Image.Image, grid: Grid, choices: list[Choice]) -> list[Choice]:
    """`choices`, with those that a pointer explains made again."""
    suspects = [choice for choice in choices if _is_suspect(choice)]
    if not 0 < len(suspects) <= _MOST_COVERED:
        return choices
    others = [choice for choice in choices if not _is_suspect(choice)]
    models: dict[str, Array] = {}
    for choice in others:
        if len(choice.cells) and choice.is_sure and choice.best not in models:
            cells = choice.cells[:: len(choice.cells) // _MODELS + 1]
            models[choice.best] = _pixels(picture, grid, cells)
    for choice in suspects:
        for cell in choice.cells[:, None]:
            tile = _pixels(picture, grid, cell)[0]
            others.append(_made_again(choice._replace(cells=cell), tile, models))
    return others


def _is_suspect(choice: Choice) -> bool:
    # A pointer on a hidden tile is much like a flag.
    return 0 < len(choice.cells) <= 2 and (not choice.is_sure or choice.best == "F")


def _pixels(picture: Image.Image, grid: Grid, cells: Array) -> Array:
    parts = (grid.part(*divmod(int(cell), grid.across.cells)) for cell in cells)
    return np.stack([part.pixels(picture, _SIZE)[_INSIDE] for part in parts])


def _made_again(choice: Choice, tile: Array, models: dict[str, Array]) -> Choice:
    covered = {symbol: _least_covered(tile, tiles) for symbol, tiles in models.items()}
    least = min(covered.values(), default=1)
    if least == 1 or not (choice.strange or choice.best in [*models, "F"]):
        return choice
    near = {s: covered[s] - least for s in sorted(covered, key=covered.__getitem__)}
    near = {symbol: more for symbol, more in near.items() if more < _LEAD + 0.1 * least}
    if choice.is_sure and not _is_outlined(tile, models[next(iter(near))]):
        return choice
    # What the board shows nowhere else cannot be ruled out by comparing.
    unseen = [] if choice.strange or choice.is_sure else list(choice.symbols)
    if any(map(str.isdigit, near)) and not (least < _STRAY and "0" in near):
        unseen += "12345678"
    return Choice(choice.cells, near | {each: _LEAD for each in unseen if each not in models})


def _least_covered(tile: Array, models: Array) -> float:
    """The share of the likest model that a pointer must cover, or 1 if none would do."""
    hue, model_hue = tile[:, 1:], models[..., 1:]
    kept = ((hue * model_hue).sum(axis=-1) / (length(model_hue) ** 2 + 1)).clip(0, 1)
    recoloured = (length(hue - kept[..., None] * model_hue) > _OTHER_COLOUR).mean(axis=1)
    covered = (length(tile - models) / _OTHER_SHADE - 0.5).clip(0, 1).mean(axis=1)
    return float(np.where(recoloured > _STRAY, 1, covered).min())


def _is_outlined(tile: Array, models: Array) -> bool:
    """Whether it has both lighter and darker pixels, as a pointer has and a black flag has not."""
    change = tile[:, 0] - np.median(models[..., 0], axis=0)
    return bool(min((change > _OTHER_SHADE).mean(), (change < -_OTHER_SHADE).mean()) > _STRAY)
