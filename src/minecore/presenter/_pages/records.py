"""Past games: the records of each level, and the history of them all. A row opens its replay."""

import os
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from minecore._core import Mode, counted, printable, whole_number
from minecore.records import PastGame, Summary, Win, history, summaries

from .._commands import button
from .._desk import Actions, Desk, joined, when
from .._scene import Page, Row, Scene
from .lists import ListSheet

_Opener: TypeAlias = Callable[[str | os.PathLike[str]], object]
_PAGE_LENGTH = 50
_NOTHING_YET = "No finished games yet."


class RecordsSheet(ListSheet):
    is_dialog = True

    def __init__(self, desk: Desk, open_file: _Opener) -> None:
        super().__init__(desk)
        self._open_file = open_file
        self._summaries: list[Summary] = []
        self._tab = 0
        self.say("Reading the records...")
        self.later("records", partial(summaries, folder=desk.folder, variants=True), self._read)

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(
                cells=(
                    f"{win.seconds:.2f} s",
                    f"{win.bbbv}",
                    f"{win.bbbv_per_second:.2f}",
                    f"{win.efficiency:.0%}",
                    win.local_time,
                ),
                enabled=win.path is not None,
            )
            for win in self._best()
        )

    def picked(self, place: int) -> None:
        self._open_file(self._best()[place].path or "")

    def move(self, rows: int, columns: int) -> None:
        if columns:
            self._turn_to(self._tab + (1 if columns > 0 else -1))
        else:
            super().move(rows, 0)

    def actions(self) -> Actions:
        turning = when(
            len(self._summaries) > 1,
            previous=lambda: self._turn_to(self._tab - 1),
            next=lambda: self._turn_to(self._tab + 1),
        )
        return super().actions() | turning | {"tab": self._turn_to}

    def scene(self) -> Scene:
        summary = self._summaries[self._tab] if self._summaries else None
        headline = _kind(summary) if summary else "Records"
        return Scene(
            page=Page.RECORDS,
            title="records",
            headline=headline,
            lead=f"{headline}:" if summary else "",
            message=self.news or (_tallies(summary) if summary else _NOTHING_YET),
            columns=("Best times", "3BV", "3BV/s", "Efficiency", "Date") if self._best() else (),
            rows=self.rows(),
            selected=self.selected,
            plot=tuple(win.seconds for win in summary.recent) if summary else (),
            tools=tuple(
                button("tab", _kind(each), value=place, on=place == self._tab)
                for place, each in enumerate(self._summaries)
            ),
            buttons=(button("history"), button("back", "Close")),
        )

    def _best(self) -> tuple[Win, ...]:
        return self._summaries[self._tab].best if self._summaries else ()

    def _read(self, found: list[Summary]) -> None:
        game, kinds = self.desk.game, list(map(_kind, found))
        in_play = Mode(game.no_guess, game.grade, game.fair).title(game.rules)
        self._summaries = found
        self._turn_to(kinds.index(in_play) if in_play in kinds else 0)

    def _turn_to(self, tab: int) -> None:
        self.say("")
        self._tab = whole_number(tab, "tab") % max(len(self._summaries), 1)
        self.selected = self.selected and 0


class HistorySheet(ListSheet):
    def __init__(self, desk: Desk, open_file: _Opener) -> None:
        super().__init__(desk)
        self._open_file = open_file
        self._games: list[PastGame] = []
        self._rows: tuple[Row, ...] = ()
        self._offset, self._has_older = 0, False
        self._turn_to(0)

    def rows(self) -> tuple[Row, ...]:
        return self._rows

    def picked(self, place: int) -> None:
        self.selected = place
        self._open_file(self._games[place].path or "")

    def move(self, rows: int, columns: int) -> None:
        if not columns:
            super().move(rows, 0)
        elif turn := self.actions().get("next" if columns > 0 else "previous"):
            turn()

    def actions(self) -> Actions:
        return {
            **super().actions(),
            **when(self._offset, previous=lambda: self._turn_to(self._offset - _PAGE_LENGTH)),
            **when(self._has_older, next=lambda: self._turn_to(self._offset + _PAGE_LENGTH)),
        }

    def scene(self) -> Scene:
        first, last = self._offset + 1, self._offset + len(self._games)
        paged = self._offset or self._has_older
        which = f"Games {first:,} to {last:,}" if paged else counted(last, "game")
        shown = f"{which}, newest first. Pick one to watch it."
        return Scene(
            page=Page.HISTORY,
            title="history",
            headline="History",
            lead="History.",
            message=self.news or (shown if self._games else _NOTHING_YET),
            columns=("Date", "Level", "Result", "Time", "3BV/s") if self._games else (),
            rows=self._rows,
            selected=self.selected,
            buttons=(
                button("previous", "Newer"),
                button("next", "Older"),
                button("records", "Records"),
                button("back"),
            ),
        )

    def _turn_to(self, offset: int) -> None:
        def read(games: list[PastGame]) -> None:
            self.say("")
            self._games, self._has_older = games[:_PAGE_LENGTH], len(games) > _PAGE_LENGTH
            self._offset, self._rows = offset, tuple(map(_row, self._games))
            self.selected = self.selected and 0

        self.say("Reading the history...")
        work = partial(history, folder=self.desk.folder, limit=_PAGE_LENGTH + 1, offset=offset)
        self.later("history", work, read)


def _kind(each: Summary | PastGame) -> str:
    return printable(each.title)


def _tallies(summary: Summary) -> str:
    rate, efficiency = summary.best_bbbv_per_second, summary.best_efficiency
    return joined(
        f"Won {summary.wins:,} of {summary.games:,} ({summary.win_rate:.0%}); "
        f"assisted {summary.assisted:,}, repeats {summary.repeats:,}.",
        f"Streak {summary.streak} now, {summary.best_streak} at best.",
        f"Best 3BV/s {rate:.2f}, best efficiency {efficiency:.0%}."
        if summary.best
        else "No win without help yet.",
    )


def _row(game: PastGame) -> Row:
    remark = ", assisted" if game.assisted else ", repeat" if game.repeat else ""
    rate = game.bbbv_per_second
    cells = (
        game.local_time,
        _kind(game),
        f"{'won' if game.won else 'lost'}{remark}",
        f"{game.seconds:.2f} s",
        "-" if rate is None else f"{rate:.2f}",
    )
    return Row(cells=cells, enabled=game.path is not None)
