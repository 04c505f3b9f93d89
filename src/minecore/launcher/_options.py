"""The board options that every command shares, and the session that they describe.

`board_options` declares them to click and checks them against each other. `BoardOptions` is what
the command then gets. The first click and the time limit hold for every game of the run.
"""

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs
import click

import minecore
from minecore._core import (
    LEVEL_ALIASES,
    LEVELS,
    FirstClick,
    Grade,
    GradeLike,
    InvalidValueError,
    MinecoreError,
    Mode,
    Replay,
    Rules,
    RulesLike,
    Status,
    as_grade,
    as_rules,
    mine_rows,
    printable,
    same_layout,
    with_layout,
)
from minecore._session import NextGames, Session, set_next_games

if TYPE_CHECKING:
    import minecore.formats
    import minecore.records

_DEFAULT_LEVEL = "classic-beginner"


def _rules_or_none(rules: RulesLike | None) -> Rules | None:
    return None if rules is None else as_rules(rules)


def _grade_or_none(grade: GradeLike | None) -> Grade | None:
    return None if grade is None else as_grade(grade)


@attrs.frozen(kw_only=True)
class BoardOptions:
    """The shared board options, as given. `size` is the rules named by level or by numbers."""

    size: Rules | None = attrs.field(default=None, converter=_rules_or_none)
    file: str | None = None
    seed: int | None = None
    first_click: FirstClick | None = None
    time_limit: float | None = None
    no_guess: bool = False
    grade: Grade | None = attrs.field(default=None, converter=_grade_or_none)
    fair: bool = False

    @property
    def rules(self) -> Rules:
        """The rules that were asked for, or those of `classic-beginner` if none were."""
        return self._next_games().adjusted(self.size or LEVELS[_DEFAULT_LEVEL])

    def session(self) -> Session:
        """A session on this board, which keeps its games in the user's data folder."""
        folder, following = minecore.records.data_folder(), self._next_games()
        if self.file is None:
            game = Session(self.rules, seed=self.seed, **following.mode._asdict(), folder=folder)
        else:
            game = Session.from_replay(_read(self.file, following), folder=folder)
        set_next_games(game, following)
        return game

    def _next_games(self) -> NextGames:
        return NextGames(
            Mode().changed(self.no_guess or None, self.grade, self.fair),
            self.seed,
            self.first_click,
            self.time_limit,
            board_chosen=self.size is not None or self.file is not None,
        )


def _read(file: str, following: NextGames) -> Replay:
    """The game to play from a file: one of our own where it stopped, and any other afresh."""
    document = minecore.formats.load(file)
    if document.board is None:
        raise MinecoreError(f"{file}: this is a position without its mines, so it cannot be played")
    for note in document.notes:
        click.echo(printable(f"{file}: {note}"), err=True)
    replay = document.replay or Replay(document.board)
    board = replay.board if replay.board.status is Status.PLAYING else same_layout(replay.board)
    board = with_layout(board, mine_rows(board), following.adjusted(board.rules))
    mode = Mode.of(replay)._replace(fair=replay.fair or following.mode.fair)
    if document.format != "minecore" or replay.board_at().status is not Status.PLAYING:
        replay = Replay(board)
    # Without its id, it is a game of its own, and not the one in the data folder.
    return attrs.evolve(
        replay, board=board, start=document.start, **mode._asdict(), repeat=True, game_id=""
    )


class _Word(click.Choice[str]):
    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).strip().lower().replace("_", "-").replace(" ", "-")


def board_options(*, file: bool = True) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Decorate a click command with the board options. It gets them as one argument, `options`.

    Without `file`, there is no `--board`.
    """
    levels = [*LEVELS, *LEVEL_ALIASES]
    declared = [
        click.option("--level", type=_Word(levels), metavar="NAME", help=", ".join(levels) + "."),
        click.option("--height", type=int, metavar="H", help="Rows of a custom board."),
        click.option("--width", type=int, metavar="W", help="Columns of a custom board."),
        click.option("--mines", type=int, metavar="M", help="Mines of a custom board."),
        click.option("--seed", type=int, metavar="N", help="The same seed gives the same board."),
        click.option(
            "--first-click",
            type=_Word([each.value for each in FirstClick]),
            help="What the first reveal is promised.",
        ),
        click.option("--time-limit", type=float, metavar="SECONDS", help="Lose after this long."),
        click.option("--no-guess", is_flag=True, help="Boards that logic alone can finish."),
        click.option(
            "--grade",
            type=_Word([str(each) for each in Grade if each is not Grade.GUESS]),
            help="No-guess boards of just this grade.",
        ),
        click.option("--fair", is_flag=True, help="Every forced guess is safe."),
    ]
    if file:
        declared.append(click.option("--board", metavar="FILE", help="Play the board in a file."))
    # `_checked` takes the options' values by name, and the command gets the rest.
    _, *names = inspect.signature(_checked).parameters

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_options(*arguments: Any, **values: Any) -> None:
            given = {name: values.pop(name) for name in names}
            try:
                options = _checked(values.pop("board") if file else None, **given)
            except InvalidValueError as error:
                raise click.UsageError(str(error)) from error
            command(*arguments, options=options, **values)

        for option in reversed(declared):
            with_options = option(with_options)
        return with_options

    return decorate


def _checked(
    file: str | None,
    level: str | None,
    height: int | None,
    width: int | None,
    mines: int | None,
    seed: int | None,
    first_click: str | None,
    time_limit: float | None,
    no_guess: bool,
    grade: str | None,
    fair: bool,
) -> BoardOptions:
    numbers = {"--height": height, "--width": width, "--mines": mines}
    missing = [name for name, value in numbers.items() if value is None]
    custom = len(missing) < len(numbers)
    if (level is not None) + custom + (file is not None) > 1:
        raise click.UsageError("name one board: --level, or --height --width --mines, or --board")
    if custom and missing:
        raise click.UsageError(f"a custom board needs {' and '.join(missing)} too")
    if file is not None and (no_guess or grade):
        option = "--grade" if grade else "--no-guess"
        raise click.UsageError(f"{option} deals its own boards, so it cannot go with --board")
    size: RulesLike | None = level
    if height is not None and width is not None and mines is not None:
        size = Rules(height, width, mines)
    # The limit is checked now, though a file's rules are not known yet.
    Rules(1, 1, 0, time_limit=time_limit)
    return BoardOptions(
        size=size,
        file=file,
        seed=seed,
        first_click=FirstClick(first_click) if first_click else None,
        time_limit=time_limit,
        no_guess=no_guess or grade is not None,
        grade=grade,
        fair=fair,
    )
