"""Moving mines wherever play sticks, as Simon Tatham's Mines does.

    0 1 * . .        0 0 . . *      Nothing tells the first two hidden cells apart, so both are
    0 1 . . .   to   0 0 . . .      made safe, and their mine goes to a cell that is still unknown.

Every draw here decides which board a seed gives.
"""

from collections.abc import Sequence

from minecore._core import Draw, bits

from .rehearsal import Rehearsal
from .tactics import Tactic

_PASSES = 30
_ROUNDS_A_SWAP = 3


def repair(game: Rehearsal, tactics: Sequence[Tactic], draw: Draw) -> bool:
    """Change the game's mines until `tactics` finish it. False if that stalls."""
    for _ in range(_PASSES):
        # Swaps change numbers that were already used, so a whole game must need none.
        game.restart()
        if game.play(tactics):
            return True
        while not game.play(tactics):
            if not _unstick(game, draw):
                return False
    return False


def _unstick(game: Rehearsal, draw: Draw) -> bool:
    """Make one number's unknown cells all safe or all mines, by swaps with other cells."""
    grid, mines, unknown = game.grid, game.mines, game.unknown
    game.spend(_ROUNDS_A_SWAP)
    numbers = grid.full & ~(mines | unknown)
    movable = grid.full & ~grid.spread(game.start)
    witnesses = numbers & grid.spread(unknown & movable)
    if witnesses:
        cells = grid.spread(_pick(witnesses, draw)) & unknown
        to_clear, to_fill = cells & mines, cells & ~mines
        # Whichever takes fewer swaps; the draw breaks a tie.
        clearing = to_clear.bit_count() + draw() < to_fill.bit_count() + 0.5
        changing = to_clear if clearing else to_fill
    else:
        # Known mines wall the rest in, so make a door.
        walls = mines & ~unknown & grid.spread(unknown) & movable
        if not walls:
            return False
        cells = changing = _pick((walls & grid.spread(numbers)) or walls, draw)
        clearing = True
    partners = movable & ~cells & (~mines if clearing else mines)
    if partners.bit_count() < changing.bit_count() or (changing & ~movable):
        return False
    game.mines ^= changing
    for _ in range(changing.bit_count()):
        partner = _pick((partners & unknown) or partners, draw)
        partners ^= partner
        game.mines ^= partner
    return True


def _pick(mask: int, draw: Draw) -> int:
    """One of the set bits, uniformly. Halving finds it without listing them all."""
    offset = 0
    rank = int(draw() * mask.bit_count())
    while mask.bit_length() > 32:
        half = mask.bit_length() // 2
        lower_half = mask & ((1 << half) - 1)
        if rank < lower_half.bit_count():
            mask = lower_half
        else:
            rank -= lower_half.bit_count()
            mask >>= half
            offset += half
    return 1 << (offset + bits(mask)[rank])
