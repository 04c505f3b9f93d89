"""The board options that every command shares."""

import functools
from collections.abc import Callable
from typing import Any

import attrs
import click

from minecore._core.board import fixed_board
from minecore._core.errors import InvalidValueError, MinecoreError, printable
from minecore._core.events import Event
from minecore._core.replay import Replay
from minecore._core.rules import LEVELS, FirstClick, Rules
from minecore._core.view import Status
from minecore._session.session import Session

_LEVEL_ALIASES = {"intermediate": "advanced"}
_DEFAULT_LEVEL = "classic-beginner"


@attrs.frozen(kw_only=True)
class BoardOptions:
    """The shared board options, as given. `size` is the rules named by level or by numbers."""

    size: Rules | None = None
    file: str | None = None
    seed: int | None = None
    first_click: FirstClick | None = None
    time_limit: float | None = None
    no_guess: bool = False

    @property
    def rules(self) -> Rules:
        """The rules that were asked for, or those of `classic-beginner` if none were."""
        return self._adjusted(self.size or LEVELS[_DEFAULT_LEVEL])

    def session(self) -> Session:
        """A session on this board, which keeps its games in the user's data folder."""
        from minecore.records import data_folder

        session = _LaunchedSession(
            self.rules, seed=self.seed, no_guess=self.no_guess, folder=data_folder()
        )
        session._adjusted = self._adjusted
        session._board_chosen = self.size is not None or self.file is not None
        if self.file is not None:
            session.load(self._read(self.file))
        return session

    def _adjusted(self, rules: Rules) -> Rules:
        return attrs.evolve(
            rules,
            first_click=self.first_click or rules.first_click,
            time_limit=self.time_limit or rules.time_limit,
        )

    def _read(self, file: str) -> Replay:
        from minecore import formats

        document = formats.load(file)
        if document.board is None:
            raise MinecoreError(
                f"{file}: this is a position without its mines, so it cannot be played"
            )
        for note in document.notes:
            click.echo(printable(f"{file}: {note}"), err=True)
        laid = document.board
        board = fixed_board(
            laid._field.mines, laid.rules.width, self._adjusted(laid.rules), laid.seed
        )
        replay = document.replay
        if replay is None:
            return Replay(board, start=document.start)
        if document.format == "minecore" and replay.board_at().status is Status.PLAYING:
            return attrs.evolve(replay, board=board)
        return Replay(board, start=document.start, no_guess=replay.no_guess)


class _LaunchedSession(Session):
    """What the command line says of the first click and the limit holds for every game."""

    _adjusted: Callable[[Rules], Rules]

    def start(
        self, rules: Rules, seed: int | None = None, *, no_guess: bool | None = None
    ) -> list[Event]:
        return super().start(self._adjusted(rules), seed, no_guess=no_guess)

    def restart(self, *, rules: Rules | None = None) -> list[Event]:
        return super().restart(rules=rules and self._adjusted(rules))


class _Word(click.Choice[str]):
    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).strip().lower().replace("_", "-").replace(" ", "-")


def board_options(*, file: bool = True) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Decorate a click command with the board options. It gets them as one argument, `options`.

    Without `file`, there is no `--board`.
    """
    levels = [*LEVELS, *_LEVEL_ALIASES]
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
    ]
    if file:
        declared.append(click.option("--board", metavar="FILE", help="Play the board in a file."))
    names = "level height width mines seed first_click time_limit no_guess".split()  # noqa: SIM905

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
) -> BoardOptions:
    numbers = {"--height": height, "--width": width, "--mines": mines}
    missing = [name for name, value in numbers.items() if value is None]
    custom = len(missing) < len(numbers)
    if (level is not None) + custom + (file is not None) > 1:
        raise click.UsageError("name one board: --level, or --height --width --mines, or --board")
    if custom and missing:
        raise click.UsageError(f"a custom board needs {' and '.join(missing)} too")
    if file is not None and no_guess:
        raise click.UsageError("--no-guess deals its own boards, so it cannot go with --board")
    size = None if level is None else LEVELS[_LEVEL_ALIASES.get(level, level)]
    if height is not None and width is not None and mines is not None:
        size = Rules(height, width, mines)
    Rules(1, 1, 0, time_limit=time_limit)
    return BoardOptions(
        size=size,
        file=file,
        seed=seed,
        first_click=FirstClick(first_click) if first_click else None,
        time_limit=time_limit,
        no_guess=no_guess,
    )
