"""The grades, worked out as plainly as possible, to test the real ones against."""

from itertools import combinations, product

import minecore as mc
from minecore.solver import Grade

from .reference import fitting_layouts


def by_brute_force(view):
    """The cells that are safe in every layout that fits."""
    hidden, layouts = fitting_layouts(view)
    return set(hidden).difference(*layouts)


def needs(view, mines):
    """For each number, its undecided cells and how many more mines they hold."""
    for cell in product(range(view.height), range(view.width)):
        if isinstance(view[cell], int):
            hidden = {each for each in view.neighbours(cell) if not isinstance(view[each], int)}
            if hidden - mines:
                yield frozenset(hidden - mines), view[cell] - len(hidden & mines)


def by_one_number(view, known):
    safe, mines = set(), set()
    for cells, need in needs(view, known):
        safe |= cells if need == 0 else set()
        mines |= cells if need == len(cells) else set()
    return safe, mines


def by_two_numbers(view, known):
    """Tries every way to meet both numbers, so it relies on no pattern."""
    safe, mines = set(), set()
    for (first, a), (second, b) in combinations(set(needs(view, known)), 2):
        if first & second:
            ways = [
                {*some, *others}
                for some in combinations(first, a)
                for others in combinations(second, b)
                if second.intersection(some) == first.intersection(others)
            ]
            safe |= (first | second).difference(*ways)
            mines |= set.intersection(*ways)
    return safe, mines


def easiest_safe_cells(view, by_logic=by_brute_force):
    """What it takes to find any safe cell, and some that it finds."""
    hidden = {
        cell
        for cell in product(range(view.height), range(view.width))
        if not isinstance(view[cell], int)
    }
    grade, known = Grade.EASY, set()
    while len(known) < view.rules.mines:
        safe, mines = by_one_number(view, known)
        if not safe and not mines:
            grade = Grade.MEDIUM
            safe, mines = by_two_numbers(view, known)
        if safe:
            return grade, safe
        if not mines:
            safe = by_logic(view)
            return Grade.HARD if safe else Grade.GUESS, safe
        known |= mines
    return grade, hidden - known


def plain_grade(board, start, by_logic=by_brute_force):
    board, _ = mc.reveal(board, start)
    hardest = Grade.EASY
    while board.status is mc.Status.PLAYING and hardest is not Grade.GUESS:
        grade, safe = easiest_safe_cells(board.view(), by_logic)
        hardest = max(hardest, grade)
        for cell in safe:
            board, _ = mc.reveal(board, cell)
    return hardest
