"""Minesweeper as a library: immutable boards, pure moves, and one session for every front end."""

import importlib as _importlib
import typing as _typing

from ._core import (
    LEVELS,
    Action,
    Board,
    Button,
    Cell,
    Clicks,
    Event,
    FirstClick,
    FormatError,
    Ignored,
    InvalidValueError,
    LossCause,
    Lost,
    Marked,
    MinecoreError,
    Mouse,
    Move,
    Opened,
    Reason,
    Replay,
    Reset,
    ResetCause,
    Rules,
    Status,
    Tile,
    TimedMove,
    View,
    Won,
    apply,
    cell_name,
    chord,
    dos_rules,
    flag,
    new_board,
    printable,
    question,
    reveal,
    time_out,
    unflag,
)
from ._public import publish as _publish
from ._session import Frontend, Game, Session

__version__ = "1.2.0"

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
_publish(__name__)

# A type checker must not see this, or it would take any misspelt name for a module.
if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load the heavier parts that a session and the launcher need, when they are first used."""
        if name in ("formats", "records", "review", "solver"):
            return _importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
