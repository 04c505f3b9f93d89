"""What a file holds."""

from collections.abc import Sequence
from typing import Any

import attrs

from minecore._core import (
    Board,
    Cell,
    Replay,
    Rules,
    Status,
    View,
    difficulty,
    is_untouched,
    same_layout,
)

from ._reading import Reading


@attrs.frozen(kw_only=True)
class Document:
    """The contents of a file in the named `format`.

    `boards` holds its unopened layouts: none for a mere position, and more than one only in text.
    `position` is what a player saw, and `replay` a game, if the file has them. `start` is the
    first cell to open, if it names one. `notes` is what a user should be told about the reading.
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
        """The first layout, if there is one."""
        return self.boards[0] if self.boards else None

    def figures(self) -> dict[str, Any]:
        """The size, the 3BV and, for a game, its outcome, time and clicks, ready for JSON."""
        rules, replay = self.rules, self.replay
        found: dict[str, Any] = {
            "format": self.format,
            "width": rules.width,
            "height": rules.height,
            "mines": rules.mines,
        }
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
    return Document(format=format, rules=board.rules, boards=(board,), start=start)


def of_replay(format: str, replay: Replay) -> Document:
    document = of_board(format, same_layout(replay.board), replay.start)
    position = None if replay.moves or is_untouched(replay.board) else replay.board.view()
    return attrs.evolve(document, replay=replay, position=position)


def of_position(format: str, view: View, *notes: str) -> Document:
    return Document(format=format, rules=view.rules, position=view, notes=notes)


def latest_view(document: Document) -> View:
    """What the player saw last."""
    if document.replay:
        return document.replay.view_at()
    return document.position or document.boards[0].view()
