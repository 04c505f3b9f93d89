"""What the symbols of a typed position mean.

Flags are not trusted, so one rule covers every notation: 0 to 8 is open and all else is unopened,
except that a text with no 0 may use one other symbol for it. The solver tells which one that is.
Our own symbols win whenever they give a possible position.
"""

from typing import TypeAlias

from minecore._core import FormatError, InvalidValueError, View

from .._reading import Reading
from .asides import stated_total
from .grid import STAND_INS, Grid, name_of, read_grid, symbol_for
from .lines import CELL_LETTERS, FLAGS, OUR_SYMBOLS, unknown_symbol
from .solved import leetcode_layout

# From each symbol of the text to one of ours.
_Meanings: TypeAlias = dict[str, str]

# Of a game that is lost, or has no numbers. Others use these for cells that are merely unopened.
_RARELY_OURS = set("*Xx!_")
# The first symbol is the 0 wherever it stands beside one of the others.
_CUSTOMS = {".": "#xX", "B": "E"}
_WORDS = {".": "hidden", "F": "a flag", "0": "an open 0", "?": "a question mark"}


def read(text: str, mines: int | None, hidden: str | None) -> Reading:
    """`hidden` is the symbol for a hidden cell, if the user has named it."""
    grid = read_grid(text)
    notes = grid.notes
    if mines is None:
        mines = grid.mines
    if mines is None and (stated := stated_total(text)):
        place, mines = stated
        notes.append(f"the total of mines, flagged or not, is taken from line {place}: {mines:,}")
    if mines is None and (board := leetcode_layout(grid)) and board.rules.mines:
        mines = board.rules.mines
        notes.append(f"the total of mines is taken to be {mines:,}, the number of M cells")
    if hidden is None and _is_ours(grid, mines):
        meanings = {symbol: symbol.upper() for symbol in grid.symbols}
        notes += _other_ways_to_mean_ours(grid, mines)
    else:
        meanings = _meanings(grid, mines, None if hidden is None else _named(grid, hidden))
        if any(symbol != ours for symbol, ours in meanings.items()):
            notes.append(f"read {_described(meanings)}")
    return Reading(_rows(grid, meanings), mines, notes=tuple(notes))


def _is_ours(grid: Grid, mines: int | None) -> bool:
    symbols = set(grid.symbols)
    if not symbols <= set(OUR_SYMBOLS):
        return False
    if symbols.isdisjoint(_RARELY_OURS):
        # Any other reading would only open more cells, so none is possible unless this one is.
        return True
    # Our _ is an open cell, so it leaves a board with numbers nothing to hide its mines under.
    if "_" in symbols and "." not in symbols and grid.has_numbers:
        return False
    # A game that is lost shows the mine that was hit, or else, if time ran out, every mine.
    if symbols & set("*!") and symbols.isdisjoint("Xx") and _mines_shown(grid) != mines:
        return False
    return mines is not None and _is_possible(grid, {each: each.upper() for each in symbols}, mines)


def _mines_shown(grid: Grid) -> int:
    return sum(row.upper().count(each) for row in grid.rows for each in "*XF")


def _other_ways_to_mean_ours(grid: Grid, mines: int | None) -> list[str]:
    symbols = set(grid.symbols)
    if not symbols.isdisjoint("*Xx!"):
        return ["read as a lost game; if it is in play, name its hidden cells with --hidden SYMBOL"]
    if "_" in symbols and grid.has_numbers:
        return ["read _ as open; if it is a hidden cell, give --hidden _"]
    dots_may_be_open = {".", "?"} <= symbols and not grid.shows("0")
    if dots_may_be_open and _is_possible(grid, _with_zero(grid, ".", "?"), mines):
        return ["read . and ? as hidden; if . is an open 0, give --hidden '?'"]
    return []


def _named(grid: Grid, hidden: str) -> str:
    wanted = symbol_for(hidden.strip())
    for symbol in wanted, wanted.swapcase():
        if symbol in grid.symbols:
            return symbol
    others = " ".join(map(name_of, grid.symbols[:20])) or "none"
    raise InvalidValueError(
        f"no unopened cell is written {hidden[:20]!r}; the symbols besides 0-8 are: {others}"
    )


def _meanings(grid: Grid, mines: int | None, hidden: str | None) -> _Meanings:
    symbols = grid.symbols
    _refuse_slips(grid, hidden)
    no_zero = _with_zero(grid, None, hidden)
    if grid.shows("0"):
        return no_zero
    for zero, partners in _CUSTOMS.items():
        if zero in symbols and zero != hidden and not set(partners).isdisjoint(symbols):
            return _with_zero(grid, zero, hidden)
    plain = [symbol for symbol in symbols if symbol not in FLAGS or symbol == hidden]
    # An array of numbers writes its 0 as 0.
    never_zero = {hidden, "?", *STAND_INS.values()}
    zeros = [symbol for symbol in plain if symbol not in never_zero] if len(plain) > 1 else []
    readings = [_with_zero(grid, zero, hidden) for zero in zeros]
    possible = [each for each in readings if _is_possible(grid, each, mines)]
    if possible and hidden is None and sorted(plain) == sorted([*zeros[:1], "?"]):
        possible.append(no_zero)  # The ? may be a mere mark.
    if len(possible) > 1:
        cure = "name the hidden one with --hidden SYMBOL, or " if hidden is None else ""
        raise FormatError(
            f"the symbols can be read in two ways: {_described(possible[0])}; or "
            f"{_described(possible[1])}. To settle it, {cure}write 0 for an open 0"
        )
    return possible[0] if possible else no_zero


def _refuse_slips(grid: Grid, hidden: str | None) -> None:
    """A board has few symbols, and a strange letter that occurs once is likelier a slip."""
    symbols = grid.symbols
    for symbol in symbols if len(symbols) > 1 else ():
        if symbol.isalpha() and symbol not in CELL_LETTERS and symbol != hidden:
            holders = [at for at, row in enumerate(grid.rows) if symbol in row]
            if len(holders) == 1 and grid.rows[holders[0]].count(symbol) == 1:
                advice = "; write . for a hidden cell and F for a flag"
                raise unknown_symbol(grid.lines[holders[0]], symbol, advice)
    if len(symbols) > 8:
        listed = " ".join(map(name_of, symbols[:20]))
        raise FormatError(f"this is no position: it has too many unknown symbols ({listed})")


def _with_zero(grid: Grid, zero: str | None, hidden: str | None) -> _Meanings:
    """The meanings if `zero` is the open 0. Which cells show as flags changes no result."""
    unopened = [symbol for symbol in grid.symbols if symbol != zero]
    flags = set(FLAGS) - {hidden}
    if {STAND_INS["-1"], STAND_INS["10"]} & set(unopened) and hidden != STAND_INS["11"]:
        flags.add(STAND_INS["11"])
    if "E" in unopened:
        flags.discard("M")  # LeetCode's M is a mine that the player has not found.
    if unopened == ["9"]:
        flags.clear()
    meanings = {symbol: "F" if symbol in flags else "." for symbol in unopened}
    if "?" in meanings and hidden != "?" and list(meanings.values()).count(".") > 1:
        meanings["?"] = "?"
    return meanings if zero is None else meanings | {zero: "0"}


def _rows(grid: Grid, meanings: _Meanings) -> tuple[str, ...]:
    table = str.maketrans(meanings)
    return tuple(row.translate(table) for row in grid.rows)


def _is_possible(grid: Grid, meanings: _Meanings, mines: int | None) -> bool:
    from minecore import solver

    rows = _rows(grid, meanings)
    try:
        if mines is None:
            solver.prove(rows)
        elif (view := View.from_text("\n".join(rows), mines)).rules.numbers:
            solver.analyze(view)
    except InvalidValueError:
        return False
    return True


def _described(meanings: _Meanings) -> str:
    parts = []
    for ours, words in _WORDS.items():
        if names := [name_of(symbol) for symbol in meanings if meanings[symbol] == ours]:
            parts.append(f"{' and '.join(names)} as {words}")
    return ", ".join(parts)
