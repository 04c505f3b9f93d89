"""The terminal's keys: which is bound to which command, and typing into a form."""

from minecore.presenter import Presenter, Scene

# These differ from the window's, since hjkl and wasd move, and Ctrl-C and Ctrl-Z are taken.
KEYS = {
    "up": "Up, k, w",
    "down": "Down, j, s",
    "left": "Left, h, a",
    "right": "Right, l, d",
    "select": "Space",
    "accept": "Enter",
    "back": "Esc",
    "flag": "f",
    "question": "m",
    "flag_mode": "g",
    "open_remaining": "e",
    "new": "n",
    "restart": "Ctrl+r",
    "levels": "v",
    "custom": "+",
    "next_board": "g",
    "resume_saved": "c",
    "confirm": "y, c",
    "decline": "n",
    "pause": "p",
    "undo": "u",
    "redo": "y",
    "hint": "i",
    "hint_back": "Backspace",
    "odds": "o",
    "why": "x",
    "watch": "r",
    "practice": "t",
    "analysis": "b",
    "history": "z",
    "records": "=",
    "open": "Ctrl+o",
    "save": "Ctrl+s",
    "copy": "Ctrl+y",
    "paste": "Ctrl+v",
    "help": "?",
    "quit": "q",
    # In the history and in a replay.
    "previous": "Left, h, a",
    "next": "Right, l, d",
    "newer": "PgUp",
    "older": "PgDn",
    "speed": "f",
    "previous_guess": "[",
    "next_guess": "]",
    # On the analysis board.
    "more_mines": "+",
    "fewer_mines": "-",
    "total": "#",
    "size": "x",
    "clear": "e",
    "top_side": "^",
    "bottom_side": "_",
    "left_side": "[",
    "right_side": "]",
}
# For the help page, which knows the keys already.
CONTROLS = {
    "Mouse": {
        "Left click": "Open; on a number, chord",
        "Right click": "Flag",
        "Wheel": "Move up or down",
    }
}
# From prompt_toolkit's names to the presenter's, for all the keys that are no character.
NAMES = {
    **{arrow: arrow for arrow in ("up", "down", "left", "right")},
    **{f"s-{arrow}": f"Shift+{arrow}" for arrow in ("up", "down", "left", "right")},
    **{f"c-{letter}": f"Ctrl+{letter}" for letter in "cdorsuvy"},
    "<sigint>": "Ctrl+c",
    "c-m": "Enter",
    "c-j": "Enter",
    "c-h": "Backspace",
    "c-i": "Tab",
    "s-tab": "Shift+Tab",
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "home": "Home",
    "end": "End",
}
# Pasted text with only these in it is a game's moves, and no code or position.
KEYS_OF_PLAY = frozenset("hjklwasdHJKLWASDfm \r\n")
# The rows and columns that these keys move, where the page has no other use for them.
_LEAPS = {"PgUp": (-5, 0), "PgDn": (5, 0), "Home": (0, -10_000), "End": (0, 10_000)}


class Keyboard:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        # The field that has been typed in. The first character replaces what a field offered.
        self._typed_in: str | None = None

    def press(self, key: str, scene: Scene, *, cursor_in_sight: bool) -> None:
        """Act on a key, named as prompt_toolkit names it."""
        presenter, name = self._presenter, NAMES.get(key, key)
        self._typed_in = self._typed_in if scene.fields else None
        if name in ("Ctrl+c", "Ctrl+d"):
            presenter.run("quit")
        elif scene.fields and name not in ("Enter", "Esc"):
            self._edit(name, scene)
        elif command := presenter.command_for(_bound_name(name), cursor_in_sight=cursor_in_sight):
            presenter.run(command.id, command.value)
        elif name in _LEAPS:
            presenter.move(*_LEAPS[name])

    def type(self, text: str, scene: Scene) -> None:
        """Add to the form's selected field."""
        field = scene.fields[scene.selected or 0]
        self._fill(field.name, field.text * (self._typed_in == field.name) + text)

    def _edit(self, key: str, scene: Scene) -> None:
        field = scene.fields[scene.selected or 0]
        if len(key) == 1:
            self.type(key, scene)
        elif key in ("Backspace", "Ctrl+u"):
            self._fill(field.name, field.text[:-1] if key == "Backspace" else "")
        else:
            self._typed_in = None
            self._presenter.move({"up": -1, "Shift+Tab": -1, "down": 1, "Tab": 1}.get(key, 0), 0)

    def _fill(self, name: str, text: str) -> None:
        self._typed_in = name
        self._presenter.fill(name, text)


def _bound_name(name: str) -> str:
    """As `KEYS` would have it. A capital letter moves as its small one does with Shift."""
    return "Space" if name == " " else f"Shift+{name}" if name.isupper() else name
