"""A finished game in figures, beside the player's best."""

from contextlib import suppress
from pathlib import Path

from minecore._core import MinecoreError, Replay, Status, difficulty
from minecore.records import Summary, summaries

from .._desk import unbroken
from .._scene import Figure

# Stored times and rates may be rounded.
_SAME = 1e-6


def figures_of(replay: Replay, folder: Path) -> tuple[Figure, ...]:
    first, last = replay.board, replay.board_at()
    before, after = difficulty(first), difficulty(last)
    work, done = after.bbbv - before.bbbv_solved, after.bbbv_solved - before.bbbv_solved
    seconds, clicks, won = replay.time, sum(replay.clicks), last.status is Status.WON
    rate = done / seconds if seconds > _SAME else None
    efficiency = done / clicks if clicks else None
    records = _records_for(replay, folder)
    counts = won and not replay.assisted and not replay.repeat

    def standing(value: float | None, best: float | None, form: str) -> str:
        if best is None:
            return ""
        equal = counts and value is not None and abs(value - best) < _SAME
        return "your best" if equal else unbroken(f"best {form.format(best)}")

    fastest = records.best[0].seconds if records and records.best else None
    figures = [
        Figure(
            label="Time",
            value=unbroken(f"{seconds:.2f} s"),
            standing=standing(seconds, fastest, "{:.2f} s"),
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


def _records_for(replay: Replay, folder: Path) -> Summary | None:
    kind = str(replay.board.rules), replay.no_guess, replay.grade, replay.fair
    # Trouble with the records is told where the game is stored.
    with suppress(MinecoreError, OSError):
        for each in summaries(folder=folder, variants=True):
            if (each.level, each.no_guess, each.grade, each.fair) == kind:
                return each
    return None
