"""Past games, on one page: a tab for all of them, and one for the records of each kind of game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from minecore._core import counted, heading, printable
from minecore.records import PastGame, Summary, Win

from .._coach.result import summary_for
from .._commands import button
from .._scene import Figure, Page, Row, Scene
from .._wording import joined
from .base import Actions, Context, ListPage, when

_GAMES_A_PAGE = 50


class HistoryPage(ListPage):
    """It opens at the records for games like the one in play if `records`, else at all games."""

    def __init__(self, context: Context, watch: Callable[[Path], object], *, records: bool) -> None:
        super().__init__(context)
        self._watch = watch
        self._summaries: list[Summary] = []
        self._games: list[PastGame] = []
        # The first tab is for all games, and the rest follow the summaries.
        self._tab = self._offset = 0
        self._has_older = False
        self._rows: tuple[Row, ...] = ()
        self._turn_page(0)
        self.later("records", context.summaries, partial(self._add_tabs, records))

    @property
    def _summary(self) -> Summary | None:
        return self._summaries[self._tab - 1] if self._tab else None

    def rows(self) -> tuple[Row, ...]:
        return self._rows

    def picked(self, place: int) -> None:
        self.selected = place
        if path := (self._summary.best if self._summary else self._games)[place].path:
            self._watch(path)

    def move(self, rows: int, columns: int) -> None:
        if columns:
            self._show_tab(self._tab + (1 if columns > 0 else -1))
        else:
            super().move(rows, 0)

    def actions(self) -> Actions:
        listing, offset = not self._tab, self._offset
        return {
            **super().actions(),
            "tab": self._show_tab,
            **when(
                self._summaries,
                previous=lambda: self._show_tab(self._tab - 1),
                next=lambda: self._show_tab(self._tab + 1),
            ),
            **when(listing and offset, newer=lambda: self._turn_page(offset - _GAMES_A_PAGE)),
            **when(
                listing and self._has_older, older=lambda: self._turn_page(offset + _GAMES_A_PAGE)
            ),
        }

    def scene(self) -> Scene:
        summary, tabs = self._summary, ["All games", *map(_kind, self._summaries)]
        headline = _kind(summary) if summary else "History"
        columns = (
            ("Best times", "3BV", "3BV/s", "Efficiency", "Date")
            if summary
            else ("Date", "Level", "Result", "Time", "3BV/s")
        )
        is_paged = not summary and (self._offset > 0 or self._has_older)
        return Scene(
            page=Page.RECORDS if summary else Page.HISTORY,
            title="History and records",
            headline=headline,
            lead=f"{headline}.",
            message=self.news or (_tally(summary) if summary else self._which_games()),
            figures=_figures(summary) if summary else (),
            plot=tuple(win.seconds for win in summary.recent) if summary else (),
            columns=columns if self._rows else (),
            rows=self._rows,
            selected=self.selected,
            tools=tuple(
                button("tab", label, value=place, on=place == self._tab)
                for place, label in enumerate(tabs if self._summaries else ())
            ),
            buttons=(*[button("newer"), button("older")] * is_paged, button("back")),
            shortcuts=(button("next", "Next tab"),) * bool(self._summaries),
        )

    def _which_games(self) -> str:
        if not self._games:
            return "No finished games yet."
        first, last = self._offset + 1, self._offset + len(self._games)
        is_paged = self._offset or self._has_older
        which = f"Games {first:,} to {last:,}" if is_paged else counted(last, "game")
        return f"{which}, newest first. Pick one to watch it, or to play on."

    def _add_tabs(self, records: bool, summaries: list[Summary]) -> None:
        self._summaries = summaries
        if records and summaries:
            alike = summary_for(self.context.game.replay(), summaries)
            self._show_tab(1 + summaries.index(alike or summaries[0]))

    def _show_tab(self, tab: int) -> None:
        self.say("")
        self._tab = tab % (len(self._summaries) + 1)
        self.selected = self.selected and 0
        summary = self._summary
        self._rows = tuple(map(_win_row, summary.best) if summary else map(_game_row, self._games))

    def _turn_page(self, offset: int) -> None:
        def read(games: list[PastGame]) -> None:
            self._games, self._has_older = games[:_GAMES_A_PAGE], len(games) > _GAMES_A_PAGE
            self._offset = offset
            self._show_tab(self._tab)

        if folder := self.context.folder:
            self.say("Reading the history...")
            self.later(
                "games", partial(folder.history, limit=_GAMES_A_PAGE + 1, offset=offset), read
            )


def _kind(each: Summary | PastGame) -> str:
    return heading(printable(each.title))


def _tally(summary: Summary) -> str:
    others = {"assisted": summary.assisted, "abandoned": summary.abandoned}
    among = " and ".join(f"{count:,} {what}" for what, count in others.items() if count)
    won = f"Won {summary.wins:,} of {summary.games:,} ({summary.win_rate:.0%})"
    return joined(
        f"{won}{among and f', with {among}'}." * bool(summary.games),
        f"Not counted: {counted(summary.repeats, 'repeat')}." * bool(summary.repeats),
        "No best time yet." * (not summary.best),
    )


def _figures(summary: Summary) -> tuple[Figure, ...]:
    streak = Figure(
        label="Streak", value=f"{summary.streak}", standing=f"best {summary.best_streak}"
    )
    if not summary.best:
        return (streak,)
    return (
        streak,
        Figure(label="Best 3BV/s", value=f"{summary.best_bbbv_per_second:.2f}"),
        Figure(label="Best efficiency", value=f"{summary.best_efficiency:.0%}"),
    )


def _win_row(win: Win) -> Row:
    rates = f"{win.bbbv_per_second:.2f}", f"{win.efficiency:.0%}"
    cells = f"{win.seconds:.2f} s", f"{win.bbbv}", *rates, win.local_time
    return Row(cells=cells, enabled=win.path is not None)


def _game_row(game: PastGame) -> Row:
    rate = "-" if game.bbbv_per_second is None else f"{game.bbbv_per_second:.2f}"
    cells = game.local_time, _kind(game), game.outcome, f"{game.seconds:.2f} s", rate
    return Row(cells=cells, enabled=game.path is not None)
