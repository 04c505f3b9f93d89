"""What a front end may ask of a game, and what minecore asks of a front end."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from minecore._core import (
    Cell,
    Event,
    Grade,
    GradeLike,
    LossCause,
    Move,
    Replay,
    Rules,
    RulesLike,
    View,
)

if TYPE_CHECKING:
    from minecore.records import DataFolder
    from minecore.solver import Analysis, Hint


@runtime_checkable
class Game(Protocol):
    """A running game, and the games that follow it. Whatever changes it returns events.

    Only minecore implements this, so it may gain members. Any thread may call it, and calls take
    turns. `hint`, `analyze`, `explain_loss` and `prepare` can be slow, but hold up no other call.
    """

    # What there is to show

    @property
    def view(self) -> View:
        """What the player sees. During a pause, every cell is hidden."""

    @property
    def rules(self) -> Rules:
        """The rules of the current game."""

    @property
    def seed(self) -> int | None:
        """The seed of the current board, or `None` for a given layout. It gives the mines away."""

    @property
    def title(self) -> str:
        """The game in a few words, such as "expert, no-guess, assisted"."""

    @property
    def no_guess(self) -> bool:
        """Whether the board can be finished by logic alone."""

    @property
    def grade(self) -> Grade | None:
        """What it takes to finish this no-guess board, if that was asked for."""

    @property
    def fair(self) -> bool:
        """Whether a reveal or a chord that has to be a guess is always safe."""

    @property
    def start_cell(self) -> Cell | None:
        """Where a board that is already laid should be opened, until the game has begun."""

    @property
    def loss_cause(self) -> LossCause | None:
        """Why the game was lost, or `None` if it is not."""

    # The clock

    @property
    def started(self) -> bool:
        """Whether the clock has been started by a reveal."""

    @property
    def paused(self) -> bool:
        """Whether the game is paused."""

    @property
    def elapsed(self) -> float:
        """Seconds played since the first reveal, without pauses."""

    @property
    def time_left(self) -> float | None:
        """Seconds until the time limit, or `None` without one."""

    @property
    def time_is_short(self) -> bool:
        """Whether the timer should warn: the last ten seconds have begun, or run out."""

    def tick(self) -> list[Event]:
        """Apply the time limit. Call it a few times a second.

        If the computer has slept, it pauses a timed game until `resume` or the next move.
        """

    def pause(self) -> list[Event]:
        """Stop the clock and hide the board."""

    def resume(self) -> list[Event]:
        """End a pause."""

    # Moves, and taking them back

    @property
    def can_undo(self) -> bool:
        """Whether `undo` would do anything."""

    @property
    def can_redo(self) -> bool:
        """Whether `redo` would do anything."""

    def play(self, *moves: Move) -> list[Event]:
        """Check the time limit, then play the moves as one step for undo."""

    def open_remaining(self) -> list[Event]:
        """With the mine counter at 0, reveal every unflagged cell, as one step."""

    def is_slow(self, move: Move) -> bool:
        """Whether `play` would first have to deal a no-guess board, or judge a guess for fair play.

        That depends on the mines, so ask only about a move that the player has made.
        """

    def prepare(self, move: Move, *, progress: Callable[[], object] | None = None) -> None:
        """Do that work ahead of `play`. It calls `progress` often, which may raise to stop it."""

    def undo(self) -> list[Event]:
        """Take back the last step, a losing one too. A loss on time is final."""

    def redo(self) -> list[Event]:
        """Play again the step last taken back."""

    # The next game

    @property
    def board_chosen(self) -> bool:
        """False if the user named no board at launch, so that the front end may ask."""

    @property
    def would_be_abandoned(self) -> bool:
        """Whether `start`, `restart` or `load` would put this game in the history, as abandoned.

        They do that to an unfinished game that had help, or a move after its first click.
        """

    def start(
        self,
        rules: RulesLike,
        seed: int | None = None,
        *,
        no_guess: bool | None = None,
        grade: GradeLike | None = None,
        fair: bool | None = None,
    ) -> list[Event]:
        """Begin a new game. Until a move has been played, the seed given at launch is kept.

        Each keyword stays as it was last set, unless given. A `grade` implies `no_guess`, and
        `no_guess` alone clears the grade.
        """

    def restart(self, *, rules: RulesLike | None = None) -> list[Event]:
        """Begin again on the same layout, which counts as a repeat. `rules` must fit it."""

    def load(self, replay: Replay) -> list[Event]:
        """Play on from the end of `replay`. It counts as a repeat."""

    # The solver's opinion

    @property
    def assisted(self) -> bool:
        """Whether a hint, an analysis, undo or other help was used. Such a game sets no record."""

    @property
    def why_no_record(self) -> str:
        """For a game that is won and yet can set no record, the reason. Otherwise it is empty."""

    def hint(self, *, name_cell: Callable[[Cell], str] = str) -> "Hint":
        """A move and its reason. This counts as help, as for `note_help`."""

    def analyze(self) -> "Analysis":
        """The chance of a mine in each cell. This counts as help, as for `note_help`."""

    def note_help(self, *, mines_shown: bool = False) -> None:
        """Say that the player sees the solver's opinion, or with `mines_shown` has the mines.

        An unfinished game, paused or not, counts as assisted from now on. While nothing is open the
        solver has nothing to tell, so then only `mines_shown` counts.
        """

    def explain_loss(self, *, name_cell: Callable[[Cell], str] = str) -> str:
        """Why the game was lost, and whether it had to be. Empty unless it is lost."""

    # What outlives the program

    @property
    def folder(self) -> "DataFolder | None":
        """Where games, records and settings are kept, if anywhere. It goes wherever a path does."""

    def replay(self) -> Replay:
        """The game so far as data, to save or to watch. It gives the mines away."""

    def save(self) -> None:
        """Hand a game in play over to the next start. The next move takes it back."""

    def saved_game(self) -> str | None:
        """A description of the newest saved game that no program is playing, if there is one."""

    def resume_saved(self) -> list[Event]:
        """Go on with that game, with its clock where it stood. A game in play is saved first."""

    def discard_saved(self) -> None:
        """Stop offering that game. It is kept among the replays, and may count as abandoned."""

    def take_notes(self) -> list[str]:
        """News for the player, each given once: a personal best, or trouble with storage."""


@runtime_checkable
class Frontend(Protocol):
    """A way to play. Register a class that takes no arguments in `minecore.frontends`."""

    def run(self, game: Game) -> None:
        """Play until the user leaves. Raise a `MinecoreError` for rules that cannot be played."""
