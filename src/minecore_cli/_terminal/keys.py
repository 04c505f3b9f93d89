"""What each key does, on each page."""

from collections.abc import Callable
from typing import NamedTuple

import minecore as mc

from .state import Page, State

_FAR = 10_000
_JUMP = 5
_STEPS = {
    "up k w": (-1, 0),
    "down j s": (1, 0),
    "left h a": (0, -1),
    "right l d": (0, 1),
    "s-up K W pageup": (-_JUMP, 0),
    "s-down J S pagedown": (_JUMP, 0),
    "s-left H A": (0, -_JUMP),
    "s-right L D": (0, _JUMP),
    "home": (0, -_FAR),
    "end": (0, _FAR),
}
_MOVES = {key: step for keys, step in _STEPS.items() for key in keys.split()}
_ENTER = " ", "c-m", "c-j"
_QUIT = "q", "Q", "c-c", "c-d", "<sigint>"


class Command(NamedTuple):
    key: str
    # Its word in the bar at the bottom, if it is a main key.
    word: str
    help: str
    run: Callable[[State], object]


COMMANDS = [
    Command("space", "open", "reveal; on a number, chord (Enter too)", State.open),
    Command("f", "flag", "flag, or clear a mark", State.flag),
    Command("m", "", "question mark", State.question),
    Command("e", "", "with 0 mines left, reveal the rest", lambda s: s.do(s.game.open_remaining)),
    Command("n", "new", "new game", lambda s: s.do(lambda: s.game.start(s.game.rules))),
    Command("ctrl-r", "", "the same board again", lambda s: s.do(s.game.restart)),
    Command("v", "level", "choose a level, or no-guess play", lambda s: s.show(Page.LEVELS)),
    Command("c", "", "resume a saved game", lambda s: s.do(s.game.resume_saved)),
    Command("p", "pause", "pause", State.toggle_pause),
    Command("u", "undo", "undo", lambda s: s.do(s.game.undo)),
    Command("y", "", "redo", lambda s: s.do(s.game.redo)),
    Command("i", "hint", "hint", State.ask_hint),
    Command("o", "odds", "show the chances of a mine", State.toggle_odds),
    Command("?", "help", "this help", lambda s: s.show(Page.HELP)),
    Command("q", "quit", "quit, and keep the game for next time", lambda s: None),
]
_BY_KEY = {command.key: command for command in COMMANDS}


def press(state: State, key: str) -> bool:
    """Act on a key, named as prompt_toolkit names it. False means quit."""
    if key in _QUIT:
        return False
    rows, columns = _MOVES.get(key, (0, 0))
    key = "space" if key in _ENTER else key.lower().replace("c-", "ctrl-")
    if state.page is Page.BOARD:
        if rows or columns:
            state.move(rows, columns)
        elif key in _BY_KEY:
            _BY_KEY[key].run(state)
    elif state.page is Page.SAVED:
        if key in ("y", "c", "space", "n"):
            state.answer_offer(resume=key != "n")
    elif state.page is Page.LEVELS:
        _choose_level(state, key, rows)
    elif rows:
        state.help_offset = max(state.help_offset + rows, 0)
    else:
        state.show(Page.BOARD)
    return True


def _choose_level(state: State, key: str, rows: int) -> None:
    digits = [str(number + 1) for number in range(len(mc.LEVELS))]
    if rows:
        state.level_choice = (state.level_choice + rows) % len(digits)
    elif key == "g":
        state.no_guess = not state.no_guess
    elif key == "space" or key in digits:
        state.start_level(digits.index(key) if key in digits else state.level_choice)
    elif key in ("escape", "v"):
        state.show(Page.BOARD)
