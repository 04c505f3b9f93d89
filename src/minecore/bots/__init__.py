"""Programs that play, and a fair way to measure them.

A run is one stream of played games (`_run`). `play` hands that stream out, and `simulate` and
`compare` fold it (`_measure`). The games go out in batches to workers, which keep the time limit
(`_workers`), and there a referee plays each with the bot (`_referee`).
"""

from minecore._public import publish as _publish

from ._bot import Bot, BotError, best, safest, simple
from ._bot import ExecutorError as ExecutorError
from ._measure import compare, play, simulate
from ._names import name_of as name_of
from ._processes import interrupt_on_termination as interrupt_on_termination
from ._program import command
from ._results import Comparison, Played, Result

__all__ = [
    "Bot",
    "BotError",
    "Comparison",
    "Played",
    "Result",
    "best",
    "command",
    "compare",
    "play",
    "safest",
    "simple",
    "simulate",
]
_publish(__name__)
