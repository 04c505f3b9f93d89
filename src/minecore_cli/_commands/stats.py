"""`stats` and `history`."""

from enum import Enum
from pathlib import PurePath

import attrs
import click

import minecore as mc
from minecore import records
from minecore.records import PastGame, Summary

from .._screen import can_show
from .common import json_option, print_json, tell

_BEST_SHOWN = 3
_TIMES_PLOTTED = 50
_GAMES_SHOWN = 50
_GAME_KEYS = (
    *("finished", "level", "no_guess", "grade", "fair", "won", "abandoned", "seconds"),
    *("bbbv_per_second", "assisted", "repeat", "path"),
)
_NO_GAMES = "No finished games yet. Run `minecore` or `minecore-tk` to play."


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Show personal bests and win rates."""
    found = records.summaries()
    if as_json:
        print_json({"levels": list(map(_summary_data, found))})
    elif found:
        click.echo("\n\n".join("\n".join(map(mc.printable, _lines(each))) for each in found))
    else:
        click.echo(_NO_GAMES)


@click.command()
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"List the last N games. The default is {_GAMES_SHOWN}, or with --json all.",
)
@json_option
def history(limit: int | None, as_json: bool) -> None:
    """List past games, newest first."""
    if as_json:
        print_json({"games": list(map(_game_data, records.history(limit=limit)))})
        return
    limit = limit or _GAMES_SHOWN
    games = records.history(limit=limit + 1)
    click.echo("\n".join(_table(games[:limit])) if games else _NO_GAMES)
    if len(games) > limit:
        tell(f"These are the last {limit:,}. For older games, raise --limit.")


def _summary_data(summary: Summary) -> dict[str, object]:
    data = attrs.asdict(summary, value_serializer=lambda _, __, value: _for_json(value))
    return data | {"win_rate": summary.win_rate}


def _game_data(past: PastGame) -> dict[str, object]:
    return {name: _for_json(getattr(past, name)) for name in _GAME_KEYS}


def _for_json(value: object) -> object:
    """A path or a grade goes as text."""
    return str(value) if isinstance(value, PurePath | Enum) else value


def _table(games: list[PastGame]) -> list[str]:
    rows = [("date", "level", "result", "time", "3BV/s")]
    for past in games:
        rate = "-" if past.bbbv_per_second is None else f"{past.bbbv_per_second:.2f}"
        title = mc.printable(past.heading)
        rows.append((past.local_time, title, past.outcome, f"{past.seconds:.2f} s", rate))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map("{:{}{}}".format, row, "<<<>>", widths)) for row in rows]


def _lines(summary: Summary) -> list[str]:
    lines = [
        summary.heading,
        f"  won         {summary.wins:,} of {summary.games:,} ({summary.win_rate:.1%}); "
        f"assisted {summary.assisted:,}, abandoned {summary.abandoned:,}",
        f"  streak      {summary.streak} now, {summary.best_streak} at best",
    ]
    if summary.repeats:
        lines.append(f"  repeats     {summary.repeats:,}, which are not counted")
    for place, win in enumerate(summary.best[:_BEST_SHOWN]):
        lines.append(
            f"  {'' if place else 'best times':12}{win.seconds:.2f} s   3BV {win.bbbv}   "
            f"3BV/s {win.bbbv_per_second:.2f}   efficiency {win.efficiency:.0%}   "
            f"{win.local_time}"
        )
    if summary.best:
        lines.append(
            f"  best rates  3BV/s {summary.best_bbbv_per_second:.2f}   "
            f"efficiency {summary.best_efficiency:.0%}"
        )
    times = [win.seconds for win in summary.recent[-_TIMES_PLOTTED:]]
    if len(times) > 1:
        lines.append(f"  last times  {_plot(times)}  {min(times):.1f} to {max(times):.1f} s")
    return lines


def _plot(times: list[float]) -> str:
    bars = "▁▂▃▄▅▆▇█" if can_show("▁▂▃▄▅▆▇█") else "_.-=+*#@"
    low, span = min(times), max(times) - min(times) or 1
    return "".join(bars[round((time - low) / span * (len(bars) - 1))] for time in times)
