"""Positions from play, written in random mixes of symbols, separators, rulers and frames."""

import json
from string import ascii_lowercase, ascii_uppercase

import minecore as mc

# Hidden, open 0 and flag.
SYMBOLS = [
    *(".0F", "-0F", "#0*", "x0!", "?0m", "_0F", "H0F", "*0F", " 0F", "■0⚑", "•0F"),
    *("#.*", "#.F", "x.*", "?.F", "-.F", "*.F", "#_F", "#-F", "./F", "?EF", "🟨⬛🚩"),
    *("o.x", "O0X", "=0F", "_ X"),
    *("# F", ". F", "? *", "x F", "- F", "* F", " .F"),
]
NUMBERS = [("-1", "0", "9"), ("10", "0", "11"), ("11", "0", "9")]


def position(rng):
    """A game in play, with its flags on mines."""
    while True:
        height, width = rng.randint(3, 12), rng.randint(3, 12)
        mines = max(1, round(height * width * rng.uniform(0.1, 0.25)))
        board = mc.new_board(mc.Rules(height, width, mines), rng.randrange(10**9))
        cells = list(board.view())
        for cell in rng.sample(cells, rng.randint(1, 8)):
            is_flagged = cell in board.mines and board.opened
            board = (mc.flag if is_flagged else mc.reveal)(board, cell)[0]
        view = board.view()
        if view.status is mc.Status.PLAYING and len(board.opened) > 1:
            return view


def written(rng, view):
    hidden, zero, flag = symbols = rng.choice([*SYMBOLS, *NUMBERS])
    table = {".": hidden, "0": zero, "F": flag}
    grid = [[table.get(cell, cell) for cell in row] for row in str(view).split()]
    if rng.random() < 0.1:
        return json.dumps([list(map(int, row)) for row in grid] if symbols in NUMBERS else grid)
    between = rng.choice([" ", " ", "  ", ",", ", ", ";", "\t", "|", " | ", *[""] * 3])
    between = between or " " * (symbols in NUMBERS)
    lines = _ruled(rng, grid, between) if rng.random() < 0.4 else _framed(rng, grid, between)
    title = rng.choice(
        [
            *[[]] * 6,
            ["Stuck on this one"],
            ["# from a forum", ""],
            [f"Mines: {view.rules.mines}"],
            [f"{view.height}x{view.width}, {view.rules.mines} mines"],
            [f"{view.height} {view.width} {view.rules.mines}"],
        ]
    )
    if rng.random() < 0.1:
        lines = ["```", *lines, "```"]
    end = rng.choice(["\n", "\n", "\r\n"])
    return end.join([*title, *lines]) + rng.choice(["", end])


def _framed(rng, grid, between):
    lines = [between.join(row) for row in grid]
    if between not in ("", " ", "  ", "|", " | ") or rng.random() < 0.6:
        return lines
    bar, rule, corner = rng.choice(["|-+", "|=+", "│─┼", "|  "])
    lines = [f"{bar}{line}{bar}" for line in lines]
    edge = [corner + rule * (len(lines[0]) - 2) + corner] if rule.strip() else []
    return [*edge, *lines, *edge]


def _ruled(rng, grid, between):
    def names(count):
        first = rng.choice([0, 1])
        numbers = [str(n) for n in range(first, first + count)]
        return rng.choice([numbers, numbers, ascii_lowercase[:count], ascii_uppercase[:count]])

    columns, labels = names(len(grid[0])), names(len(grid))
    size = max(len(cell) for row in [*grid, columns] for cell in row) if between == " " else 1
    columns = [name[-1] if size == 1 and not between.strip() else name for name in columns]
    mark = between if between.strip() or between == "\t" else rng.choice([" ", "|", " | ", ": "])
    margin = max(map(len, labels))
    has_ruler, has_labels = rng.choice([(True, True)] * 4 + [(True, False), (False, True)])

    def line(label, cells, mark):
        start = f"{label:>{margin}}{mark}" if has_labels else ""
        return start + between.join(cell.rjust(size) for cell in cells)

    ruler = line("", columns, mark if mark == between else " " * len(mark))
    rows = [line(label, row, mark) for label, row in zip(labels, grid, strict=True)]
    rule = ["-" * len(ruler)] if has_labels and rng.random() < 0.3 else []
    return [ruler, *rule, *rows] if has_ruler else rows
