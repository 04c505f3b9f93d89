"""A finished game: its figures beside the player's best, and why it was lost."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from minecore._core import Cell, MinecoreError, Replay, Status, View, difficulty
from minecore.pictures import Role
from minecore.records import Summary
from minecore.review import post_mortem

from .._scene import Figure
from .._wording import in_seconds, name_cell, unbroken
from .slides import Slide, slides_of

# Stored times and rates may be rounded.
_SAME = 1e-6


def summary_for(replay: Replay, summaries: list[Summary]) -> Summary | None:
    """The records for games of this kind."""
    kind = str(replay.board.rules), replay.no_guess, replay.grade, replay.fair
    alike = (
        each for each in summaries if (each.level, each.no_guess, each.grade, each.fair) == kind
    )
    return next(alike, None)


def figures_of(
    replay: Replay, summaries: Callable[[], list[Summary]], *, sets_records: bool
) -> tuple[Figure, ...]:
    first, last = replay.board, replay.board_at()
    before, after = difficulty(first), difficulty(last)
    work, done = after.bbbv - before.bbbv_solved, after.bbbv_solved - before.bbbv_solved
    seconds, clicks, won = replay.time, sum(replay.clicks), last.status is Status.WON
    rate = done / seconds if seconds > _SAME else None
    efficiency = done / clicks if clicks else None
    records = None
    # Trouble with the records is told where the game is stored.
    with suppress(MinecoreError, OSError):
        records = summary_for(replay, summaries())

    def standing(value: float | None, best: float | None, form: str) -> str:
        if best is None:
            return ""
        equal = won and sets_records and value is not None and abs(value - best) < _SAME
        return "your best" if equal else unbroken(f"best {form.format(best)}")

    fastest = records.best[0].seconds if records and records.best else None
    figures = [
        Figure(
            label="Time", value=in_seconds(seconds), standing=standing(seconds, fastest, "{:.2f} s")
        ),
        Figure(label="3BV", value=f"{work}" if won else unbroken(f"{done} of {work}")),
        Figure(
            label="3BV/s",
            value="-" if rate is None else f"{rate:.2f}",
            standing=standing(rate, records.best_bbbv_per_second if records else None, "{:.2f}"),
        ),
        Figure(label="Clicks", value=f"{clicks}"),
        Figure(
            label="Efficiency",
            value="-" if efficiency is None else f"{efficiency:.0%}",
            standing=standing(efficiency, records.best_efficiency if records else None, "{:.0%}"),
        ),
    ]
    if not won:
        rules = last.rules
        safe = rules.goal or rules.height * rules.width - rules.mines
        # Rounded down, so that a loss never reads 100%.
        percent = min(100 * len(last.opened) // safe, 99)
        figures.insert(0, Figure(label="Cleared", value=f"{percent}%"))
    return tuple(figures)


class LossReport(NamedTuple):
    # The position before the fatal move.
    view: View
    headline: str
    verdict: str
    # The mistake, which stays marked under every slide, and what those marks are.
    marks: Mapping[Cell, Role]
    legend: str
    slides: list[Slide]
    # A cell that was proven safe, unless the guess was forced.
    safe: Cell | None


def loss_report(replay: Replay) -> LossReport | None:
    """For a game whose last move hit a mine. Nothing can be said of a variant."""
    found = post_mortem(replay, name_cell=name_cell)
    if found is None:
        return None
    guess, slides = found.guess, slides_of(found.steps)
    headline = "No cell was proven safe" if guess.forced else "A safe cell was left"
    marks, legend = {guess.cell: Role.FAULT}, "The warning sign is on the mine that you hit."
    if found.wrong_flags:
        headline = "A flag was wrong"
        marks = {guess.cell: Role.MOVE, **dict.fromkeys(found.wrong_flags, Role.FAULT)}
        signs = (
            "sign marks the flag that was" if len(marks) == 2 else "signs mark the flags that were"
        )
        legend = f"The warning {signs} wrong. The mine that the chord hit has the corner marks."
    if guess.forced:
        slides[-1] = slides[-1]._replace(marks={**slides[-1].marks, guess.best: Role.GUESS})
    verdict, safe = guess.describe(name_cell=name_cell), None if guess.forced else guess.best
    if guess.best == replay.start and len(found.view.hidden) == len(found.view):
        verdict = slides[-1].text
    return LossReport(found.view, headline, verdict, marks, legend, slides, safe)
