"""minecore's own format: versioned JSON, described in docs/formats.md.

A file holds one game or board. Several boards are a list of such objects, under a name of its own.
"""

import json
import re
from collections.abc import Iterable
from typing import Any, TypeVar, cast

import attrs

from minecore._core import (
    Board,
    Cell,
    Clicks,
    FormatError,
    InvalidValueError,
    Move,
    Replay,
    Rules,
    TimedMove,
    as_action,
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
    starting_board,
)

from ._document import Document, of_board, of_boards, of_replay
from ._parsing import check_length, lower_keys, parsed_json

_LIST = "minecore-boards"
_VERSIONS = {"minecore": 2, _LIST: 1}
_NAME = re.compile(rf'"format"\s*:\s*"(minecore|{_LIST})"', re.IGNORECASE | re.ASCII)
_VERSION = re.compile(r'"version"\s*:\s*([0-9]{1,40})', re.IGNORECASE)
_RULES_KEY = re.compile('"rules"', re.IGNORECASE)
_SWITCHES = "no_guess", "fair", "assisted", "repeat", "from_seed", "rewound"
# A cell of a set-up position is hidden, open, flagged or questioned.
_SETUP_SYMBOLS = "._F?"
_T = TypeVar("_T")


def check_version(text: str) -> None:
    """Raise an error if a newer release wrote `text`, without parsing what may be 30 MB of it."""
    name, version = _NAME.search(text), _VERSION.search(text)
    if name and version and int(version[1]) > (known := _VERSIONS[name[1].lower()]):
        raise FormatError(
            f"this file comes from a newer version of minecore (format {version[1]}, and "
            f"this release reads up to {known}); upgrade minecore to open it"
        )


def read(text: str) -> Document:
    check_version(text)
    if not _RULES_KEY.search(text) and _NAME.search(text):
        raise FormatError('this minecore file is cut off or damaged: "rules" is missing')
    data = parsed_json(text, "minecore file")
    if str(data.get("format")).lower() != _LIST:
        return _read_one(data)
    _version_of(data, _LIST)
    entries = _get(data, "boards", list)
    if not entries or not all(isinstance(entry, dict) for entry in entries):
        raise _damaged('"boards" must be a list of boards')
    return of_boards("minecore", tuple(_read_one(lower_keys(each)).boards[0] for each in entries))


def _read_one(data: dict[str, Any]) -> Document:
    if str(data.get("format")).lower() != "minecore":
        raise FormatError('this JSON is no minecore file: it lacks "format": "minecore"')
    try:
        return _document(_from_version_1(data) if _version_of(data, "minecore") == 1 else data)
    except TypeError as error:
        raise _damaged(error) from None


def _version_of(data: dict[str, Any], name: str) -> int:
    version = _get(data, "version", int)
    if not 1 <= version <= _VERSIONS[name]:
        raise FormatError(f"there is no format version {brief(version)}")
    return version


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    added = {"grade": None, "fair": False, "from_seed": False, "rewound": False, "setup": None}
    return data | added | {"is_game": bool(data.get("moves") or data.get("no_guess"))}


def _document(data: dict[str, Any]) -> Document:
    board = _board(data)
    rules, clicks = board.rules, lower_keys(_get(data, "clicks", dict))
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
    return of_board("minecore", starting_board(replay), start)


def _board(data: dict[str, Any]) -> Board:
    named = lower_keys(_get(data, "rules", dict))
    named["first_click"] = _get(named, "first_click", str).lower()
    rules = Rules(**named)
    laid = Board.from_layout("\n".join(_get(data, "layout", list)), rules)
    seed = None if data.get("seed") is None else _get(data, "seed", int)
    layout = fixed_board(mine_rows(laid), rules.width, rules, seed)
    if data.get("setup") is None:
        return layout
    return _set_up(layout, lower_keys(_get(data, "setup", dict)))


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
            move = Move(as_action(action.lower()), checked_cell(cast(Cell, (row, column)), rules))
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
    if len(document.boards) > 1:
        boards = ",\n".join(_text_of(Replay(each), (), is_game=False) for each in document.boards)
        head = f'"format": "{_LIST}", "version": {_VERSIONS[_LIST]}'
        return f'{{{head}, "boards": [\n{boards}\n]}}\n'.encode()
    replay = document.replay or Replay(document.boards[0], start=document.start)
    check_replay(replay)
    lines = map(_move_line, replay.moves)
    return f"{_text_of(replay, lines, is_game=document.replay is not None)}\n".encode()


class ReplayEncoder:
    """Writes one game again and again as it is played, and keeps the text of its moves."""

    def __init__(self) -> None:
        self._moves: tuple[TimedMove, ...] = ()
        self._lines: list[str] = []

    def encode(self, replay: Replay) -> bytes:
        """The file for a replay that is known to be sound."""
        # Moves come and go at the end only, so all that lie before a shared one are shared too.
        shared = min(len(self._moves), len(replay.moves))
        while shared and self._moves[shared - 1] is not replay.moves[shared - 1]:
            shared -= 1
        lines = [*self._lines[:shared], *map(_move_line, replay.moves[shared:])]
        self._moves, self._lines = replay.moves, lines
        data = f"{_text_of(replay, lines, is_game=True)}\n".encode()
        check_length(len(data))
        return data


def _move_line(timed: TimedMove) -> str:
    row, column = timed.move.cell
    joined = ", true" if timed.joined else ""
    return f'[{float(timed.time)!r}, "{timed.move.action}", {row}, {column}{joined}]'


def _text_of(replay: Replay, move_lines: Iterable[str], *, is_game: bool) -> str:
    board = replay.board
    head = {
        "format": "minecore",
        "version": _VERSIONS["minecore"],
        "is_game": is_game,
        "rules": attrs.asdict(board.rules),
        "seed": board.seed,
        "start": None if replay.start is None else checked_cell(replay.start, board.rules),
        "grade": None if replay.grade is None else str(replay.grade),
        **{name: bool(getattr(replay, name)) for name in _SWITCHES},
        "player": replay.player,
        "game_id": replay.game_id,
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
    return "{\n" + ",\n".join(lines) + "\n}"


def _setup_of(board: Board) -> dict[str, object]:
    marks, hit = marks_of(board), hit_cells(board)
    sets = opened_rows(board), marks.flags, marks.questions
    rows = rows_showing(sets, board.rules.width, _SETUP_SYMBOLS)
    return {"rows": rows, "hit": None if hit is None else sorted(hit)}
