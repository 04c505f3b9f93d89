"""Saves: lines of `KEY:LENGTH:VALUE`, with a game ID and then a line for each step."""

import re
from collections.abc import Iterator

import attrs

from minecore._core import (
    Action,
    Cell,
    FormatError,
    Move,
    Replay,
    Rules,
    Status,
    TimedMove,
    apply,
    brief,
    checked_cell,
    numbered_lines,
)

from .._bytes import number
from .._document import Document, of_replay
from . import ids

HEADER = re.compile(r"\s*SAVEFILE *:", re.IGNORECASE)
_LINE = re.compile(r"([A-Z]+) *:([0-9]{1,9}):(.*)")
_MOVE = re.compile(r"([OFC])([0-9]+),([0-9]+)")
_SECONDS = re.compile(r"[0-9]{1,9}(\.[0-9]*)?")
_ACTIONS = {"O": Action.REVEAL, "F": Action.FLAG, "C": Action.CHORD}
_NEEDED = "GAME", "CPARAMS", "DESC", "STATEPOS"
_SOLVED = "the game was given up with Solve, and is read as it stood before that"


def read(text: str) -> Document:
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
    dealt = ids.read(f"{fields['CPARAMS']}:{fields['DESC']}")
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
