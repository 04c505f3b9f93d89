"""Past games, personal bests and win rates, from the games kept in the data folder."""

from minecore._public import publish as _publish

from ._database import counts_if_left as counts_if_left
from ._folder import DataFolder as DataFolder
from ._folder import data_folder, history, summaries
from ._results import PastGame, Summary, Win

__all__ = ["PastGame", "Summary", "Win", "data_folder", "history", "summaries"]
_publish(__name__)
