"""How good a guess is, from its traits: about the logarithm of its chance to win.

Only differences within one position mean anything. The score is a weighted sum of the traits, plus
one small layer of a neural network, which bends that sum where traits matter only together.
"""

from math import tanh
from operator import mul

from .traits import Traits
from .weights import BENDS, PLAIN


def score(traits: Traits) -> float:
    numbers = traits.numbers()
    bends = [scale * tanh(sum(map(mul, row, numbers), bias)) for scale, bias, row in BENDS]
    return sum(map(mul, PLAIN, numbers)) + sum(bends)
