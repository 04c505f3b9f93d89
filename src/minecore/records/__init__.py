"""Past games, personal bests and win rates, from the games kept in the data folder."""

from ._folder import data_folder
from ._history import PastGame, history
from ._summary import Summary, Win, summaries

__all__ = ["PastGame", "Summary", "Win", "data_folder", "history", "summaries"]
