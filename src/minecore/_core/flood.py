"""Spreading an opening, a whole run of zeros at a time.

Opening any 0 of a run opens all the run and one cell past each end, and then that same stretch of
the rows above and below. In a row that would show `1 0 0 0 2 1`, a click on any 0 reaches the
first five cells.
"""

from .masks import Rows, full_row


def flood(
    pending: list[tuple[int, int]], opened: list[int], blocked: Rows, stops: Rows, width: int
) -> dict[int, int]:
    """Open the `(row, mask)`s in `pending` and all that they lead to, changing `opened`.

    Blocked cells stay shut, and stops open without spreading. Returns the new cells by row.
    """
    full = full_row(width)
    last = len(opened) - 1
    found: dict[int, int] = {}
    while pending:
        row, wanted = pending.pop()
        shut = full ^ (opened[row] | blocked[row])
        wanted &= shut
        if not wanted:
            continue
        zeros = shut & ~stops[row]
        if seeds := wanted & zeros:
            reach = _reach(seeds, zeros)
            wanted |= reach & shut
            if row:
                pending.append((row - 1, reach))
            if row < last:
                pending.append((row + 1, reach))
        opened[row] |= wanted
        found[row] = found.get(row, 0) | wanted
    return found


def _reach(seeds: int, zeros: int) -> int:
    """The runs of `zeros` that hold any of `seeds`, each with one more cell at both ends."""
    reach = seeds | (seeds << 1) | (seeds >> 1)
    # Often the seeds are whole runs already. These are the zeros that they run on into.
    loose = (reach & zeros) ^ seeds
    while loose:
        up_to_first = loose ^ (loose - 1)
        walls_before = up_to_first & ~zeros
        run_start = 1 << walls_before.bit_length()
        # Adding a run's first bit carries through the run and into the wall after it.
        run_and_wall = (zeros + run_start) ^ zeros
        reach |= run_and_wall | (run_start >> 1)
        loose &= ~run_and_wall
    return reach
