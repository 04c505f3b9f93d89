"""Every command, once: its label, its default keys, and the type of its value.

Menus, buttons, the keys and the help page are all made from this table. What a command does is up
to the page that is open, so one key may be bound to several: the page's own command comes first.
"""

import os
from collections.abc import Mapping
from types import MappingProxyType, NoneType, UnionType
from typing import NamedTuple

from minecore._core import Grade, InvalidValueError, Replay, brief

from ._scene import Command, File


class _Entry(NamedTuple):
    label: str
    keys: str = ""
    takes: type | UnionType = NoneType
    choice: str = ""


# Each menu's groups. The commands of no menu belong to the keys, or to one page.
_MENUS: dict[str, list[dict[str, _Entry]]] = {
    "Game": [
        {
            "new": _Entry("New game", "F2, N"),
            "restart": _Entry("Same board again", "Ctrl+R"),
            "levels": _Entry("Choose a level", "L"),
            "custom": _Entry("Custom board...", "C"),
            "resume_saved": _Entry("Resume the saved game", "B"),
        },
        {
            "open": _Entry("Open a file...", "Ctrl+O", str | os.PathLike | File | None),
            "save": _Entry("Save as...", "Ctrl+S", str | os.PathLike | None),
            "copy": _Entry("Copy the board's code", "Ctrl+C"),
            "paste": _Entry("Paste a code or position", "Ctrl+V", str | bytes | tuple | None),
        },
        {
            "watch": _Entry("Watch this game", "V", Replay | None),
            "history": _Entry("History", "I"),
            "records": _Entry("Records", "T"),
        },
        {"quit": _Entry("Quit", "Ctrl+Q")},
    ],
    "Play": [
        {
            "pause": _Entry("Pause", "P"),
            "undo": _Entry("Undo", "Ctrl+Z, U"),
            "redo": _Entry("Redo", "Ctrl+Y, Y"),
            "flag_mode": _Entry("Flag mode", "X"),
            "open_remaining": _Entry("Open remaining cells", "E"),
        },
        {
            "hint": _Entry("Hint", "H"),
            "hint_back": _Entry("Step back in a proof", "Backspace"),
            "odds": _Entry("Chances of a mine", "O"),
            "why": _Entry("Show me why", "W"),
        },
        {
            "practice": _Entry("Practice", "R", Grade | str | None),
            "analysis": _Entry("Analysis board", "A"),
        },
    ],
    "Options": [
        {
            "opening_move": _Entry("Opening move"),
            "marks": _Entry("Marks (?)"),
            "chords": _Entry("Chords"),
            "flag_around": _Entry("Flag around a number"),
            "counter_opens": _Entry("Open remaining"),
        },
        {
            "ordinary": _Entry("Ordinary boards", choice="board"),
            "fair": _Entry("Fair play", choice="board"),
            "no_guess": _Entry("No-guess boards", choice="board"),
            "easy": _Entry("No-guess: easy", choice="board"),
            "medium": _Entry("No-guess: medium", choice="board"),
            "hard": _Entry("No-guess: hard", choice="board"),
        },
        {
            "light": _Entry("Light theme", choice="theme"),
            "dark": _Entry("Dark theme", "D", choice="theme"),
            "classic": _Entry("Classic theme", choice="theme"),
        },
        {"sound": _Entry("Sound", "M"), "reduce_motion": _Entry("Reduce motion")},
        {
            "zoom_in": _Entry("Zoom in", "+, ="),
            "zoom_out": _Entry("Zoom out", "-"),
            "fit": _Entry("Fit the window", "0"),
        },
    ],
    "Help": [{"help": _Entry("Controls...", "F1, ?")}],
    "": [
        {
            "up": _Entry("Up", "Up", int | None),
            "down": _Entry("Down", "Down", int | None),
            "left": _Entry("Left", "Left", int | None),
            "right": _Entry("Right", "Right", int | None),
            "select": _Entry("Open", "Space"),
            "accept": _Entry("Accept", "Enter"),
            "flag": _Entry("Flag", "F"),
            "question": _Entry("Question mark"),
            "back": _Entry("Back", "Esc"),
        },
        {
            "pick": _Entry("Pick a row", takes=int),
            "next_board": _Entry("Kind of board", "G"),
            "confirm": _Entry("Yes", "Y"),
            "decline": _Entry("No", "N"),
            "tab": _Entry("Show a kind of game", takes=int, choice="tab"),
            "previous": _Entry("Previous", "Left"),
            "next": _Entry("Next", "Right"),
            "newer": _Entry("Newer", "PgUp"),
            "older": _Entry("Older", "PgDn"),
        },
        {
            "seek": _Entry("Go to a move", takes=int),
            "speed": _Entry("Change the speed", "F"),
            "previous_guess": _Entry("Previous guess", "PgUp"),
            "next_guess": _Entry("Next guess", "PgDn"),
        },
        {
            "brush": _Entry("Choose what a click writes", takes=str, choice="brush"),
            "write": _Entry("Write", takes=str | int),
            "more_mines": _Entry("More mines", ">"),
            "fewer_mines": _Entry("Fewer mines", "<"),
            "total": _Entry("Total of mines...", "#"),
            "size": _Entry("Size...", "S"),
            "clear": _Entry("Clear", "Delete"),
            "picture": _Entry("Picture", "K"),
            "top_side": _Entry("Top open", "^"),
            "bottom_side": _Entry("Bottom open", "_"),
            "left_side": _Entry("Left open", "["),
            "right_side": _Entry("Right open", "]"),
        },
    ],
}
_ENTRIES = {
    id: entry for groups in _MENUS.values() for group in groups for id, entry in group.items()
}
COMMANDS = {
    id: Command(id=id, label=entry.label, choice=entry.choice, menu=menu, group=group)
    for menu, groups in _MENUS.items()
    for group, entries in enumerate(groups)
    for id, entry in entries.items()
}
KEYS: Mapping[str, str] = MappingProxyType(
    {id: entry.keys for id, entry in _ENTRIES.items() if entry.keys}
)
# In rows and columns.
DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def known(command: str) -> str:
    if not isinstance(command, str) or command not in COMMANDS:
        raise InvalidValueError(f"there is no command {brief(command)}")
    return command


def arguments(command: str, value: object) -> tuple[object, ...]:
    """What to call a command's action with, once its value has been checked."""
    takes = _ENTRIES[known(command)].takes
    if not isinstance(value, takes):
        raise TypeError(f"the command {command!r} cannot take {brief(value)}")
    return () if takes is NoneType else (value,)


def button(
    id: str,
    label: str = "",
    *,
    value: int | str | None = None,
    on: bool | None = None,
    strong: bool = False,
) -> Command:
    """A page's button. The presenter fills in its keys, and whether it applies."""
    entry = _ENTRIES[id]
    return Command(
        id=id, label=label or entry.label, value=value, on=on, choice=entry.choice, strong=strong
    )


class KeyBindings:
    """The keys that one front end has bound, such as "F2, N" for `new`."""

    def __init__(self, keys: Mapping[str, str]) -> None:
        self._keys = {known(id): names for id, names in keys.items()}
        self._commands: dict[str, list[str]] = {}
        for id in COMMANDS:
            for key in self.of(id):
                self._commands.setdefault(key.casefold(), []).append(id)

    def __getitem__(self, command: str) -> str:
        return self._keys.get(command, "")

    def of(self, command: str) -> list[str]:
        return self[command].split(", ") if self[command] else []

    def first(self, command: str) -> str:
        """The key to name in a sentence, or nothing."""
        return self[command].partition(", ")[0]

    def bound_to(self, key: str) -> list[str]:
        return self._commands.get(key.casefold(), [])
