"""What a run gives back, and how sure a count of wins lets us be. Every interval is at 95%."""

from collections.abc import Mapping
from functools import cached_property
from math import exp, lgamma, log, sqrt

import attrs

from minecore._core import InvalidValueError, Replay, counted

from ._referee import Guesses, Transcript

_Z = 1.959963984540054


@attrs.frozen
class Played:
    """One game of a bot, as `play` yields it.

    `progress` is the share of the safe cells that are open, and `error` says what the bot did
    wrong, if a fault lost the game. The replay and the guesses are worked out when they are read.
    A variant has no count of guesses, and a game from a log no replay: to ask raises an error.
    """

    won: bool
    progress: float
    error: str | None
    _transcript: Transcript | None = attrs.field(repr=False)
    # The counts, if a log has them already. They follow from the transcript.
    _counted: Guesses | None = attrs.field(repr=False, eq=False)

    @property
    def guesses(self) -> int:
        """The moves that opened a cell which was not proven safe, the first click aside."""
        return self._guesses.made

    @property
    def needless_guesses(self) -> int:
        """The guesses that were made while some cell was proven safe."""
        return self._guesses.needless

    @cached_property
    def replay(self) -> Replay:
        """The game as far as it went."""
        if self._transcript is None:
            raise InvalidValueError("this game was taken from a log, which holds no moves")
        return self._transcript.replay()

    @cached_property
    def _guesses(self) -> Guesses:
        if guesses := self._counted or (self._transcript and self._transcript.guesses()):
            return guesses
        raise InvalidValueError("guesses are counted in standard Minesweeper only")


@attrs.frozen
class Result:
    """The outcome of a run. Two are equal if their games went alike, however long they took and
    whether or not they were `resumed`: taken from a log, and not played again.

    `seed` is the first seed, with which the run can be repeated. `errors` says what the bot did
    wrong in each game that a fault lost, by seed. `lost_seeds` is `None` without `keep_lost`.

    >>> print(Result(100, 40))
    won 40 of 100: 40.00% (95% interval 30.94% to 49.80%)
    """

    games: int
    wins: int
    seed: int = attrs.field(default=0, kw_only=True)
    resumed: int = attrs.field(default=0, kw_only=True, eq=False)
    seconds: float = attrs.field(default=0.0, kw_only=True, eq=False)
    lost_seeds: tuple[int, ...] | None = attrs.field(default=None, kw_only=True, repr=False)
    errors: Mapping[int, str] = attrs.field(factory=dict, kw_only=True, repr=False, hash=False)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval of the win rate."""
        return _wilson_interval(self.wins, self.games)

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"won {self.wins:,} of {self.games:,}: {self.win_rate:.2%} "
            f"(95% interval {low:.2%} to {high:.2%})"
        )


@attrs.frozen
class Comparison:
    """Two bots on the same boards. `wins`, `only` and `errors` are pairs, the first bot's first.

    `only` counts the games that one won and the other lost, and `resumed` the boards on which a
    log gave the game of either bot. `seed` and `errors` are as in `Result`.

    >>> found = Comparison(200, (120, 100), (30, 10))
    >>> found.difference, round(found.p_value, 4)
    (0.1, 0.0022)
    """

    games: int
    wins: tuple[int, int]
    only: tuple[int, int]
    seed: int = attrs.field(default=0, kw_only=True)
    resumed: int = attrs.field(default=0, kw_only=True, eq=False)
    errors: tuple[Mapping[int, str], Mapping[int, str]] = attrs.field(
        factory=lambda: ({}, {}), kw_only=True, repr=False, hash=False
    )

    @property
    def difference(self) -> float:
        """The first bot's win rate less the second's."""
        return (self.only[0] - self.only[1]) / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the difference: Tango's, which allows for the shared boards."""
        return _tango_interval(*self.only, self.games)

    @property
    def p_value(self) -> float:
        """McNemar's exact test, two-sided: how often equal bots would differ this much."""
        return _mcnemar(*self.only)

    def __str__(self) -> str:
        (low, high), p_value = self.interval, self.p_value
        return (
            f"{100 * self.difference:+.2f} points in {counted(self.games, 'game')} "
            f"(95% interval {100 * low:+.2f} to {100 * high:+.2f}), "
            f"p {'< 0.0001' if p_value < 0.0001 else f'= {p_value:.2g}'}"
        )


def _wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval of a win rate."""
    if not games:
        return 0.0, 1.0
    square = _Z**2
    centre = (wins + square / 2) / (games + square)
    spread = _Z * sqrt(wins * (1 - wins / games) + square / 4) / (games + square)
    return centre - spread if wins else 0.0, centre + spread if wins < games else 1.0


def _tango_interval(only_a: int, only_b: int, games: int) -> tuple[float, float]:
    """Tango's score interval of a difference in win rates on the same boards.

    It is to pairs what Wilson's is to one rate, and keeps a width when the bots never differ.
    """
    if not games:
        return -1.0, 1.0
    return -_upper_bound(only_b, only_a, games), _upper_bound(only_a, only_b, games)


def _upper_bound(only_a: int, only_b: int, games: int) -> float:
    """The largest true difference that the counts do not reject, found by halving."""
    low, high = (only_a - only_b) / games, 1.0
    for _ in range(60):
        difference = (low + high) / 2
        # The likeliest chance that only b wins, given that difference, solves a quadratic.
        linear = (2 * games - only_a + only_b) * difference - only_a - only_b
        constant = only_b * difference * (difference - 1)
        chance = (sqrt(max(linear**2 - 8 * games * constant, 0)) - linear) / (4 * games)
        variance = games * (2 * chance + difference * (1 - difference))
        if (games * difference - only_a + only_b) ** 2 <= _Z**2 * variance:
            low = difference
        else:
            high = difference
    return low


def _mcnemar(only_a: int, only_b: int) -> float:
    """The chance that a fair coin splits the games that one bot alone won at least so unevenly."""
    tosses = only_a + only_b
    scale = lgamma(tosses + 1) - tosses * log(2)
    tail = sum(
        exp(scale - lgamma(heads + 1) - lgamma(tosses - heads + 1))
        for heads in range(min(only_a, only_b) + 1)
    )
    return 1.0 if abs(only_a - only_b) <= 1 else 2 * tail
