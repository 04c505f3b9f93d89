"""The analysis board: change any cell, and see what follows."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

import attrs

from minecore._core import Button, Cell, View, counted
from minecore._roles import Role

from .._coach.draft import Draft, Findings, examine, hint_for
from .._commands import button
from .._desk import Actions, Desk, joined, when
from .._scene import Page, Scene
from .board import BoardSheet
from .forms import FormSheet, read_rules, rules_fields

if TYPE_CHECKING:
    from minecore.formats import Reading

_BRUSHES = {".": "Hidden", "F": "Flag", **{digit: digit for digit in "012345678"}}


class AnalysisSheet(BoardSheet):
    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk)
        self._brush = "1"
        self._shows_odds = True
        self._earlier: list[Draft] = []
        self._show(draft)
        self.spotlight = min(draft.doubtful, default=None)
        self.cursor = self.cursor and (self.spotlight or self.cursor)

    @property
    def view(self) -> View:
        return self._view

    def to_share(self) -> "Reading":
        return self._draft.reading()

    def press(self, button: Button) -> None:
        super().press(button)
        if self.pointer and button is Button.RIGHT:
            self._toggle_flag(self.pointer)
        elif self.pointer:
            self._write(self.pointer, self._brush)

    def actions(self) -> Actions:
        draft, view = self._draft, self._view
        mines = draft.mines
        more = max(self._findings.fewest_mines, 1) if mines is None else mines + 1
        return {
            "brush": self._choose_brush,
            "write": lambda symbol: self._write(self.at_cursor(), str(symbol).upper()),
            "select": lambda: self._write(self.at_cursor(), self._brush),
            "flag": lambda: self._toggle_flag(self.at_cursor()),
            "odds": self._toggle_odds,
            "size": self._ask_size,
            "clear": lambda: self._change(Draft(("." * view.width,) * view.height, mines)),
            **when(more < view.height * view.width, more_mines=lambda: self._set_mines(more)),
            **when(mines, fewer_mines=lambda: self._set_mines((mines or 0) - 1)),
            **when(self._earlier, undo=lambda: self._show(self._earlier.pop())),
            **when(self._findings.has_hint, hint=self._hint),
            **when(self.advice.hinting, back=self.advice.forget_hint),
            **when(
                draft.doubtful,
                accept=lambda: self._change(attrs.evolve(draft, doubtful=frozenset())),
            ),
        }

    def scene(self) -> Scene:
        draft, findings, hinting = self._draft, self._findings, self.advice.hinting
        total = "mines unknown" if draft.mines is None else counted(draft.mines, "mine")
        title = f"analysis, {self._view.height}x{self._view.width}, {total}"
        first = button("accept", "Looks right", strong=True) if draft.doubtful else button("hint")
        return attrs.evolve(
            self.board_scene(Page.ANALYSIS, title, {} if hinting else findings.marks),
            message=self.advice.words or joined(self.news, findings.words),
            counter=None if draft.mines is None else self._view.mines_left,
            mood="calm",
            odds=findings.percents if self._shows_odds and not hinting else {},
            tools=tuple(
                button("brush", label, value=symbol, on=symbol == self._brush)
                for symbol, label in _BRUSHES.items()
            ),
            buttons=(
                first,
                button("odds", "Odds", on=self._shows_odds),
                button("fewer_mines", "Fewer mines"),
                button("more_mines", "More mines"),
                button("size", "Size..."),
                button("clear", "Clear"),
                button("paste", "Paste"),
                button("open", "Open..."),
                button("back"),
            ),
        )

    def _show(self, draft: Draft) -> None:
        was_hinting = self.advice.hinting

        def examined(findings: Findings) -> None:
            self._findings = findings
            if was_hinting and findings.has_hint:
                self._hint()

        self.say("")
        self._draft, self._view = draft, draft.view()
        self.cursor = self.cursor and self._view.nearest(self.cursor)
        self.advice.forget_hint()
        self.desk.worker.cancel(self)
        if draft.doubtful:
            self._findings = Findings(
                f"{counted(len(draft.doubtful), 'marked cell')} could not be read for sure. "
                "Write what each should be, or say that it all looks right.",
                dict.fromkeys(draft.doubtful, Role.FAULT),
            )
        else:
            self._findings = Findings("Thinking...")
            self.consulted(self._view)
            self.later("examine", partial(examine, draft), examined)

    def _change(self, draft: Draft) -> None:
        if draft != self._draft:
            self._earlier.append(self._draft)
            self._show(draft)

    def _write(self, cell: Cell, symbol: str) -> None:
        if symbol in _BRUSHES:
            self._change(self._draft.with_cell(cell, symbol))

    def _toggle_flag(self, cell: Cell) -> None:
        self._write(cell, "F" if self._draft.rows[cell[0]][cell[1]] == "." else ".")

    def _choose_brush(self, symbol: str) -> None:
        self._brush = symbol if symbol in _BRUSHES else self._brush

    def _set_mines(self, mines: int) -> None:
        self._change(attrs.evolve(self._draft, mines=mines))

    def _toggle_odds(self) -> None:
        self._shows_odds = not self._shows_odds or self.advice.hinting
        self.advice.forget_hint()

    def _hint(self) -> None:
        self.advice.step_on(self._view, partial(hint_for, self._draft))

    def _ask_size(self) -> None:
        def submit(typed: Mapping[str, str]) -> dict[str, str]:
            rules, problems = read_rules({**typed, "mines": typed["mines"] or "0"})
            if not problems:
                self.desk.back_to(self)
                mines = rules.mines if typed["mines"] else None
                self._change(self._draft.resized(rules.height, rules.width, mines))
            return problems

        view = self._view
        fields = rules_fields(height=view.height, width=view.width, mines=self._draft.mines)
        fields[-1] = attrs.evolve(fields[-1], label="Mines in all (empty: unknown)")
        self.desk.open(FormSheet(self.desk, "Size and mines", fields, "Set", submit))
