"""How sure a count of wins lets us be. Every interval is at 95%."""

from math import exp, lgamma, log, sqrt

_Z = 1.959963984540054


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval of a win rate."""
    if not games:
        return 0.0, 1.0
    square = _Z**2
    centre = (wins + square / 2) / (games + square)
    spread = _Z * sqrt(wins * (1 - wins / games) + square / 4) / (games + square)
    return centre - spread if wins else 0.0, centre + spread if wins < games else 1.0


def paired_interval(only_a: int, only_b: int, games: int) -> tuple[float, float]:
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


def mcnemar(only_a: int, only_b: int) -> float:
    """The chance that a fair coin splits the games that one bot alone won at least so unevenly."""
    tosses = only_a + only_b
    scale = lgamma(tosses + 1) - tosses * log(2)
    tail = sum(
        exp(scale - lgamma(heads + 1) - lgamma(tosses - heads + 1))
        for heads in range(min(only_a, only_b) + 1)
    )
    return 1.0 if abs(only_a - only_b) <= 1 else 2 * tail
