"""The commands that begin a game or change an option, whichever page is open."""

from collections.abc import Callable, Mapping
from functools import partial

import attrs

from minecore._core import LEVELS, Event, FirstClick, Replay, Rules, as_grade, is_standard

from ._pages.base import Actions, Context, when
from ._pages.board import PlayablePage, board_on_show
from ._pages.forms import FormPage, read_rules, rules_fields
from ._pages.game import GamePage
from ._pages.levels import BOARDS
from ._settings import GRADES, ZOOM_STEPS
from ._wording import joined

# The switches that are nothing but an option, and its name in the stored file.
_PLAIN_SWITCHES = {
    "marks": "marks",
    "chords": "area_open",
    "flag_around": "flag_around",
    "counter_opens": "open_remaining",
    "reduce_motion": "reduce_motion",
}
_THEMES = "light", "dark", "classic"


class GameMenu:
    def __init__(self, context: Context, page: GamePage) -> None:
        self._context, self._page, self._game = context, page, context.game
        game, options = self._game, context.options
        # While a board from a file or a code is in play: its rules, and the player's own.
        self._borrowed: tuple[Rules, Rules] | None = None
        # What the command line asks for outweighs what is stored, but does not replace it.
        if game.board_chosen or game.no_guess or game.fair:
            grade = str(game.grade or "")
            context.options = attrs.evolve(
                options, no_guess=game.no_guess, grade=grade, fair=game.fair
            )
        if not options.opening_move and game.rules.first_click is FirstClick.OPENING:
            self._apply_opening_option()

    @property
    def _own_rules(self) -> Rules:
        """The level that the player chose last, which a board from elsewhere does not change."""
        rules = self._game.rules
        return self._borrowed[1] if self._borrowed and self._borrowed[0] == rules else rules

    @property
    def zoom(self) -> int:
        options = self._context.options
        return options.zoom if options.zoomed_size in ("", self._size_on_show) else 0

    @property
    def _size_on_show(self) -> str:
        view = board_on_show(self._context).view
        return f"{view.height}x{view.width}"

    def start(self, rules: Rules | None = None) -> bool:
        began = self._leave_for(partial(self._deal, rules or self._own_rules))
        if not began and self._context.options.no_guess:
            top = self._context.top
            top.say(joined(top.news, "Choose another level, or another kind of board."))
        return began

    def start_easy_game(self) -> None:
        self._context.set_options(no_guess=True, grade="easy", fair=False)
        self.start(LEVELS["classic-beginner"])

    def load(self, replay: Replay) -> None:
        own = self._own_rules
        if self._leave_for(partial(self._game.load, replay)):
            self._borrowed = self._game.rules, own

    def resume_saved(self) -> None:
        own, leaves_a_game = self._own_rules, self._game.would_be_abandoned
        if not self._game.saved_game():
            self._context.top.say("No game is saved.")
        elif self._begin(self._game.resume_saved):
            was_dealt = self._game.seed is not None
            self._borrowed = None if was_dealt else (self._game.rules, own)
            if leaves_a_game:
                self._context.notes.append("The game that you left is now the saved one.")

    def switches(self) -> dict[str, bool]:
        context, options = self._context, self._context.options
        return {
            **{id: getattr(options, name) for id, name in _PLAIN_SWITCHES.items()},
            **dict.fromkeys([*BOARDS, *_THEMES], False),
            options.board: True,
            context.theme: True,
            "opening_move": options.opening_move,
            "sound": options.sound,
            "flag_mode": isinstance(context.top, PlayablePage) and context.top.flag_mode,
        }

    def actions(self) -> Actions:
        zoom = self.zoom
        return {
            "new": self.start,
            "restart": lambda: self._leave_for(self._game.restart),
            "custom": self._ask_custom,
            "resume_saved": self.resume_saved,
            **{id: partial(self._toggle, name) for id, name in _PLAIN_SWITCHES.items()},
            **when(self._context.settings, opening_move=self._toggle_opening),
            **{board: partial(self._choose_board, board) for board in BOARDS},
            "next_board": self._choose_next_board,
            **{theme: partial(self._choose_theme, theme) for theme in _THEMES},
            "sound": self._toggle_sound,
            **when(zoom + 1 in ZOOM_STEPS, zoom_in=partial(self._set_zoom, zoom + 1)),
            **when(zoom - 1 in ZOOM_STEPS, zoom_out=partial(self._set_zoom, zoom - 1)),
            "fit": partial(self._set_zoom, 0),
        }

    def _begin(self, change: Callable[[], list[Event]]) -> bool:
        """A refusal leaves the player on their page, with its reason."""
        if began := self._page.change(change):
            self._context.back_to(self._page)
        return began

    def _leave_for(self, change: Callable[[], list[Event]]) -> bool:
        """Begin another game, and say where the one in play has gone."""
        abandons = self._game.would_be_abandoned
        if (began := self._begin(change)) and abandons:
            self._context.notes.append("The game that you left can be played on from the history.")
        return began

    def _deal(self, rules: Rules) -> list[Event]:
        options, standard = self._context.options, is_standard(rules)
        events = self._game.start(
            self._with_opening_option(rules),
            no_guess=options.no_guess and standard,
            grade=as_grade(options.grade) if options.grade and standard else None,
            fair=options.fair and standard,
        )
        self._borrowed = None
        return events

    def _with_opening_option(self, rules: Rules) -> Rules:
        if rules.one_mine_per_column or not self._context.settings:
            return rules
        promise = FirstClick.OPENING if self._context.options.opening_move else FirstClick.SAFE
        return attrs.evolve(rules, first_click=promise)

    def _ask_custom(self) -> None:
        def submit(typed: Mapping[str, str]) -> dict[str, str]:
            rules, problems = read_rules(typed)
            if not problems and self.start(rules):
                size = {name: getattr(rules, name) for name in names}
                self._context.keep_progress(lambda _: {"custom": size})
            return problems

        names, last = ("height", "width", "mines"), self._context.progress.custom
        offered = {name: last.get(name, getattr(self._game.rules, name)) for name in names}
        fields = rules_fields(**offered, time_limit=0)
        self._context.open(FormPage(self._context, "Custom board", fields, "Play", submit))

    def _choose_board(self, board: str) -> None:
        context, grade = self._context, board if board in GRADES else ""
        for page in context.top, self._page:
            page.say("")
        no_guess = board == "no_guess" or bool(grade)
        context.set_options(no_guess=no_guess, grade=grade, fair=board == "fair")
        if not self._game.started:
            self._page.change(partial(self._deal, self._own_rules))
        elif context.top is self._page:
            self._page.say(f"{BOARDS[board].promise} This applies from the next game.")

    def _choose_next_board(self) -> None:
        boards = list(BOARDS)
        self._choose_board(boards[(boards.index(self._context.options.board) + 1) % len(boards)])

    def _choose_theme(self, theme: str) -> None:
        """The dark theme's key goes both ways. To choose the system's theme is to follow it."""
        context = self._context
        theme = "light" if theme == context.theme == "dark" else theme
        chosen = None if theme == context.system_theme else theme
        context.set_options(**{each: each == chosen for each in _THEMES})

    def _set_zoom(self, zoom: int) -> None:
        self._context.set_options(zoom=zoom, zoomed_size=self._size_on_show)

    def _toggle(self, option: str) -> None:
        self._context.set_options(**{option: not getattr(self._context.options, option)})

    def _toggle_opening(self) -> None:
        self._toggle("opening_move")
        self._apply_opening_option()

    def _apply_opening_option(self) -> None:
        rules = self._with_opening_option(self._game.rules)
        if not self._game.started and rules != self._game.rules:
            own = self._own_rules
            self._page.change(lambda: self._game.restart(rules=rules))
            self._borrowed = self._borrowed and (self._game.rules, own)

    def _toggle_sound(self) -> None:
        self._toggle("sound")
        self._context.sound("silence")
