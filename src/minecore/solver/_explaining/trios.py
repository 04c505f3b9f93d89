"""What a number, the *hub*, proves together with two others that share cells with it.

    a 1 b 2 c 1 d     The 2 needs as many mines as both 1s together, and has no cell of its own.
                      So it takes both their mines, in b and c, and a and d are safe.

This is the rule of `pairs`, with the other two added together as if they were one number. Either
they or the hub may be the side that needs more. Most proofs that take many numbers go this way, and
unlike a bare contradiction they can be shaded on the board.
"""

from .._counting import Witness
from .steps import Deduction, Technique


def by_trio(hub: Witness, first: Witness, second: Witness) -> Deduction | None:
    """What follows if one side's own cells must all be mines. The hub leads its witnesses."""
    centre, one, other = frozenset(hub.cells), frozenset(first.cells), frozenset(second.cells)
    # A cell of both the others counts twice on their side, so the hub cannot cancel it.
    twice = one & other
    hubs_own, their_own = centre - one - other, ((one | other) - centre) | twice
    surplus = hub.need - first.need - second.need
    if surplus == len(hubs_own):
        mines, safe = hubs_own, their_own
    elif -surplus == len(their_own) + len(twice) and centre.isdisjoint(twice):
        mines, safe = their_own, hubs_own
    else:
        return None
    if not mines and not safe:
        return None
    sides = (one, first.need), (other, second.need)
    groups = tuple((cells - their_own, need - len(cells & mines)) for cells, need in sides)
    return Deduction(Technique.MANY_NUMBERS, (hub, first, second), safe, mines, groups=groups)
