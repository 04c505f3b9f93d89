"""Proofs that a player can follow.

`proofs` finds a chain of deductions. `prover` makes those from single numbers, `pairs` and `trios`,
and `hard` makes the rest. `telling` turns the chain into steps to show on the board, each with one
of the `sentences`, and `reasons` turns it into a paragraph.
"""

from .hints import Hint, hint, hint_near, percent, proof_of
from .proofs import nearest_cell, simplest_proof
from .steps import Step, Technique

__all__ = [
    "Hint",
    "Step",
    "Technique",
    "hint",
    "hint_near",
    "nearest_cell",
    "percent",
    "proof_of",
    "simplest_proof",
]
