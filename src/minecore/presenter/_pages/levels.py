"""Choosing a level, and the offer of a saved game."""

from collections.abc import Callable

from minecore._core import LEVELS, Rules

from .._commands import button
from .._desk import Actions, Desk, Sheet, joined
from .._scene import Page, Row, Scene
from .lists import ListSheet

_ROWS = tuple(
    Row(
        cells=(
            name.removeprefix("classic-").title(),
            f"{rules.height} × {rules.width}, {rules.mines} mines",
            f"{rules.time_limit:g} second limit" if rules.time_limit else "no time limit",
        ),
        section="Timed: lost when the time runs out" if rules.time_limit else "Classic: untimed",
    )
    for name, rules in LEVELS.items()
)


def invitation(desk: Desk) -> str:
    """Words for someone who has neither finished a game nor taken a lesson."""
    if desk.progress.lessons or (desk.folder / "replays").exists():
        return ""
    key = desk.key_for("practice")
    return f"New to Minesweeper? Practice{key and f' ({key})'} teaches it in a few minutes."


class LevelsSheet(ListSheet):
    """`first` is true for the page that the program opens with, when no board is behind it."""

    def __init__(self, desk: Desk, start: Callable[[Rules], bool], *, first: bool = False) -> None:
        super().__init__(desk)
        self._start, self._first = start, first
        self._saved, self._invitation = desk.game.saved_game(), invitation(desk)

    def rows(self) -> tuple[Row, ...]:
        return _ROWS

    def picked(self, place: int) -> None:
        declines = self._first and self._saved
        if self._start(list(LEVELS.values())[place]) and declines:
            self.desk.game.discard_saved()

    def scene(self) -> Scene:
        options = self.desk.options
        newcomer = "" if self.desk.progress.lessons else self._invitation
        buttons = [button("custom", "Custom..."), button("practice", strong=bool(newcomer))]
        buttons += [button("history")] * (not newcomer) + [button("analysis", "Analysis")]
        buttons += [button("resume_saved", "Resume saved", strong=True)] * bool(self._saved)
        buttons += [button("back")] * (not self._first)
        offer = self._saved and f"Saved game: {self._saved}."
        return Scene(
            page=Page.LEVELS,
            title="",
            headline="Choose a level",
            lead="Choose a level.",
            message=self.news or joined(offer or newcomer, self._promise()),
            rows=_ROWS,
            selected=self.selected,
            tools=(
                button("no_guess", f"No-guess: {_switch(options.no_guess)}", on=options.no_guess),
                button("grade", f"Grade: {options.grade or 'any'}", on=bool(options.grade)),
                button("fair", f"Fair play: {_switch(options.fair)}", on=options.fair),
            ),
            buttons=tuple(buttons),
        )

    def _promise(self) -> str:
        options = self.desk.options
        if options.fair:
            return "Fair play: when nothing is provably safe, your guess always is."
        return {
            "": "No-guess: logic alone finishes the board." if options.no_guess else "",
            "easy": "Easy: one number at a time is always enough.",
            "medium": "Medium: some moves take two numbers together.",
            "hard": "Hard: some moves take three numbers at once, or the mine count.",
        }[options.grade]


class OfferSheet(Sheet):
    def __init__(self, desk: Desk, saved: str, resume: Callable[[], object]) -> None:
        super().__init__(desk)
        self._saved, self._resume = saved, resume

    def actions(self) -> Actions:
        return {"accept": self._resume, "select": self._resume, "decline": self._decline}

    def scene(self) -> Scene:
        return Scene(
            page=Page.OFFER,
            title="",
            message=f"Resume your saved game ({self._saved})?",
            buttons=(button("accept", "Yes", strong=True), button("decline", "No")),
        )

    def _decline(self) -> None:
        self.desk.game.discard_saved()
        self.close()


def _switch(on: bool) -> str:
    return "on" if on else "off"
