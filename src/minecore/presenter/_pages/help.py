"""The rules in brief, and the front end's own controls."""

from collections.abc import Mapping

from .._commands import TABLE, button
from .._desk import Actions, Desk
from .._scene import Page, Row, Scene
from .lists import ListSheet


class HelpSheet(ListSheet):
    is_dialog = True

    def __init__(self, desk: Desk, controls: Mapping[str, Mapping[str, str]]) -> None:
        super().__init__(desk)
        commands = {
            desk.keys[id]: command.label.rstrip(".")
            for id, command in TABLE.items()
            if id in desk.keys and command.menu
        }
        self._rows = tuple(
            Row(cells=(keys, meaning), section=section, enabled=False)
            for section, lines in {**controls, "Commands": commands}.items()
            for keys, meaning in lines.items()
        )

    def rows(self) -> tuple[Row, ...]:
        return self._rows

    def actions(self) -> Actions:
        return {"select": self.close, "accept": self.close, "help": self.close}

    def scene(self) -> Scene:
        return Scene(
            page=Page.HELP,
            title="controls",
            headline="Controls",
            message="Open every cell that is no mine. A number counts the mines that touch it. "
            "A chord opens the other neighbours of a number that has that many flags. Hints, "
            "chances and undo make a game assisted: it counts, but sets no record. 3BV is the "
            "fewest clicks that win a board, and efficiency is that divided by yours.",
            rows=self._rows,
            selected=self.selected,
            buttons=(button("back", "Close", strong=True),),
        )
