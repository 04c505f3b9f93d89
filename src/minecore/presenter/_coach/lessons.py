"""The course, as data.

In a picture, `o` is an open cell and `O` one that is ringed. `s` is a safe cell to open and `m` a
mine to flag: the lesson is done when they all are. `.` and `*` are the other unopened cells, and
`F` is a mine that is flagged already. `g` and `G` are shaded, with the mine under `G`. In a text,
{open} and {flag} say how the player does that.
"""

from typing import NamedTuple

from minecore._core import Board, Cell, Rules


class Lesson(NamedTuple):
    id: str
    title: str
    picture: str
    task: str
    moral: str
    # Whether its cells must be opened by chords.
    chords: bool = False

    def cells(self, symbols: str) -> list[Cell]:
        return [
            (row, column)
            for row, line in enumerate(self.picture.split())
            for column, symbol in enumerate(line)
            if symbol in symbols
        ]

    def board(self) -> Board:
        lines, mines = self.picture.split(), self.cells("m*FG")
        rules = Rules(len(lines), len(lines[0]), len(mines))
        return Board.from_mines(rules, mines, opened=self.cells("oO"), flags=self.cells("F"))


LESSONS = (
    Lesson(
        "numbers",
        "What a number means",
        "ooos oO*s ooos",
        "Mines hide under some of the unopened cells. A number counts the mines that touch it, "
        "corners included. The ringed 1 touches one unopened cell, so that is a mine. Leave it "
        "alone, and open the other three: {open}.",
        "Open every cell that is no mine, and the game is won. An empty cell is a 0.",
    ),
    Lesson(
        "flags",
        "Flags",
        "oooo. oOmo. oomo. oooo.",
        "The ringed 2 touches only two unopened cells, so both are mines. Put a flag on each, to "
        "remember them: {flag}.",
        "When a number touches just that many unopened cells, they are all mines.",
    ),
    Lesson(
        "safe-cells",
        "When a number has its mines",
        "oooss* ooOFs. oooos*",
        "The ringed 1 touches a flagged mine. That is its one mine, so any other cell round it is "
        "safe. Open that cell. Then go on with the other 1s beside the flag.",
        "Flag what must be a mine, then open what must be safe. Most of a game is just this.",
    ),
    Lesson(
        "chords",
        "Chords",
        "ooos. ooFs* ooOs.",
        "The ringed 1 has its mine flagged. A chord opens all its other neighbours at once. Chord "
        "on the 1 itself: {open}. Then chord on the 1 above the flag.",
        "Chords are fast, but they trust your flags: with a wrong one, a chord hits a mine.",
        chords=True,
    ),
    Lesson(
        "1-1",
        "The 1-1 pattern",
        "*...* gGs.* OOooo ooooo",
        "The 1 at the edge has its mine in one of the two shaded cells. The next 1 touches both, "
        "so that is its mine too. Its third unopened cell must be safe: open it.",
        "1-1 from an edge: the third cell is safe, though you cannot yet tell where the mine is.",
    ),
    Lesson(
        "1-2",
        "The 1-2 pattern",
        "..*..* sGgm*. oOOooo oooooo",
        "The ringed 1 allows only one mine in the shaded cells. So the 2's third cell is a mine: "
        "flag it. The 2's other mine is in the shade, and is the 1's too: open the 1's third cell.",
        "1-2 along a wall: a mine beyond the 2, and a safe cell beyond the 1.",
    ),
    Lesson(
        "1-2-1",
        "The 1-2-1 pattern",
        "*...* smsms oOOOo ooooo",
        "This is the 1-2 pattern from each side: each ringed 1 puts a mine beyond the 2, above the "
        "other 1. Flag both mines, and open the other three cells of that row.",
        "1-2-1 along a wall: the mines face the 1s. To spot patterns in a game, subtract the mines "
        "that you know: a 3 beside one flag acts as a 2.",
    ),
    Lesson(
        "mine-count",
        "The mine count",
        "*.s.. O.s*O",
        "The counter says that this board has 2 mines. Each ringed 1 needs one, and they share no "
        "cell, so no mine is left for anywhere else. Open the cells that neither touches.",
        "Near the end of a game, look at the counter before you guess.",
    ),
)
