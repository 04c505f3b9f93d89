"""`review`."""

import click

import minecore as mc

from .common import tell


@click.command()
@click.argument("file")
def review(file: str) -> None:
    """Show each guess in a replay, and whether a loss had to be."""
    from minecore import formats
    from minecore import review as reviewing

    document = formats.load(file)
    for note in document.notes:
        tell(f"{file}: {note}")
    replay = document.replay
    if replay is None:
        raise mc.MinecoreError(f"{file}: this is a board with no moves, so there is none to review")
    guesses = reviewing.review(replay)
    click.echo(f"{document.rules}, {len(replay.moves)} moves. Cells are (row, column) from 0.")
    for guess in guesses:
        click.echo(f"Move {guess.step} at {guess.time:.2f} s: {guess.describe()}")
    needless = sum(not guess.forced for guess in guesses)
    click.echo(f"Guesses: {len(guesses)}, of which {needless} while a safe cell was known.")
    status = replay.board_at().status
    if status is not mc.Status.LOST:
        verdict = "Won" if status is mc.Status.WON else "Unfinished"
        click.echo(f"{verdict} after {replay.time:.2f} s.")
    elif not guesses or not guesses[-1].lost:
        click.echo(f"Lost on time after {replay.time:.2f} s.")
    else:
        last = guesses[-1]
        why = "the guess was forced" if last.forced else "a safe cell was left, so it was avoidable"
        if last.forced and last.risk == 1:
            why = "a guess was due, but that cell was provably a mine"
        click.echo(f"Lost at move {last.step}, on {last.cell}: {why}.")


COMMANDS = [review]
