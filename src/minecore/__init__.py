"""Minesweeper as a library: immutable boards, pure moves, and one session for every front end."""

from ._core.board import Board, new_board
from ._core.errors import FormatError, InvalidValueError, MinecoreError, printable
from ._core.events import (
    Event,
    Ignored,
    LossCause,
    Lost,
    Marked,
    Opened,
    Reason,
    Reset,
    ResetCause,
    Won,
)
from ._core.mouse import Button, Clicks, Mouse
from ._core.replay import Replay, TimedMove
from ._core.rules import LEVELS, Cell, FirstClick, Rules, cell_name, dos_rules
from ._core.transitions import (
    Action,
    Move,
    apply,
    chord,
    flag,
    question,
    reveal,
    time_out,
    unflag,
)
from ._core.view import Status, Tile, View
from ._session.protocols import Frontend, Game
from ._session.session import Session

__version__ = "1.1.0"

__all__ = [
    "LEVELS",
    "Action",
    "Board",
    "Button",
    "Cell",
    "Clicks",
    "Event",
    "FirstClick",
    "FormatError",
    "Frontend",
    "Game",
    "Ignored",
    "InvalidValueError",
    "LossCause",
    "Lost",
    "Marked",
    "MinecoreError",
    "Mouse",
    "Move",
    "Opened",
    "Reason",
    "Replay",
    "Reset",
    "ResetCause",
    "Rules",
    "Session",
    "Status",
    "Tile",
    "TimedMove",
    "View",
    "Won",
    "apply",
    "cell_name",
    "chord",
    "dos_rules",
    "flag",
    "new_board",
    "printable",
    "question",
    "reveal",
    "time_out",
    "unflag",
]
