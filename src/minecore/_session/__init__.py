"""The one middle layer between the core and every front end.

`game` says what a front end may ask, and `session` does it. A session plays one `Round` at a time,
which has a `History` of its moves, a `Stopwatch`, and a `Dealer` who lays the mines. What outlives
the program goes to a `DataFolder`.

`import minecore` loads this package, and must stay quick. So the solver, the review and the records
are named as `minecore.solver` and so on, which loads each when it is first used.
"""

from .game import Frontend, Game
from .session import NextGames, Session, set_next_games

__all__ = ["Frontend", "Game", "NextGames", "Session", "set_next_games"]
