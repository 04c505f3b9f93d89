"""Spreading an opening, a whole run of zeros at a time."""

from .masks import Rows


def flood(
    pending: list[tuple[int, int]], opened: list[int], blocked: Rows, stops: Rows, width: int
) -> dict[int, int]:
    """Open the `(row, mask)`s in `pending` and all that they lead to, changing `opened`.

    Blocked cells stay shut, and stops open without spreading. Returns the new cells by row.
    """
    full = (1 << width) - 1
    last = len(opened) - 1
    found: dict[int, int] = {}
    while pending:
        row, wanted = pending.pop()
        shut = full ^ (opened[row] | blocked[row])
        wanted &= shut
        if not wanted:
            continue
        zeros = shut ^ shut & stops[row]
        seeds = wanted & zeros
        if seeds:
            reach = seeds | seeds << 1 | seeds >> 1
            # Often the seeds are whole runs already. These are the zeros that they run on into.
            loose = reach & zeros ^ seeds
            while loose:
                # A run starts above the nearest wall below its seed; a carry finds its end.
                start = 1 << (~zeros & (loose ^ loose - 1)).bit_length()
                run_and_wall = zeros + start ^ zeros
                reach |= run_and_wall | start >> 1
                loose ^= loose & run_and_wall
            wanted |= reach & shut
            if row:
                pending.append((row - 1, reach))
            if row < last:
                pending.append((row + 1, reach))
        opened[row] |= wanted
        found[row] = found.get(row, 0) | wanted
    return found
