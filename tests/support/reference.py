"""The rules and the solver, written as naively as possible, to test the real ones against."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, product


def around(cell, height, width):
    return [
        other
        for other in product(range(height), range(width))
        if max(abs(other[0] - cell[0]), abs(other[1] - cell[1])) == 1
    ]


class NaiveGame:
    def __init__(self, height, width, mines):
        self.height, self.width, self.mines = height, width, set(mines)
        self.opened, self.marks, self.hit = set(), {}, set()
        self.status = "playing"

    def near(self, cell):
        return around(cell, self.height, self.width)

    def number(self, cell):
        return len(self.mines.intersection(self.near(cell)))

    def play(self, action, cell):
        if self.status != "playing":
            return
        if action == "reveal":
            self.open(cell)
        elif action == "chord":
            flags = [other for other in self.near(cell) if self.marks.get(other) == "F"]
            if cell in self.opened and len(flags) == self.number(cell):
                for other in self.near(cell):
                    self.open(other)
        elif cell not in self.opened:
            self.marks[cell] = {"flag": "F", "question": "?", "unflag": "."}[action]
        if self.hit:
            self.status = "lost"
        elif len(self.opened) + len(self.mines) == self.height * self.width:
            self.status = "won"

    def open(self, cell):
        if cell in self.opened or self.marks.get(cell) == "F":
            return
        if cell in self.mines:
            self.hit.add(cell)
            return
        self.opened.add(cell)
        if self.number(cell) == 0:
            for other in self.near(cell):
                self.open(other)

    def symbol(self, cell):
        mark = self.marks.get(cell, ".")
        if cell in self.opened:
            return str(self.number(cell))
        if self.status == "won":
            return "F"
        if self.status == "lost" and cell in self.mines and mark != "F":
            return "X" if cell in self.hit else "*"
        if self.status == "lost" and cell not in self.mines and mark == "F":
            return "!"
        return mark

    def text(self):
        rows = range(self.height)
        return "\n".join("".join(self.symbol((r, c)) for c in range(self.width)) for r in rows)


def fitting_layouts(view, numbers=None):
    """The unopened cells, and every set of mines that fits all the numbers, or just `numbers`."""
    cells = list(product(range(view.height), range(view.width)))
    hidden = [cell for cell in cells if not isinstance(view[cell], int)]
    numbers = set(cells) - set(hidden) if numbers is None else numbers
    needs = [(set(around(cell, view.height, view.width)), view[cell]) for cell in numbers]
    layouts = map(frozenset, combinations(hidden, view.rules.mines))
    return hidden, [mines for mines in layouts if all(len(mines & near) == n for near, n in needs)]


def chances(view):
    hidden, layouts = fitting_layouts(view)
    total = len(layouts)
    return (
        {c: Fraction(sum(c in each for each in layouts), total) for c in hidden} if total else None
    )


def wins_by_first_move(view):
    """For each unopened cell, in how many layouts the best strategy that starts there wins."""
    hidden, layouts = fitting_layouts(view)
    near = {cell: set(around(cell, view.height, view.width)) for cell in hidden}

    def after(cell, layouts, closed):
        by_number = defaultdict(set)
        for mines in layouts:
            if cell not in mines:
                by_number[len(mines & near[cell])].add(mines)
        return sum(best(frozenset(each), closed - {cell}) for each in by_number.values())

    @cache
    def best(layouts, closed):
        return 1 if len(layouts) == 1 else max(after(cell, layouts, closed) for cell in closed)

    return {cell: after(cell, layouts, frozenset(hidden)) for cell in hidden}
