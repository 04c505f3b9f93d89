"""RAWVF: a replay as text, with a header, the board, and a line for each mouse event."""

import re
from collections.abc import Iterator

from minecore._core import (
    Action,
    Cell,
    FormatError,
    InvalidValueError,
    Mouse,
    Replay,
    Rules,
    Tile,
    apply,
    check_replay,
    from_unopened,
    is_standard,
    masks_of,
    numbered_lines,
    printable,
    shown_in_play,
)

from .._document import Document, of_replay
from .._parsing import checked_board, number
from .mouse_log import CODES, MouseEvent, play_events

BOARD_LINE = re.compile(r"(?:^|(?<=\r))[ \t]*board[ \t]*:[ \t]*(?=[\r\n]|\Z)", re.I | re.M)
_TIMED = re.compile(r"(-?[0-9]{1,12}(?:[.,][0-9]*)?)\s+([a-z]+)\b(.*)")
_PIXELS = re.compile(r"[-0-9\s]*\(\s*(-?[0-9]{1,12})\s+(-?[0-9]{1,12})\s*\)")
# A last line that stops before its code is whole. A row of 0s is not one.
_STUMP = re.compile(r"[\r\n](?:-|-?[1-9][0-9]*|-?[0-9]+\.[0-9]* *[a-z]?)\Z")
_KEYS = "width", "height", "mines", "squaresize", "marks", "superclick", "player"
_CELL_PIXELS = 16
_LEVELS = {(8, 8, 10): "Beginner", (16, 16, 40): "Intermediate", (16, 30, 99): "Expert"}
_CODES_OF = {Action.REVEAL: ["lc", "lr"], Action.CHORD: ["lc", "rc", "lr", "rr"]}


def is_rawvf(text: str) -> bool:
    has_board = BOARD_LINE.search(text) and re.search(r"(?i)(width|height) *:", text)
    return bool(has_board or re.match(r"(?i)\s*RawVF_Version", text))


def read(text: str) -> Document:
    lines = ((place, line.strip()) for place, line in numbered_lines(text) if line.strip())
    if _STUMP.search(text[-40:]):
        raise FormatError("this RAWVF replay is cut off in the middle of its last event")
    header = {}
    for _, line in lines:
        if BOARD_LINE.match(line):
            break
        key, _, value = line.partition(":")
        if (key := key.strip().lower()) in _KEYS:
            header[key] = value.strip()
    else:
        raise FormatError("this RAWVF replay is cut off: it has no `Board:` line")
    for name in "Width", "Height":
        if name.lower() not in header:
            raise FormatError(f"this RAWVF replay has no `{name}:` line")
    mines = number(header["mines"], "Mines") if header.get("mines") else None
    size = Rules(number(header["height"], "Height"), number(header["width"], "Width"), 0)
    rows = []
    for _, (place, line) in zip(range(size.height), lines, strict=False):
        if len(line) != size.width or line.strip("*0"):
            raise FormatError(f"line {place}: expected a row of {size.width} cells, each * or 0")
        rows.append(line)
    if len(rows) < size.height:
        raise FormatError(f"the file is cut off: it has {len(rows)} of its {size.height} rows")
    board = checked_board(masks_of(rows, "*", "*0"), size.width, mines)
    pixels = number(header.get("squaresize") or str(_CELL_PIXELS), "SquareSize")
    switched_on = {key for key, value in header.items() if value.lower() == "on"}
    mouse = Mouse(question_marks="marks" in switched_on, left_chords="superclick" in switched_on)
    replay = play_events(board, _events(lines), pixels, mouse, header.get("player", ""))
    return of_replay("rawvf", replay)


def _events(lines: Iterator[tuple[int, str]]) -> Iterator[MouseEvent]:
    for place, line in lines:
        found = _TIMED.match(line.lower())
        if found and found[2] in CODES:
            at = _PIXELS.match(found[3])
            if at is None and found[2] != "mt":
                raise FormatError(f"line {place} is cut off or damaged: its event has no (x y)")
            x, y = map(int, at.groups()) if at else (0, 0)
            yield MouseEvent(float(found[1].replace(",", ".")), found[2], x, y)
        elif not line.strip("*0") and "*" in line:
            raise FormatError(f"line {place}: the board has more rows than its Height says")


def write(document: Document) -> bytes:
    replay = from_unopened(document.replay or Replay(document.boards[0]))
    rules = replay.board.rules
    check_replay(replay)
    if replay.moves and not is_standard(rules):
        raise InvalidValueError("RAWVF holds games of standard Minesweeper only")
    marks = any(timed.move.action is Action.QUESTION for timed in replay.moves)
    lines = [
        "RawVF_Version: Rev6",
        "Program: minecore",
        f"Player: {printable(replay.player)}".rstrip(),
        f"Level: {_LEVELS.get((rules.height, rules.width, rules.mines), 'Custom')}",
        f"Width: {rules.width}",
        f"Height: {rules.height}",
        f"Mines: {rules.mines}",
        f"Marks: {'On' if marks else 'Off'}",
        f"Time: {replay.time:.3f}",
        "Board:",
        replay.board.layout().replace(".", "0"),
        "Events:",
    ]
    cycle = [Tile.HIDDEN, Tile.FLAG, *([Tile.QUESTION] if marks else [])]
    for timed, board in zip(replay.moves, replay.boards(), strict=False):
        cell, codes = timed.move.cell, _CODES_OF.get(timed.move.action)
        if codes is None:
            old, new = (shown_in_play(each, cell) for each in (board, apply(board, timed.move)[0]))
            if not isinstance(old, Tile) or not isinstance(new, Tile):
                continue
            codes = ["rc", "rr"] * ((cycle.index(new) - cycle.index(old)) % len(cycle))
        lines += [_line(timed.time, code, cell) for code in codes]
    if replay.moves and replay.time > replay.moves[-1].time:
        lines.append(_line(replay.time, "mv", replay.moves[-1].move.cell))
    return "".join(f"{line}\n" for line in lines).encode()


def _line(time: float, code: str, cell: Cell) -> str:
    y, x = (index * _CELL_PIXELS + _CELL_PIXELS // 2 for index in cell)
    return f"{time:.3f} {code} {cell[1] + 1} {cell[0] + 1} ({x} {y})"
