"""Which key is which of the presenter's commands."""

from minecore.presenter import Page, Presenter, Scene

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
# From prompt_toolkit's names to those that are shown.
_NAMES = {" ": "space", "c-m": "enter", "c-j": "enter", "escape": "esc"}
_INTERRUPTS = "c-c", "c-d", "<sigint>"

KEYS = {
    "select": "space",
    "accept": "enter",
    "back": "esc",
    "flag": "f",
    "question": "m",
    "open_remaining": "e",
    "new": "n",
    "restart": "ctrl-r",
    "levels": "v",
    "custom": "+",
    "resume_saved": "c",
    "pause": "p",
    "undo": "u",
    "redo": "y",
    "hint": "i",
    "odds": "o",
    "why": "x",
    "watch": "r",
    "practice": "t",
    "analysis": "b",
    "history": "z",
    "records": "=",
    "open": "ctrl-o",
    "save": "ctrl-s",
    "copy": "ctrl-y",
    "paste": "ctrl-v",
    "help": "?",
    "quit": "q",
}
# Pasted text with only these in it is a game's moves, and no code or position.
KEYS_OF_PLAY = {*(key for key in _MOVES if len(key) == 1), KEYS["flag"], KEYS["question"], *" \r\n"}
_ON_A_PAGE = {
    Page.LEVELS: {"no_guess": "g", "grade": "e", "fair": "f", "back": "v"},
    Page.OFFER: {"accept": "y", "select": "c", "decline": "n"},
    Page.REPLAY: {"pause": "space", "speed": "f", "previous_guess": "[", "next_guess": "]"},
    Page.EXERCISE: {"next": "n"},
    Page.ANALYSIS: {"more_mines": "+", "fewer_mines": "-", "size": "x", "clear": "e"},
}
# Shown only: these are moves.
_ARROWS = {"previous": "left", "next": "right"}
CONTROLS = {
    "On the board": {
        "arrows, hjkl, wasd": "move; with Shift, five cells",
        "space, enter": "reveal; on a number, chord",
        "f, m": "flag, question mark",
        "mouse": "left reveals or chords, right flags, the wheel scrolls",
    },
    "In a replay": {"space, f": "play or pause, speed", "arrows, [, ]": "step, or jump to a guess"},
    "On the analysis board": {
        "0 to 8, ., f": "write a number, a hidden cell, a flag",
        "+, -, x, e": "more mines, fewer mines, size, empty grid",
    },
}


def key_for(command: str, page: Page) -> str:
    return (_ARROWS | KEYS | _ON_A_PAGE.get(page, {})).get(command, "")


class Keyboard:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        # The first character typed into a field replaces what it offered.
        self._typed_in: str | None = None

    def press(self, key: str, scene: Scene) -> None:
        """Act on a key, named as prompt_toolkit names it."""
        presenter, page = self._presenter, scene.page
        name = _NAMES.get(key) or key.lower().replace("c-", "ctrl-")
        self._typed_in = self._typed_in if scene.fields else None
        if key in _INTERRUPTS:
            presenter.run("quit")
        elif scene.fields and name not in ("enter", "esc"):
            self.type(key, scene)
        elif key in _MOVES:
            presenter.move(*_MOVES[key])
        elif page is Page.HELP and name != "q":
            presenter.run("back")
        elif page is Page.ANALYSIS and key in tuple("012345678."):
            presenter.run("write", key)
        elif page is Page.LEVELS and key in tuple("123456789"):
            presenter.run("pick", int(key) - 1)
        else:
            bound = [*_ON_A_PAGE.get(page, {}).items(), *KEYS.items()]
            if command := next((command for command, each in bound if each == name), None):
                presenter.run(command)

    def type(self, key: str, scene: Scene, *, pasted: bool = False) -> None:
        field = scene.fields[scene.selected or 0]
        if len(key) == 1 or pasted:
            text = field.text * (self._typed_in == field.name) + key
        elif key in ("c-h", "c-u"):
            text = field.text[:-1] if key == "c-h" else ""
        else:
            self._typed_in = None
            self._presenter.move({"up": -1, "s-tab": -1, "down": 1, "c-i": 1}.get(key, 0), 0)
            return
        self._typed_in = field.name
        self._presenter.fill(field.name, text)
