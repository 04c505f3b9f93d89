"""minecore's own format: versioned JSON, described in docs/formats.md."""

import json
from collections.abc import Iterable
from typing import Any, TypeVar

import attrs

from minecore._core import (
    Board,
    Clicks,
    FormatError,
    InvalidValueError,
    Move,
    Replay,
    Rules,
    TimedMove,
    brief,
    check_replay,
    checked_cell,
    checked_time,
    fixed_board,
    hit_cells,
    is_untouched,
    marks_of,
    masks_of,
    mine_rows,
    opened_rows,
    read_grid,
    rows_showing,
    set_up,
)

from ._bytes import parsed_json
from ._document import Document, of_board, of_replay

VERSION = 2
_SWITCHES = "no_guess", "fair", "assisted", "repeat", "from_seed", "rewound"
# A cell of a set-up position is hidden, open, flagged or questioned.
_SETUP_SYMBOLS = "._F?"
_T = TypeVar("_T")


class NewerVersionError(FormatError):
    pass


def read(text: str) -> Document:
    data = parsed_json(text, "minecore file")
    if not isinstance(data, dict) or str(data.get("format")).lower() != "minecore":
        raise FormatError('this JSON is no minecore file: it lacks "format": "minecore"')
    version = _get(data, "version", int)
    if version > VERSION:
        raise NewerVersionError(
            f"this file comes from a newer version of minecore (format {brief(version)}, and "
            f"this release reads up to {VERSION}); upgrade minecore to open it"
        )
    if version < 1:
        raise FormatError(f"there is no format version {brief(version)}")
    try:
        return _document(_from_version_1(data) if version == 1 else data)
    except TypeError as error:
        raise _damaged(error) from None


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    added = {"grade": None, "fair": False, "from_seed": False, "rewound": False, "setup": None}
    return data | added | {"is_game": bool(data.get("moves") or data.get("no_guess"))}


def _document(data: dict[str, Any]) -> Document:
    board = _board(data)
    rules, clicks = board.rules, _get(data, "clicks", dict)
    start = None if data.get("start") is None else checked_cell(data["start"], rules)
    moves = [_move(entry, rules) for entry in _get(data, "moves", list)]
    replay = Replay(
        board,
        moves,
        time=_seconds(data.get("time")),
        clicks=Clicks(*(_get(clicks, name, int) for name in Clicks._fields)),
        start=start,
        grade=data.get("grade"),
        player=_get(data, "player", str),
        game_id=_get(data, "game_id", str) if "game_id" in data else "",
        **{name: _get(data, name, bool) for name in _SWITCHES},
    )
    try:
        check_replay(replay)
    except InvalidValueError as error:
        raise _damaged(error) from None
    if _get(data, "is_game", bool) or moves or not is_untouched(board):
        return of_replay("minecore", replay)
    return of_board("minecore", board, start)


def _board(data: dict[str, Any]) -> Board:
    named = _get(data, "rules", dict)
    named["first_click"] = _get(named, "first_click", str).lower()
    rules = Rules(**named)
    laid = Board.from_layout("\n".join(_get(data, "layout", list)), rules)
    seed = None if data.get("seed") is None else _get(data, "seed", int)
    layout = fixed_board(mine_rows(laid), rules.width, rules, seed)
    return layout if data.get("setup") is None else _set_up(layout, _get(data, "setup", dict))


def _set_up(layout: Board, setup: dict[str, Any]) -> Board:
    rules = layout.rules
    rows = read_grid("\n".join(_get(setup, "rows", list)), _SETUP_SYMBOLS, "set-up position")
    if (len(rows), len(rows[0])) != (rules.height, rules.width):
        raise _damaged(f'"setup" is {len(rows)} x {len(rows[0])}, unlike the layout')
    opened, flags, questions = (masks_of(rows, each, _SETUP_SYMBOLS) for each in "_F?")
    hit = None
    if setup.get("hit") is not None:
        hit = frozenset(checked_cell(cell, rules) for cell in _get(setup, "hit", list))
    return set_up(layout, opened, flags, questions, hit)


def _move(entry: object, rules: Rules) -> TimedMove:
    match entry:
        case [time, str(action), row, column, *joined] if joined in ([], [True]):
            move = Move(action.lower(), checked_cell((row, column), rules))  # type: ignore[arg-type]
            return TimedMove(_seconds(time), move, joined=bool(joined))
    raise FormatError(f"a move must be [time, action, row, column], not {brief(entry)}")


def _seconds(value: object) -> float:
    try:
        return checked_time(value)
    except InvalidValueError as error:
        raise _damaged(error) from None


def _get(data: dict[str, Any], key: str, kind: type[_T]) -> _T:
    value = data.get(key)
    if type(value) is not kind:
        raise _damaged(f'"{key}" ' + (f"cannot be {brief(value)}" if key in data else "is missing"))
    return value


def _damaged(cause: object) -> FormatError:
    return FormatError(f"this minecore file is damaged: {cause}")


def write(document: Document) -> bytes:
    replay = document.replay or Replay(document.boards[0], start=document.start)
    check_replay(replay)
    return write_game(replay, map(move_line, replay.moves), is_game=document.replay is not None)


def move_line(timed: TimedMove) -> str:
    row, column = timed.move.cell
    joined = ", true" if timed.joined else ""
    return f'[{float(timed.time)!r}, "{timed.move.action}", {row}, {column}{joined}]'


def write_game(replay: Replay, move_lines: Iterable[str], *, is_game: bool = True) -> bytes:
    """The file for a replay that is known to be sound. Its lines may be kept from save to save."""
    board = replay.board
    head = {
        "format": "minecore",
        "version": VERSION,
        "is_game": is_game,
        "rules": attrs.asdict(board.rules),
        "seed": board.seed,
        "start": None if replay.start is None else checked_cell(replay.start, board.rules),
        "grade": None if replay.grade is None else str(replay.grade),
        **{name: bool(getattr(replay, name)) for name in _SWITCHES},
        "player": replay.player,
        **({"game_id": replay.game_id} if replay.game_id else {}),
        "time": float(replay.time),
        "clicks": dict(zip(Clicks._fields, map(int, replay.clicks), strict=True)),
        "setup": None if is_untouched(board) else _setup_of(board),
    }
    try:
        lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
    except ValueError:
        raise InvalidValueError("the seed has too many digits to be written") from None
    for key, entries in ("layout", map(json.dumps, board.layout().split())), ("moves", move_lines):
        listed = ",\n  ".join(entries)
        lines.append(f' "{key}": [\n  {listed}\n ]' if listed else f' "{key}": []')
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _setup_of(board: Board) -> dict[str, object]:
    marks, hit = marks_of(board), hit_cells(board)
    sets = opened_rows(board), marks.flags, marks.questions
    rows = rows_showing(sets, board.rules.width, _SETUP_SYMBOLS)
    return {"rows": rows, "hit": None if hit is None else sorted(hit)}
