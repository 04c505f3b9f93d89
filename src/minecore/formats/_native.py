"""minecore's own format: versioned JSON, described in docs/formats.md."""

import json
from typing import Any, TypeVar

import attrs

from minecore._core.board import Board, fixed_board
from minecore._core.errors import FormatError, brief
from minecore._core.mouse import Clicks
from minecore._core.replay import Replay, TimedMove
from minecore._core.rules import Rules, checked_cell
from minecore._core.transitions import Move
from minecore._core.view import Status

from ._document import Document, of_board, of_replay

VERSION = 1
_SWITCHES = "no_guess", "assisted", "repeat"
_LONGEST_TIME = 1e12
_MOST_CLICKS = 10**12
_T = TypeVar("_T")


class NewerVersionError(FormatError):
    pass


def read(text: str) -> Document:
    try:
        data = json.loads(text, object_pairs_hook=lambda pairs: {k.lower(): v for k, v in pairs})
    except (ValueError, RecursionError) as error:
        raise FormatError(f"this minecore file is cut off or damaged: {error}") from None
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
        replay = _replay(data)
    except TypeError as error:
        raise FormatError(f"this minecore file is damaged: {error}") from None
    if replay.moves or replay.no_guess:
        return of_replay("minecore", replay)
    return of_board("minecore", replay.board, replay.start)


def _replay(data: dict[str, Any]) -> Replay:
    named = _get(data, "rules", dict)
    named["first_click"] = _get(named, "first_click", str).lower()
    rules = Rules(**named)
    laid = Board.from_layout("\n".join(_get(data, "layout", list)), rules)
    seed = None if data.get("seed") is None else _get(data, "seed", int)
    moves = [_move(entry, rules) for entry in _get(data, "moves", list)]
    clicks = Clicks(*(_get(_get(data, "clicks", dict), name, int) for name in Clicks._fields))
    if not all(0 <= count < _MOST_CLICKS for count in clicks):
        raise FormatError(f"the click counts {brief(tuple(clicks))} are impossible")
    replay = Replay(
        fixed_board(laid._field.mines, rules.width, rules, seed),
        moves,
        time=_seconds(data.get("time")),
        clicks=clicks,
        start=None if data.get("start") is None else checked_cell(data["start"], rules),
        player=_get(data, "player", str),
        **{name: _get(data, name, bool) for name in _SWITCHES},
    )
    times = [*(timed.time for timed in moves), replay.time]
    if times != sorted(times):
        raise FormatError("the times of the moves run backward, or past the game's own time")
    for step, (timed, board) in enumerate(zip(moves, replay.boards(), strict=False), 1):
        if board.status is not Status.PLAYING or timed.time >= (rules.time_limit or _LONGEST_TIME):
            raise FormatError(f"move {step} comes after the end of the game")
    return replay


def _get(data: dict[str, Any], key: str, kind: type[_T]) -> _T:
    value = data.get(key)
    if type(value) is not kind:
        problem = f"cannot be {brief(value)}" if key in data else "is missing"
        raise FormatError(f'this minecore file is damaged: "{key}" {problem}')
    return value


def _seconds(value: object) -> float:
    if type(value) not in (int, float) or not 0 <= value < _LONGEST_TIME:  # type: ignore[operator]
        raise FormatError(f"this minecore file is damaged: {brief(value)} is no time")
    return float(value)  # type: ignore[arg-type]


def _move(entry: object, rules: Rules) -> TimedMove:
    match entry:
        case [time, str(action), row, column, *joined] if joined in ([], [True]):
            move = Move(action.lower(), checked_cell((row, column), rules))  # type: ignore[arg-type]
            return TimedMove(_seconds(time), move, joined=bool(joined))
    raise FormatError(f"a move must be [time, action, row, column], not {brief(entry)}")


def write(document: Document) -> bytes:
    replay = document.replay or Replay(document.boards[0], start=document.start)
    board = replay.board
    head = {
        "format": "minecore",
        "version": VERSION,
        "rules": attrs.asdict(board.rules),
        "seed": board.seed,
        "start": replay.start,
        **{name: getattr(replay, name) for name in _SWITCHES},
        "player": replay.player,
        "time": replay.time,
        "clicks": replay.clicks._asdict(),
    }
    moves = [
        [each.time, each.move.action, *each.move.cell, *[True] * each.joined]
        for each in replay.moves
    ]
    lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
    for key, entries in ("layout", board.layout().split("\n")), ("moves", moves):
        listed = ",".join(f"\n  {json.dumps(entry)}" for entry in entries)
        lines.append(f' "{key}": [{listed}\n ]')
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()
