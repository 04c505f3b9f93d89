"""The game IDs and saves of Simon Tatham's Mines.

An ID such as `5x3:0,2,u8080` has the size, the first click, and a bit for each cell: plain after a
`u`, or masked with SHA-1 after an `m`. A save is lines of `KEY:LENGTH:VALUE`, with an ID and then a
line for each step.
"""

import hashlib
import re
from collections.abc import Iterator
from itertools import islice

import attrs

from minecore._core import (
    Action,
    Board,
    Cell,
    FormatError,
    InvalidValueError,
    Move,
    Replay,
    Rules,
    Status,
    TimedMove,
    apply,
    brief,
    checked_cell,
    is_standard,
    numbered_lines,
)

from ._document import Document, of_board, of_replay
from ._parsing import board_from_bits, mine_bytes, number

# Game IDs

_ID_HEADER = re.compile(r"\s*([0-9]+)x([0-9]+)(?![0-9])[a-z0-9%]*[ \t]*([:#])", re.IGNORECASE)
_DESCRIPTION = re.compile(r"(?:([0-9]+),([0-9]+),?)?([um]?)([0-9a-f]*)")
# The game keeps 3 x 3 cells free of mines, so it takes no smaller board.
FEWEST_CELLS = 9


def is_id(text: str) -> bool:
    """A typed board may have a title such as `9x9: stuck`, but no ID goes on with rows."""
    header = _ID_HEADER.match(text)
    if header is None:
        return False
    first, *others = text[header.end() :].lower().splitlines() or [""]
    is_wrapped = first.strip() and _DESCRIPTION.fullmatch(
        "".join((first + "".join(others)).split())
    )
    return bool(is_wrapped) or not "".join(others).strip()


def read_id(text: str) -> Document:
    header = _ID_HEADER.match(text)
    if header is None:
        raise FormatError("a game ID must start with WIDTHxHEIGHT and a colon")
    size = Rules(number(header[2], "height"), number(header[1], "width"), 0)
    rest = "".join(text[header.end() :].split()).lower()
    if header[3] == "#" or rest.startswith("r"):
        raise FormatError(
            "this game ID holds a seed and no layout; copy the ID after the first click"
        )
    found = _DESCRIPTION.fullmatch(rest)
    if found is None:
        raise FormatError("after its colon, a game ID must have X,Y, then u or m, then hex digits")
    x, y, kind, digits = found.groups()
    cells = size.height * size.width
    if len(digits) != (cells + 3) // 4:
        raise FormatError(
            f"the game ID has {len(digits):,} hex digits, and its size needs {(cells + 3) // 4:,}"
        )
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if kind == "m":
        data = _unmasked(data, -cells % 8)
    board = board_from_bits(int.from_bytes(data), 8 * len(data), size)
    start = None if x is None else checked_cell((number(y, "Y"), number(x, "X")), size)
    if start in board.mines:
        raise FormatError("the game ID's first click is on a mine, so the ID is damaged")
    return of_board("tatham", board, start)


def write_id(document: Document) -> bytes:
    start = document.start
    if start is None and document.replay:
        start = _first_cell(document.replay)
    return f"{_game_id(document.boards[0], start, masked=False)}\n".encode()


def share_code(replay: Replay) -> str:
    """The masked ID of a game's board: it holds the first cell, and shows no mine to the eye."""
    board, start = replay.board, _first_cell(replay)
    if not is_standard(board.rules):
        raise InvalidValueError("a code holds standard Minesweeper only, and this is a variant")
    if is_too_small(board.rules):
        raise InvalidValueError(f"a code needs a board of at least {FEWEST_CELLS} cells")
    if board.opened:
        raise InvalidValueError("a code cannot hold a game that starts from a set-up position")
    if start is None:
        raise InvalidValueError("a code holds the first cell, and no safe cell has been opened")
    if start in board.mines:
        raise InvalidValueError("this board is not dealt until its first cell has been opened")
    return _game_id(board, start, masked=True)


def is_too_small(rules: Rules) -> bool:
    return rules.height * rules.width < FEWEST_CELLS


def _first_cell(replay: Replay) -> Cell | None:
    if replay.start is not None:
        return replay.start
    pairs = zip(replay.moves, islice(replay.boards(), 1, None), strict=True)
    return next((timed.move.cell for timed, board in pairs if board.opened), None)


def _game_id(board: Board, start: Cell | None, *, masked: bool) -> str:
    rules = board.rules
    cells = rules.height * rules.width
    count = f"n{rules.mines}" if is_too_small(rules) else ""
    click = "" if start is None else f"{start[1]},{start[0]},"
    data = _masked(mine_bytes(board), -cells % 8) if masked else mine_bytes(board)
    digits = data.hex()[: (cells + 3) // 4]
    return f"{rules.width}x{rules.height}{count}:{click}{'m' if masked else 'u'}{digits}"


def _masked(data: bytes, padding: int) -> bytes:
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    first = _mixed(first, second)
    return first + _zero_padded(_mixed(second, first), padding)


def _unmasked(data: bytes, padding: int) -> bytes:
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    second = _zero_padded(_mixed(second, first), padding)
    return _mixed(first, second) + second


def _zero_padded(data: bytes, padding: int) -> bytes:
    return data[:-1] + bytes([(data[-1] >> padding) << padding])


def _mixed(data: bytes, key: bytes) -> bytes:
    keyed = hashlib.sha1(key, usedforsecurity=False)
    stream = bytearray()
    while len(stream) < len(data):
        block = keyed.copy()
        block.update(b"%d" % (len(stream) // block.digest_size))
        stream += block.digest()
    return bytes(a ^ b for a, b in zip(data, stream, strict=False))


# Saves

SAVE_HEADER = re.compile(r"\s*SAVEFILE *:", re.IGNORECASE)
_LINE = re.compile(r"([A-Z]+) *:([0-9]{1,9}):(.*)")
_MOVE = re.compile(r"([OFC])([0-9]+),([0-9]+)")
_SECONDS = re.compile(r"[0-9]{1,9}(\.[0-9]*)?")
_ACTIONS = {"O": Action.REVEAL, "F": Action.FLAG, "C": Action.CHORD}
_NEEDED = "GAME", "CPARAMS", "DESC", "STATEPOS"
_SOLVED = "the game was given up with Solve, and is read_save as it stood before that"


def read_save(text: str) -> Document:
    fields: dict[str, str] = {}
    steps = []
    for key, value in _entries(text):
        if key in ("MOVE", "RESTART", "SOLVE"):
            steps.append(value if key == "MOVE" else key)
        elif key in (*_NEEDED, "PRIVDESC", "TIME"):
            fields[key] = value
    if fields.get("GAME", "MINES") != "MINES":
        raise FormatError(f"this is a save of {brief(fields['GAME'].title())}, not of Mines")
    if missing := [key for key in _NEEDED if key not in fields]:
        raise FormatError(f"this save is cut off or damaged: it has no {missing[0]} line")
    if fields["DESC"].startswith("R"):
        raise FormatError("this game was saved before its first click, so it has no layout yet")
    dealt = read_id(f"{fields['CPARAMS']}:{fields['DESC']}")
    played = number(fields["STATEPOS"], "STATEPOS") - 1
    if not 0 <= played <= len(steps):
        raise FormatError(f"this save is cut off: it has {len(steps)} of its {played} moves")
    del steps[played:]
    # A game that was dealt on its first click (it has a PRIVDESC) lists that click as a move.
    if "PRIVDESC" not in fields:
        steps.insert(0, "RESTART")
    if "RESTART" in steps:
        since = len(steps) - steps[::-1].index("RESTART")
        steps[:since] = [] if dealt.start is None else [f"O{dealt.start[1]},{dealt.start[0]}"]
    notes = (_SOLVED,) if "SOLVE" in steps else ()
    if notes:
        del steps[steps.index("SOLVE") :]
    time = float(found[0]) if (found := _SECONDS.fullmatch(fields.get("TIME", ""))) else 0.0
    replay = Replay(dealt.boards[0], _moves(dealt, steps), time=time, start=dealt.start)
    return attrs.evolve(of_replay("tatham-save", replay), notes=notes)


def _entries(text: str) -> Iterator[tuple[str, str]]:
    for place, line in numbered_lines(text):
        if line := line.strip().upper():
            found = _LINE.fullmatch(line)
            if found is None or len(found[3]) != int(found[2]):
                raise FormatError(f"line {place} of this save is cut off or damaged")
            yield found[1], found[3]


def _moves(dealt: Document, steps: list[str]) -> Iterator[TimedMove]:
    """A save keeps no time for each move, so all are at 0."""
    board = dealt.boards[0]
    for step in steps:
        for place, part in enumerate(step.removesuffix(";").split(";")):
            if board.status is not Status.PLAYING:
                return
            action, cell = _parsed(part, board.rules)
            toggles_off = action is Action.FLAG and cell in board.flags
            move = Move(Action.UNFLAG if toggles_off else action, cell)
            board = apply(board, move)[0]
            yield TimedMove(0.0, move, joined=place > 0)


def _parsed(part: str, rules: Rules) -> tuple[Action, Cell]:
    found = _MOVE.fullmatch(part)
    if found is None:
        raise FormatError(f"this save is damaged: {brief(part)} is no move")
    return _ACTIONS[found[1]], checked_cell((number(found[3], "y"), number(found[2], "x")), rules)
