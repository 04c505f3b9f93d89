"""Beginning a game as the options say, and changing the options."""

from collections.abc import Callable, Mapping
from functools import partial

import attrs

from minecore._core import Event, FirstClick, Replay, Rules, Status, as_grade, is_standard

from ._desk import Actions, Desk, joined, when
from ._pages.forms import FormSheet, read_rules, rules_fields
from ._pages.game import GameSheet
from ._storage.options import GRADES, ZOOM_STEPS

# The switches that are nothing but an option, and its name in the stored file.
_PLAIN = {
    "marks": "marks",
    "area_open": "area_open",
    "counter_opens": "open_remaining",
    "reduce_motion": "reduce_motion",
}


class Starter:
    def __init__(self, desk: Desk, sheet: GameSheet) -> None:
        self._desk, self._sheet, self._game = desk, sheet, desk.game
        game, options = self._game, desk.options
        # What the command line asks for outweighs what is stored, but does not replace it.
        if game.board_chosen or game.no_guess or game.fair:
            grade = str(game.grade or "")
            desk.options = attrs.evolve(
                options, no_guess=game.no_guess, grade=grade, fair=game.fair
            )
        if not options.opening_move and game.rules.first_click is FirstClick.OPENING:
            self._apply_opening_option()

    def start(self, rules: Rules | None = None) -> bool:
        began = self._begin(partial(self._deal, rules or self._game.rules))
        if not began and self._desk.options.no_guess:
            top = self._desk.top
            top.say(joined(top.news, "Choose another level, or another kind of board."))
        return began

    def load(self, replay: Replay) -> bool:
        """A slip of the hand can bring a board, so the game in play is kept."""
        self._game.save()
        left = self._game.started and self._game.view.status is Status.PLAYING
        began = self._begin(partial(self._game.load, replay))
        if began and left and (self._desk.folder / "replays").exists():
            self._desk.notes.append("To go back to the game that you left, open the newest replay.")
        return began

    def resume_saved(self) -> None:
        if self._game.saved_game():
            self._begin(self._game.resume_saved)
        else:
            self._desk.top.say("No game is saved.")

    def switches(self) -> dict[str, bool]:
        options = self._desk.options
        named = "opening_move", "no_guess", "fair", "sound", "dark", "classic"
        return {
            **{id: getattr(options, name) for id, name in _PLAIN.items()},
            **{name: getattr(options, name) for name in named},
            **{grade: options.grade == grade for grade in GRADES},
        }

    def actions(self) -> Actions:
        options, set_options = self._desk.options, self._desk.set_options
        grades = "", *GRADES
        next_grade = grades[(grades.index(options.grade) + 1) % len(grades)]
        zoom = options.zoom
        return {
            "new": self.start,
            "restart": lambda: self._begin(self._game.restart),
            "custom": self._ask_custom,
            "resume_saved": self.resume_saved,
            **{
                id: partial(set_options, **{name: not getattr(options, name)})
                for id, name in _PLAIN.items()
            },
            **when(self._desk.keeps_options, opening_move=self._toggle_opening),
            "no_guess": lambda: self._set_boards(no_guess=not options.no_guess),
            "fair": lambda: self._set_boards(fair=not options.fair),
            "grade": lambda: self._set_boards(no_guess=True, grade=next_grade),
            **{
                grade: partial(
                    self._set_boards, no_guess=True, grade=grade * (grade != options.grade)
                )
                for grade in GRADES
            },
            "sound": self._toggle_sound,
            "dark": lambda: set_options(dark=not options.dark, classic=False),
            "classic": lambda: set_options(classic=not options.classic, dark=False),
            **when(zoom + 1 in ZOOM_STEPS, zoom_in=lambda: set_options(zoom=zoom + 1)),
            **when(zoom - 1 in ZOOM_STEPS, zoom_out=lambda: set_options(zoom=zoom - 1)),
            "fit": lambda: set_options(zoom=0),
        }

    def _begin(self, change: Callable[[], list[Event]]) -> bool:
        """A refusal leaves the player on their page, with its reason."""
        if began := self._sheet.change(change):
            self._desk.back_to(self._sheet)
        return began

    def _deal(self, rules: Rules) -> list[Event]:
        options, standard = self._desk.options, is_standard(rules)
        return self._game.start(
            self._with_promise(rules),
            no_guess=options.no_guess and standard,
            grade=as_grade(options.grade) if options.grade and standard else None,
            fair=options.fair and standard,
        )

    def _with_promise(self, rules: Rules) -> Rules:
        if rules.one_mine_per_column or not self._desk.keeps_options:
            return rules
        promise = FirstClick.OPENING if self._desk.options.opening_move else FirstClick.SAFE
        return attrs.evolve(rules, first_click=promise)

    def _ask_custom(self) -> None:
        def submit(typed: Mapping[str, str]) -> dict[str, str]:
            rules, problems = read_rules(typed)
            if not problems and self.start(rules):
                size = {name: getattr(rules, name) for name in names}
                self._desk.keep_progress(lambda _: {"custom": size})
            return problems

        names, last = ("height", "width", "mines"), self._desk.progress.custom
        offered = {name: last.get(name, getattr(self._game.rules, name)) for name in names}
        fields = rules_fields(**offered, time_limit=0)
        self._desk.open(FormSheet(self._desk, "Custom board", fields, "Play", submit))

    def _set_boards(self, *, no_guess: bool = False, grade: str = "", fair: bool = False) -> None:
        self._desk.top.say("")
        self._desk.set_options(no_guess=no_guess, grade=grade, fair=fair)
        if not self._game.started:
            self._sheet.change(partial(self._deal, self._game.rules))
        elif self._desk.top is self._sheet:
            self._sheet.say("This applies from the next game.")

    def _toggle_opening(self) -> None:
        self._desk.set_options(opening_move=not self._desk.options.opening_move)
        self._apply_opening_option()

    def _apply_opening_option(self) -> None:
        rules = self._with_promise(self._game.rules)
        if not self._game.started and rules != self._game.rules:
            self._sheet.change(lambda: self._game.restart(rules=rules))

    def _toggle_sound(self) -> None:
        self._desk.set_options(sound=not self._desk.options.sound)
        self._desk.sound("silence")
