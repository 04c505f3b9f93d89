"""Proofs that a player can follow.

`deductions` are the single arguments, `proofs` chains the fewest and simplest of them, `steps`
turns a chain into marks and sentences, and `hints` is the public face.
"""

from .deductions import Technique
from .hints import Hint, NoHint, hint, hint_from_numbers, hint_near, percent, proof_of
from .proofs import ProofSearch, nearest_cell
from .steps import Step, without_repeats

__all__ = [
    "Hint",
    "NoHint",
    "ProofSearch",
    "Step",
    "Technique",
    "hint",
    "hint_from_numbers",
    "hint_near",
    "nearest_cell",
    "percent",
    "proof_of",
    "without_repeats",
]
