"""Personal bests and win rates, from the games kept in the data folder."""

from ._folder import data_folder
from ._summary import Summary, Win, summaries

__all__ = ["Summary", "Win", "data_folder", "summaries"]
