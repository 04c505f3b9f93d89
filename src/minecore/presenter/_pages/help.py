"""The rules in brief, and the controls: the front end's own, and the keys that it has bound."""

from collections.abc import Mapping
from itertools import zip_longest

from .._commands import COMMANDS, KeyBindings, button
from .._scene import Page, Row, Scene
from .base import Actions, Context, ListPage

# The keys that no menu shows: for each line, its commands and what they do.
_PAGE_KEYS = {
    "On the board": {
        "select accept": "Open; on a number, chord",
        "flag": "Flag, or clear a mark",
        "question": "Question mark",
        "back": "Back",
    },
    "In the level chooser": {"next_board": "Another kind of board"},
    "In a replay": {
        "select": "Play or pause",
        "previous next": "One move back or on",
        "previous_guess next_guess": "The previous or the next guess",
        "speed": "Change the speed",
        "accept": "Play on from here",
    },
    "On the analysis board": {
        "more_mines fewer_mines total": "One mine more or fewer; the total",
        "size": "Change the size",
        "clear": "An empty grid",
        "top_side bottom_side left_side right_side": "Open or close the top, bottom, left, right",
        "picture": "Your picture, or the cells",
    },
}


class HelpPage(ListPage):
    is_dialog = True

    def __init__(self, context: Context, controls: Mapping[str, Mapping[str, str]]) -> None:
        super().__init__(context)
        self._rows = tuple(
            Row(cells=(keys, meaning), section=section, enabled=False)
            for section, lines in (_key_sections(context.keys) | dict(controls)).items()
            for keys, meaning in lines.items()
            if keys
        )

    def rows(self) -> tuple[Row, ...]:
        return self._rows

    def actions(self) -> Actions:
        return {"select": self.close, "accept": self.close, "help": self.close}

    def scene(self) -> Scene:
        return Scene(
            page=Page.HELP,
            title="Controls",
            headline="Controls",
            message="Open every cell that is no mine. A number counts the mines that touch it. "
            "A chord opens the other neighbours of a number that has that many flags. Hints, odds, "
            "undo, the analysis board, and saving or copying make a game assisted: it sets no "
            "record. 3BV is the fewest clicks that win a board, and efficiency is that divided by "
            "yours.",
            rows=self._rows,
            selected=self.selected,
            buttons=(button("back", "Close", strong=True),),
        )


def _key_sections(keys: KeyBindings) -> dict[str, Mapping[str, str]]:
    sections: dict[str, Mapping[str, str]] = {
        section: {
            ", ".join(filter(None, map(keys.first, ids.split()))): meaning
            for ids, meaning in lines.items()
        }
        for section, lines in _PAGE_KEYS.items()
    }
    if arrows := _arrows(keys):
        # A front end that binds the arrows gets its keys from `command_for`, digits and all.
        for section, line in {
            "On the board": {arrows: "Move; with Shift, five cells"},
            "In the level chooser": {"1 to 6": "Pick a level"},
            "On the analysis board": {"0 to 8, full stop": "Write that number; hide the cell"},
        }.items():
            sections[section] = {**line, **sections[section]}
    sections["Commands"] = {
        keys[id]: command.label.rstrip(".") for id, command in COMMANDS.items() if command.menu
    }
    return sections


def _arrows(keys: KeyBindings) -> str:
    """Each set of four keys as one word, as in "Arrows, hjkl"."""
    sets = zip_longest(*map(keys.of, ("left", "down", "up", "right")), fillvalue="")
    words = ("".join(four) for four in sets)
    usual_names = {"leftdownupright": "Arrows", "aswd": "wasd"}
    return ", ".join(usual_names.get(word.lower(), word) for word in words)
