"""The hint and the odds for the position on a page, and the one rule for help."""

from collections.abc import Callable, Mapping
from functools import partial

from minecore._core import Cell, Status, View, changed_rows, count_cells, shown_rows
from minecore._roles import Role
from minecore._session.protocols import Game

from .._desk import Sheet, joined
from .._worker import in_words
from .odds import Odds, odds_of
from .telling import Slide

_NO_ODDS = Odds({}, "")


class Advice:
    """Every opinion that the solver gives on a page goes through one of these.

    `consulted` hears of each position before the solver is asked about it, and `arrived` of each
    step as it comes on show.
    """

    def __init__(
        self, sheet: Sheet, consulted: Callable[[View], None], arrived: Callable[[Slide], None]
    ) -> None:
        self._sheet, self._consulted, self._arrived = sheet, consulted, arrived
        self.shows_odds = False
        self._odds = _NO_ODDS
        self._slides: list[Slide] = []
        # How often Hint has been pressed, which may run ahead of the solver.
        self._presses = 0

    @property
    def hinting(self) -> bool:
        return self._presses > 0

    @property
    def slide(self) -> Slide | None:
        return self._slides[self._place] if self._slides else None

    @property
    def has_more(self) -> bool:
        return bool(self._slides) and self._place < len(self._slides) - 1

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
        return joined((count > 1 and f"Step {self._place + 1} of {count}.") or "", self.slide.text)

    @property
    def _place(self) -> int:
        return (self._presses - 1) % len(self._slides)

    def step_on(self, view: View, work: Callable[[], list[Slide]]) -> None:
        """Show the next step, or have `work` find the first. After the last comes the first."""
        self._sheet.say("")
        self._presses += 1
        if self.slide:
            self._arrived(self.slide)
        elif self._presses == 1:
            self._consulted(view)
            self._sheet.later("hint", work, self._found, self._no_hint)

    def show(self, slides: list[Slide]) -> None:
        self.forget_hint()
        self._presses = 1
        self._found(slides)

    def forget_hint(self) -> None:
        self._sheet.desk.worker.cancel(self._sheet, "hint")
        self._slides, self._presses = [], 0

    def toggle_odds(self, view: View) -> None:
        self._sheet.say("")
        # Odds that a hint hides come back.
        self.shows_odds = not self.shows_odds or self.hinting
        self.follow(view)

    def follow(self, view: View) -> None:
        """The position has changed."""
        self.forget_hint()
        self._odds = _NO_ODDS
        self._sheet.desk.worker.cancel(self._sheet, "odds")
        if self.shows_odds and view.status is Status.PLAYING:
            self._consulted(view)
            self._sheet.later("odds", partial(odds_of, view), self._counted, self._no_odds)

    def _found(self, slides: list[Slide]) -> None:
        self._slides, self._presses = slides, min(self._presses, len(slides))
        if self.slide:
            self._arrived(self.slide)

    def _counted(self, odds: Odds) -> None:
        self._odds = odds

    def _no_hint(self, error: Exception) -> None:
        self._presses = 0
        self._sheet.say(in_words(error))

    def _no_odds(self, error: Exception) -> None:
        self.shows_odds = False
        self._sheet.say(in_words(error))


def is_game_in_play(view: View, game: Game) -> bool:
    """Whether `view` is a position of the game in play, by whatever road it has come.

    It is if it has the same numbers wherever both have any, and they share most of what is open
    in one of them. So an earlier position counts, and so does one that is typed in part.
    """
    rules = game.rules
    if (view.height, view.width) != (rules.height, rules.width):
        return False
    live = game.replay().board_at().view() if game.paused else game.view
    ours, theirs = shown_rows(live).opened, shown_rows(view).opened
    both = [a & b for a, b in zip(ours, theirs, strict=True)]
    if any(both[row] & mask for row, mask in changed_rows(live, view).items()):
        return False
    fewer = min(count_cells(ours), count_cells(theirs))
    return live.status is Status.PLAYING and 2 * count_cells(both) > fewer
