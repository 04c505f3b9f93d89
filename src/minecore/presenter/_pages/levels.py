"""The pages that a program opens with: the choice of a level, and the offer of a saved game."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from minecore._core import LEVELS, MinecoreError, Rules, heading
from minecore.records import Summary

from .._commands import button
from .._scene import Command, Page, Row, Scene
from .._wording import in_seconds, joined
from .base import Actions, BasePage, Context, ListPage


class BoardKind(NamedTuple):
    label: str
    promise: str


# By the id of the command that chooses each.
BOARDS = {
    "ordinary": BoardKind("Ordinary", "On an ordinary board, you may have to guess."),
    "fair": BoardKind(
        "Fair play", "Fair play: when nothing is provably safe, your guess always is."
    ),
    "no_guess": BoardKind("No-guess", "No-guess: logic alone finishes the board."),
    "easy": BoardKind("Easy no-guess", "No-guess, easy: one number at a time is always enough."),
    "medium": BoardKind(
        "Medium no-guess", "No-guess, medium: some moves take two numbers together."
    ),
    "hard": BoardKind(
        "Hard no-guess", "No-guess, hard: some moves take three numbers, or the mine count."
    ),
}


def invitation(context: Context) -> str:
    """Words for someone who has neither finished a game nor taken a lesson."""
    with suppress(MinecoreError, OSError):
        if not context.progress.lessons and not (
            context.folder and context.folder.history(limit=1)
        ):
            key = context.key_for("practice")
            return f"New to Minesweeper? Practice{key and f' ({key})'} teaches it in a few minutes."
    return ""


class LevelsPage(ListPage):
    """`first` is true for the page that the program opens with, when no board is behind it."""

    across = 3

    def __init__(
        self, context: Context, start: Callable[[Rules], bool], *, first: bool = False
    ) -> None:
        super().__init__(context)
        self._start, self._first = start, first
        self._saved, self._invitation = context.game.saved_game(), invitation(context)
        self._summaries: list[Summary] = []
        self.later("records", context.summaries, self._summaries.extend)

    def rows(self) -> tuple[Row, ...]:
        best = self._best_times()
        return tuple(
            Row(
                cells=(
                    name.removeprefix("classic-").title(),
                    f"{rules.height} × {rules.width}, {rules.mines} mines",
                    f"{rules.time_limit:g} second limit" if rules.time_limit else "no time limit",
                    *[best.get(name, "")] * bool(best),
                ),
                section="Timed: lost when the time runs out"
                if rules.time_limit
                else "Classic: untimed",
                key=str(number),
            )
            for number, (name, rules) in enumerate(LEVELS.items(), 1)
        )

    def picked(self, place: int) -> None:
        declines = self._first and self._saved
        if self._start(list(LEVELS.values())[place]) and declines:
            self.context.game.discard_saved()

    def typed(self, key: str) -> Command | None:
        keys = [row.key for row in self.rows()]
        return button("pick", value=keys.index(key)) if key in keys else None

    def actions(self) -> Actions:
        return super().actions() | {"levels": self.close}

    def scene(self) -> Scene:
        chosen, newcomer = self.context.options.board, self._invitation
        buttons = [button("custom", "Custom..."), button("practice", strong=bool(newcomer))]
        buttons += [button("history")] * (not newcomer) + [button("analysis", "Analysis")]
        buttons += [button("resume_saved", "Resume saved", strong=True)] * bool(self._saved)
        buttons += [button("back")] * (not self._first)
        offer = self._saved and f"Saved game: {heading(self._saved)}."
        return Scene(
            page=Page.LEVELS,
            title="",
            headline="Choose a level",
            lead="Choose a level.",
            message=self.news or joined(offer or newcomer, BOARDS[chosen].promise),
            rows=self.rows(),
            cards=True,
            selected=self.selected,
            tools=tuple(button(id, kind.label, on=id == chosen) for id, kind in BOARDS.items()),
            buttons=tuple(buttons),
            shortcuts=(button("next_board"),),
        )

    def _best_times(self) -> dict[str, str]:
        """By level, for the kind of board that is chosen."""
        options = self.context.options
        chosen = options.no_guess, options.grade, options.fair
        return {
            each.level: f"Best {in_seconds(each.best[0].seconds)}"
            for each in self._summaries
            if each.best
            and each.level in LEVELS
            and (each.no_guess, str(each.grade or ""), each.fair) == chosen
        }


class OfferPage(BasePage):
    def __init__(self, context: Context, saved: str, resume: Callable[[], object]) -> None:
        super().__init__(context)
        self._saved, self._resume = saved, resume

    def actions(self) -> Actions:
        yes = dict.fromkeys(["confirm", "accept", "select"], self._resume)
        return {**yes, "decline": self._decline}

    def scene(self) -> Scene:
        return Scene(
            page=Page.OFFER,
            title="",
            message=f"Resume your saved game ({heading(self._saved)})?",
            buttons=(button("confirm", strong=True), button("decline")),
        )

    def _decline(self) -> None:
        self.context.game.discard_saved()
        self.close()
