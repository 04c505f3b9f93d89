"""What a file holds, whatever its format: every reader gives a `Document`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import attrs

from minecore._core import (
    Board,
    Cell,
    FormatError,
    InvalidValueError,
    Replay,
    Rules,
    Status,
    View,
    difficulty,
    is_started,
    is_untouched,
    reveal,
    starting_board,
)

from ._reading import Reading


@attrs.frozen(kw_only=True)
class Document:
    """The contents of a file in the named `format`.

    `boards` holds its boards as they were saved, and none for a mere position. `position` is what a
    player saw, and `replay` a game, if the file has them. `reading` is what was made of a typed
    position or a screenshot, which has no `position` or `rules` unless it is whole and its total is
    known. `start` is the first cell to open, if the file names one. `notes` is what a user should
    be told about the reading.
    """

    format: str
    rules: Rules | None
    boards: Sequence[Board] = ()
    position: View | None = None
    replay: Replay | None = None
    start: Cell | None = None
    notes: tuple[str, ...] = ()
    reading: Reading | None = None

    @property
    def board(self) -> Board | None:
        """The first board, if there is one. For a replay, it is where the game starts."""
        return self.boards[0] if self.boards else None

    def figures(self) -> dict[str, Any]:
        """The size, the 3BV and, for a game, its outcome, time and clicks, ready for JSON."""
        replay = self.replay
        size: tuple[int, int, int | None]
        if rules := self.rules:
            size = rules.width, rules.height, rules.mines
        else:
            reading = reading_of(self)
            size = len(reading.rows[0]), len(reading.rows), reading.mines
        found: dict[str, Any] = {"format": self.format}
        found |= zip(("width", "height", "mines"), size, strict=True)
        end = replay.board_at() if replay else self.board
        if end is None:
            return found
        work = difficulty(end, since=replay.board if replay else None)
        found |= {"bbbv": work.bbbv, "openings": work.openings, "islands": work.islands}
        if replay:
            clicks = sum(replay.clicks)
            found |= {
                "outcome": "unfinished" if end.status is Status.PLAYING else end.status.value,
                "time": round(replay.time, 3),
                **replay.clicks._asdict(),
                "bbbv_solved": work.bbbv_solved,
                "bbbv_per_second": work.bbbv_solved / replay.time if replay.time > 1e-6 else None,
                "efficiency": work.bbbv_solved / clicks if clicks else None,
                "player": replay.player,
            }
        return found | {"layout": end.layout().split("\n")}


def of_board(format: str, board: Board, start: Cell | None = None) -> Document:
    position = None if is_untouched(board) else board.view()
    return Document(
        format=format, rules=board.rules, boards=(board,), position=position, start=start
    )


def of_boards(format: str, boards: Sequence[Board], notes: tuple[str, ...] = ()) -> Document:
    notes += (f"it holds {len(boards):,} boards, and the first is used",) * (len(boards) > 1)
    return attrs.evolve(of_board(format, boards[0]), boards=boards, notes=notes)


def of_replay(format: str, replay: Replay) -> Document:
    document = of_board(format, starting_board(replay), replay.start)
    position = None if replay.moves else document.position
    return attrs.evolve(document, replay=replay, position=position)


def of_position(format: str, view: View, *notes: str) -> Document:
    return Document(format=format, rules=view.rules, position=view, notes=notes)


def of_reading(reading: Reading, board: Board | None = None) -> Document:
    """`board` is the layout, if the reading happens to show every mine."""
    position = None
    with suppress(FormatError, InvalidValueError):
        position = reading.view()
    known = board or position
    return Document(
        format=reading.format,
        rules=known.rules if known else None,
        boards=(board,) if board else (),
        position=position,
        notes=reading.notes,
        reading=reading,
    )


def reading_of(document: Document) -> Reading:
    """The position in any document: its last moment of play, and no earlier than its first cell."""
    if document.reading:
        return document.reading
    view = document.position or _last_board_in_play(document).view()
    rows, rules = tuple(str(view).split()), view.rules
    return Reading(rows, rules.mines, notes=document.notes, format=document.format, rules=rules)


def _last_board_in_play(document: Document) -> Board:
    board = document.boards[0]
    if replay := document.replay:
        step = len(replay.moves)
        while (board := replay.board_at(step)).status is not Status.PLAYING and step:
            step -= 1
    start = document.start
    if start is not None and not is_started(board) and start not in board.mines:
        board = reveal(board, start)[0]
    return board


def latest_view(document: Document) -> View:
    """What the player saw last."""
    if document.replay:
        return document.replay.view_at()
    return document.position or document.boards[0].view()
