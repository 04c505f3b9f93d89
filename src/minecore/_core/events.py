"""What a move changed. The events alone turn the old view into the new one."""

import enum
from collections.abc import Mapping, Set
from typing import TypeAlias

import attrs

from .rules import Cell
from .view import Tile


class LossCause(enum.StrEnum):
    """Why a game was lost."""

    MINE = "mine"
    TIME = "time"


class ResetCause(enum.StrEnum):
    """Why everything must be drawn again."""

    NEW_GAME = "new game"
    UNDO = "undo"
    REDO = "redo"
    PAUSE = "pause"
    RESUME = "resume"


class Reason(enum.StrEnum):
    """Why a move did not apply. The value can be shown to the player."""

    GAME_OVER = "the game is over"
    PAUSED = "the game is paused"
    ALREADY_OPEN = "that cell is already open"
    FLAGGED = "that cell is flagged"
    ALREADY_MARKED = "that cell is already marked"
    NOT_MARKED = "that cell is not flagged"
    NO_MARKS = "this game has no flags"
    NOT_A_NUMBER = "that cell shows no number"
    FLAGS_DO_NOT_MATCH = "the flags around that cell do not match its number"
    NOTHING_TO_OPEN = "there is nothing left to open there"
    COUNTER_NOT_ZERO = "the mine counter is not at 0"


@attrs.frozen
class Opened:
    """Safe cells were opened. `cells` maps each to what it now shows."""

    cells: Mapping[Cell, int | Tile]


@attrs.frozen
class Marked:
    """A cell now shows `tile`: a flag, a question mark, or no mark (`Tile.HIDDEN`)."""

    cell: Cell
    tile: Tile


@attrs.frozen
class Won:
    """The game is won. The view now flags exactly `mines`."""

    mines: Set[Cell] = attrs.field(default=frozenset(), kw_only=True, eq=False, repr=False)


@attrs.frozen
class Lost:
    """The game is lost. `exploding` is every unflagged mine, those that were `hit` included."""

    cause: LossCause
    hit: Set[Cell]
    exploding: Set[Cell]
    wrong_flags: Set[Cell]


@attrs.frozen
class Ignored:
    """A move changed nothing. `cell` is `None` if the move had no cell."""

    cell: Cell | None
    reason: Reason


@attrs.frozen
class Reset:
    """Anything may have changed: draw the whole view again."""

    cause: ResetCause


Event: TypeAlias = Opened | Marked | Won | Lost | Ignored | Reset
