from .game import Frontend as Frontend
from .game import Game as Game
