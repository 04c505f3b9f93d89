"""Whether a replay is a game that could have been played. Files hold no other kind."""

from bisect import bisect_left
from numbers import Real
from typing import Any

from .errors import InvalidValueError, brief, require, whole_number
from .replay import Replay, TimedMove
from .rules import checked_cell
from .transitions import Move
from .view import Status

_LONGEST_TIME = 1e12
_MOST_CLICKS = 10**12


def check_replay(replay: Replay) -> None:
    """Raise an error that names the first thing wrong with `replay`, if anything is."""
    rules = replay.board.rules
    require(replay.player, str, "player")
    require(replay.game_id, str, "game_id")
    if replay.start is not None:
        checked_cell(replay.start, rules)
    counts = [whole_number(count, "a click count") for count in replay.clicks]
    if len(counts) != 3 or not all(0 <= count < _MOST_CLICKS for count in counts):
        raise InvalidValueError(f"the click counts {brief(tuple(counts))} are impossible")
    latest = 0.0
    for step, timed in enumerate(replay.moves, 1):
        require(timed, TimedMove, "each of moves")
        require(timed.move, Move, "move")
        checked_cell(timed.move.cell, rules)
        if (time := checked_time(timed.time)) < latest:
            raise InvalidValueError(f"the times of the moves run backward, at move {step}")
        latest = time
    if checked_time(replay.time) < latest:
        raise InvalidValueError("the times of the moves run past the game's own time")

    def is_over(step: int) -> bool:
        late = replay.moves[step].time >= (rules.time_limit or _LONGEST_TIME)
        return late or replay.board_at(step).status is not Status.PLAYING

    steps = range(len(replay.moves))
    if steps and is_over(steps[-1]):
        first = bisect_left(steps, True, key=is_over)
        raise InvalidValueError(f"move {first + 1} comes after the end of the game")


def checked_time(value: Any) -> float:
    is_number = isinstance(value, float | int | Real) and not isinstance(value, bool)
    if not is_number or not 0 <= value < _LONGEST_TIME:
        raise InvalidValueError(f"{brief(value)} is no time")
    return float(value)
