"""`stats`."""

from typing import TYPE_CHECKING

import attrs
import click

import minecore as mc

from .._screen import can_show
from .common import json_option, print_json

if TYPE_CHECKING:
    from minecore.records import Summary

_BEST_SHOWN = 3
_TIMES_PLOTTED = 50


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Show personal bests and win rates."""
    from minecore import records

    found = records.summaries()
    if as_json:
        print_json({"levels": [attrs.asdict(each) | {"win_rate": each.win_rate} for each in found]})
    elif found:
        click.echo("\n\n".join("\n".join(map(mc.printable, _lines(each))) for each in found))
    else:
        click.echo("No finished games yet. Run `minecore` or `minecore-tk` to play.")


def _lines(summary: "Summary") -> list[str]:
    lines = [
        summary.level + (", no-guess" if summary.no_guess else ""),
        f"  won         {summary.wins:,} of {summary.games:,} ({summary.win_rate:.1%}); "
        f"assisted {summary.assisted:,}, repeats {summary.repeats:,}",
        f"  streak      {summary.streak} now, {summary.best_streak} at best",
    ]
    for place, win in enumerate(summary.best[:_BEST_SHOWN]):
        lines.append(
            f"  {'' if place else 'best times':12}{win.seconds:.2f} s   3BV {win.bbbv}   "
            f"3BV/s {win.bbbv_per_second:.2f}   efficiency {win.efficiency:.0%}   "
            f"{win.finished[:10]}"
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


COMMANDS = [stats]
