"""The hint and the odds that a board's page has on show."""

from collections.abc import Callable, Mapping
from functools import partial

from minecore._core import Cell, Status, View
from minecore.pictures import Role

from .._coach.slides import Odds, Slide, odds_of
from .._commands import button
from .._scene import Command
from .._wording import error_words, joined
from .base import Actions, BasePage, when

_NO_ODDS = Odds({}, "")


class Advice:
    """Every hint and every chance that a page shows goes through one of these.

    `note_help` is called before the solver is asked, and `arrived` as each step comes on show.
    """

    def __init__(
        self, page: BasePage, note_help: Callable[[], None], arrived: Callable[[Slide], None]
    ) -> None:
        self._page, self._note_help, self._arrived = page, note_help, arrived
        self.shows_odds = False
        self._odds = _NO_ODDS
        self._slides: list[Slide] = []
        # The step on show, from 1. While the solver works, it counts the presses of Hint.
        self._step = 0

    @property
    def hinting(self) -> bool:
        return self._step > 0

    @property
    def slide(self) -> Slide | None:
        return self._slides[self._step - 1] if self._slides else None

    @property
    def has_more(self) -> bool:
        return self._step < len(self._slides)

    @property
    def marks(self) -> Mapping[Cell, Role]:
        return self.slide.marks if self.slide else {}

    @property
    def percents(self) -> Mapping[Cell, int]:
        # A proof's marks are easier to read alone.
        return _NO_ODDS.percents if self._slides else self._odds.percents

    @property
    def words(self) -> str:
        if self.slide is None:
            return "Thinking..." if self.hinting else self._odds.words
        count = len(self._slides)
        return joined(f"Step {self._step} of {count}." * (count > 1), self.slide.text)

    def actions(self) -> Actions:
        return when(self._slides and self._step > 1, hint_back=lambda: self._go_to(self._step - 1))

    def hint_button(self, label: str = "Hint") -> Command:
        return button("hint", "Next step" if self.has_more else label, strong=self.has_more)

    def back_button(self) -> tuple[Command, ...]:
        """It is there only beside a proof of several steps."""
        return (button("hint_back", "Step back"),) * (len(self._slides) > 1)

    def odds_button(self) -> Command:
        return button("odds", "Odds", on=self.shows_odds)

    def step_on(self, work: Callable[[], list[Slide]]) -> None:
        """Show the next step, or have `work` find the first. After the last comes the first."""
        if self._slides:
            self._go_to(self._step % len(self._slides) + 1)
            return
        self._page.say("")
        self._step += 1
        if self._step == 1:
            self._note_help()
            self._page.later("hint", work, self._found, self._no_hint)

    def show(self, slides: list[Slide]) -> None:
        self.forget_hint()
        self._step = 1
        self._found(slides)

    def forget_hint(self) -> None:
        self._page.context.worker.cancel(self._page, "hint")
        self._slides, self._step = [], 0

    def toggle_odds(self, view: View) -> None:
        self._page.say("")
        # Odds that a hint hides come back.
        self.shows_odds = not self.shows_odds or self.hinting
        self.follow(view)

    def follow(self, view: View) -> None:
        """The position has changed."""
        self.forget_hint()
        self._odds = _NO_ODDS
        self._page.context.worker.cancel(self._page, "odds")
        if self.shows_odds and view.status is Status.PLAYING:
            self._note_help()
            self._page.later("odds", partial(odds_of, view), self._counted, self._no_odds)

    def _go_to(self, step: int) -> None:
        self._page.say("")
        self._step = step
        if self.slide:
            self._arrived(self.slide)

    def _found(self, slides: list[Slide]) -> None:
        self._slides = slides
        self._go_to(min(self._step, len(slides)))

    def _counted(self, odds: Odds) -> None:
        self._odds = odds

    def _no_hint(self, error: Exception) -> None:
        self._step = 0
        self._page.say(error_words(error))

    def _no_odds(self, error: Exception) -> None:
        self.shows_odds = False
        self._page.say(error_words(error))
