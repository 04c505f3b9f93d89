"""The analysis board: change any cell, side or the total, and see what follows."""

from collections import deque
from collections.abc import Mapping
from functools import partial

import attrs

from minecore._core import LEVELS, Button, Cell, View, counted
from minecore.formats import SIDES, Reading, Side
from minecore.pictures import Role

from .._coach.draft import Draft, Findings, examine, hint_for
from .._commands import button
from .._scene import Command, Field, Page, Scene
from .._wording import joined, name_cell
from .base import Actions, Context, when
from .board import BoardPage
from .forms import FormPage, read_rules, rules_fields

_BRUSHES = {".": "Hidden", "F": "Flag", **{digit: digit for digit in "012345678"}}
_MOST_UNDONE = 1000
_MOST_DOUBTS_TOLD = 3
_TOTAL_LABEL = "Mines in all (empty: unknown)"


class AnalysisPage(BoardPage):
    """There is only one, which keeps its positions while it is closed."""

    shares_a_game = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._brush = "1"
        self._shows_odds = self._shows_picture = True
        # The last is on show, and Undo goes back to the others.
        self._drafts: deque[Draft] = deque(maxlen=_MOST_UNDONE)

    @property
    def view(self) -> View:
        return self._view

    @property
    def is_blank(self) -> bool:
        return not self._drafts

    @property
    def _draft(self) -> Draft:
        return self._drafts[-1]

    def open(self, draft: Draft | None = None) -> None:
        """Come on top, with this position or else the one that was left here."""
        self.context.open(self)
        self.context.note_help_for_saves()
        self.advice.forget_hint()
        if draft is not None:
            self._drafts.append(draft)
            self._shows_picture = True
        self._show()
        self.pointer, self.spotlight = None, min(self._draft.reading.doubtful, default=None)
        self.cursor = self.cursor and (self.spotlight or self.cursor)

    def to_share(self) -> Reading:
        return self._draft.reading

    def marks_on_show(self) -> tuple[Mapping[Cell, Role], Mapping[Cell, int]]:
        """The solver's marks, and the odds."""
        if self.advice.hinting:
            return self.advice.marks, {}
        return self._findings.marks, self._findings.percents if self._shows_odds else {}

    def typed(self, key: str) -> Command | None:
        return button("write", value=key) if key in _BRUSHES and key != "F" else None

    def press(self, button: Button) -> None:
        super().press(button)
        if self.pointer and button is Button.RIGHT:
            self._toggle_flag(self.pointer)
        elif self.pointer:
            self._write(self._brush, self.pointer)

    def actions(self) -> Actions:
        draft, view, total = self._draft, self._view, self._draft.total
        sides = {f"{side}_side": partial(self._switch_side, side) for side in SIDES}
        has_room = total is None or total + 1 < view.height * view.width
        return {
            **self.advice.actions(),
            **sides,
            "brush": self._choose_brush,
            "write": lambda symbol: self.at_key(partial(self._write, str(symbol).upper())),
            "select": lambda: self.at_key(partial(self._write, self._brush)),
            "flag": lambda: self.at_key(self._toggle_flag),
            "odds": self._toggle_odds,
            "size": self._ask_size,
            "total": self._ask_total,
            "clear": self._clear,
            **when(has_room, more_mines=partial(self._change_total, 1)),
            **when(total != 0, fewer_mines=partial(self._change_total, -1)),
            **when(draft.picture, picture=self._toggle_picture),
            **when(len(self._drafts) > 1, undo=self._undo),
            **when(self._findings.has_hint, hint=self._hint),
            **when(self.advice.hinting, back=self.advice.forget_hint),
            **when(
                draft.reading.doubtful,
                accept=lambda: self._change(draft.changed(doubtful=frozenset())),
            ),
        }

    def scene(self) -> Scene:
        draft, reading, view = self._draft, self._draft.reading, self._view
        marks, odds = self.marks_on_show()
        total = "mines unknown" if draft.total is None else counted(draft.total, "mine")
        what = "part of a board" if reading.open_sides else total
        checked = button("accept", "Looks right", strong=True)
        # A screenshot's game has one total, which is typed and not tried out.
        asks_total = draft.total is None or draft.picture is not None
        return attrs.evolve(
            self.board_scene(
                Page.ANALYSIS, f"Analysis: {view.height} × {view.width}, {what}", marks
            ),
            message=joined(self.news, self.advice.words or self._findings.words),
            counter=None if draft.total is None else view.mines_left,
            has_face=False,
            mood="calm",
            odds=odds,
            open_sides=reading.open_sides,
            picture=draft.picture if self._shows_picture else None,
            tools=(
                *(
                    button("brush", label, value=symbol, on=symbol == self._brush)
                    for symbol, label in _BRUSHES.items()
                ),
                *(button(f"{side}_side", on=side in reading.open_sides) for side in SIDES),
            ),
            buttons=(
                checked if reading.doubtful else self.advice.hint_button(),
                *self.advice.back_button(),
                button("odds", "Odds", on=self._shows_odds),
                *[button("picture", on=self._shows_picture)] * bool(draft.picture),
                *map(button, ["total"] if asks_total else ["fewer_mines", "more_mines"]),
                button("size"),
                button("clear"),
                button("undo"),
                button("paste", "Paste"),
                button("open", "Open..."),
                button("back"),
            ),
            shortcuts=(attrs.evolve(button("select", "Write"), keys="0-8 ."), button("flag")),
        )

    def _show(self) -> None:
        draft, was_hinting = self._draft, self.advice.hinting

        def examined(findings: Findings) -> None:
            self._findings = findings
            if was_hinting and findings.has_hint:
                self._hint()

        self.say("")
        self.note_help()
        self._view = draft.view()
        self.cursor = self.cursor and self._view.nearest(self.cursor)
        self.pointer = self.pointer and self._view.nearest(self.pointer)
        self.advice.forget_hint()
        self.context.worker.cancel(self)
        if doubtful := draft.reading.doubtful:
            self._findings = Findings(_doubts(draft.reading), dict.fromkeys(doubtful, Role.FAULT))
        else:
            self._findings = Findings("Thinking...")
            self.later("examine", partial(examine, draft), examined)

    def _change(self, draft: Draft) -> None:
        if draft != self._draft:
            # The picture would hide a cell that has been written over.
            self._shows_picture &= draft.reading.rows == self._draft.reading.rows
            self.context.notes.clear()
            self._drafts.append(draft)
            self._show()

    def _undo(self) -> None:
        self._drafts.pop()
        self._show()

    def _write(self, symbol: str, cell: Cell) -> None:
        if symbol in _BRUSHES:
            self._change(self._draft.with_cell(cell, symbol))

    def _toggle_flag(self, cell: Cell) -> None:
        self._write("F" if self._draft.reading.rows[cell[0]][cell[1]] == "." else ".", cell)

    def _switch_side(self, side: Side) -> None:
        self._change(self._draft.with_side_switched(side))

    def _clear(self) -> None:
        self._change(
            Draft(Reading(("." * self._view.width,) * self._view.height, self._draft.total))
        )

    def _choose_brush(self, symbol: str) -> None:
        self._brush = symbol if symbol in _BRUSHES else self._brush

    def _toggle_odds(self) -> None:
        self._shows_odds = not self._shows_odds or self.advice.hinting
        self.advice.forget_hint()

    def _toggle_picture(self) -> None:
        self._shows_picture = not self._shows_picture

    def _hint(self) -> None:
        self.advice.step_on(partial(hint_for, self._draft))

    def _change_total(self, by: int) -> None:
        if self._draft.total is None:
            self._ask_total()
        else:
            self._change(self._draft.changed(mines=self._draft.total + by))

    def _ask_total(self) -> None:
        """Where the size is a level's, that level's total is offered."""
        reading, size = self._draft.reading, (self._view.height, self._view.width)
        usual = (rules.mines for rules in LEVELS.values() if (rules.height, rules.width) == size)
        offered = next(usual, None) if reading.mines is None else reading.mines
        self._ask("Total of mines", rules_fields(mines=offered))
        if reading.open_sides:
            self.context.top.say("The total is used only once every side is closed.")

    def _ask_size(self) -> None:
        view, mines = self._view, self._draft.reading.mines
        self._ask("Size and mines", rules_fields(height=view.height, width=view.width, mines=mines))

    def _ask(self, headline: str, fields: list[Field]) -> None:
        """A form whose last field is the total, which may be left empty."""

        def submit(typed: Mapping[str, str]) -> dict[str, str]:
            size = {"height": str(self._view.height), "width": str(self._view.width)}
            rules, problems = read_rules({**size, **typed, "mines": typed["mines"] or "0"})
            if not problems:
                self.context.back_to(self)
                mines = rules.mines if typed["mines"] else None
                self._change(self._draft.resized(rules.height, rules.width, mines))
            return problems

        fields[-1] = attrs.evolve(fields[-1], label=_TOTAL_LABEL)
        self.context.open(FormPage(self.context, headline, fields, "Set", submit))


def _doubts(reading: Reading) -> str:
    """It says what the cells were taken for, since the player's picture does not show that."""
    cells = sorted(reading.doubtful)
    names = {".": "hidden", "F": "a flag", "0": "empty"}
    taken = []
    for row, column in cells[:_MOST_DOUBTS_TOLD]:
        symbol = reading.rows[row][column]
        taken.append(f"{name_cell((row, column))} as {names.get(symbol, symbol)}")
    more = ", and so on" * (len(cells) > _MOST_DOUBTS_TOLD)
    return (
        f"{counted(len(cells), 'marked cell')} could not be read for sure. "
        f"Taken: {', '.join(taken)}{more}. Correct what is wrong, or say that it looks right."
    )
