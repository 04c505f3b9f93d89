"""`review`."""

import click

import minecore as mc
from minecore import formats
from minecore.review import Guess
from minecore.review import review as guesses_in

from .common import tell, working


@click.command()
@click.argument("file")
def review(file: str) -> None:
    """Show each guess in a replay, and whether a loss had to be."""
    with working("Reviewing"):
        document = formats.load(file)
        replay = document.replay
        guesses = guesses_in(replay) if replay else []
        status = replay.board_at().status if replay else None
    for note in document.notes:
        tell(f"{file}: {note}")
    if replay is None:
        raise mc.MinecoreError(f"{file}: it holds no moves, so there is none to review")
    moves = f"{len(replay.moves)} move{'' if len(replay.moves) == 1 else 's'}"
    click.echo(f"{replay.board.rules}, {moves}. Cells are (row, column) from 0.")
    for guess in guesses:
        missed = f" Technique missed: {guess.technique}." if guess.technique else ""
        click.echo(f"Move {guess.step} at {guess.time:.2f} s: {guess.describe()}{missed}")
    needless = sum(not guess.forced for guess in guesses)
    click.echo(f"Guesses: {len(guesses)}, of which {needless} while a safe cell was known.")
    if status is not mc.Status.LOST:
        verdict = "Won" if status is mc.Status.WON else "Unfinished"
        click.echo(f"{verdict} after {replay.time:.2f} s.")
    elif not guesses or not guesses[-1].lost:
        click.echo(f"Lost on time after {replay.time:.2f} s.")
    else:
        last = guesses[-1]
        click.echo(f"Lost at move {last.step}, on {last.cell}: {_why_lost(last)}.")


def _why_lost(guess: Guess) -> str:
    if guess.wrong_flag:
        return f"the flag at {guess.wrong_flag} was wrong"
    if not guess.forced:
        return "a safe cell was left, so it was avoidable"
    if guess.risk == 1:
        return "a guess was due, but that cell was provably a mine"
    return "the guess was forced"
