"""The course, as data.

A lesson's `layout` has `o` for an open cell, `.` and `*` for the unopened ones, and `F` for a mine
that is flagged already. Its tasks are set one after the other, each with a picture of the same
size: `O` is a number to ring, `g` a cell to shade, `s` a safe cell to open and `m` a mine to flag.
A task is done when its `s` and `m` cells are, and its words must be true until then. In them,
{open} and {flag} say how the player does that.
"""

from typing import NamedTuple

from minecore._core import Board, Cell, Rules


def _cells(picture: str, symbols: str) -> list[Cell]:
    return [
        (row, column)
        for row, line in enumerate(picture.split())
        for column, symbol in enumerate(line)
        if symbol in symbols
    ]


class Task(NamedTuple):
    picture: str
    text: str

    def cells(self, symbols: str) -> list[Cell]:
        return _cells(self.picture, symbols)


class Lesson(NamedTuple):
    id: str
    title: str
    layout: str
    tasks: list[Task]
    moral: str
    # Whether its cells must be opened by chords.
    chords: bool = False
    # Whether nothing is proven, so that it is done by opening any one of its `s` cells.
    guesses: bool = False

    def board(self) -> Board:
        lines, mines = self.layout.split(), _cells(self.layout, "*F")
        rules = Rules(len(lines), len(lines[0]), len(mines))
        opened, flags = _cells(self.layout, "o"), _cells(self.layout, "F")
        return Board.from_mines(rules, mines, opened=opened, flags=flags)


LESSONS = (
    Lesson(
        "numbers",
        "What a number means",
        "ooo. oo*. ooo.",
        [
            Task(
                "---s -O-s ---s",
                "Mines hide under some of the unopened cells. A number counts the mines that touch "
                "it, corners included. The ringed 1 touches one unopened cell, so that is a mine. "
                "Leave it alone, and open all the others: {open}.",
            )
        ],
        "Open every cell that is no mine, and the game is won. An empty cell is a 0.",
    ),
    Lesson(
        "flags",
        "Flags",
        "oooo. oo*o. oo*o. oooo.",
        [
            Task(
                "----- -Om-- --m-- -----",
                "The ringed 2 touches only two unopened cells, so both are mines. Put a flag on "
                "each, to remember them: {flag}.",
            )
        ],
        "When a number touches just that many unopened cells, they are all mines.",
    ),
    Lesson(
        "safe-cells",
        "When a number has its mines",
        "ooo..* oooF.. oooo.*",
        [
            Task(
                "---s-- --O--- ------",
                "The ringed 1 touches a flagged mine. That is its one mine, so any other cell "
                "round it is safe. Open that cell.",
            ),
            Task(
                "---Os- ----s- ---Os-",
                "Each ringed 1 has its mine flagged too, so open the other cells that they touch.",
            ),
        ],
        "Flag what must be a mine, then open what must be safe. Most of a game is just this.",
    ),
    Lesson(
        "chords",
        "Chords",
        "ooo.. ooF.* ooo..",
        [
            Task(
                "----- ---s- --Os-",
                "The ringed 1 has its mine flagged. A chord opens all its other neighbours at "
                "once. Chord on the 1 itself: {open}.",
            ),
            Task("--Os- ----- -----", "This ringed 1 has its mine flagged too. Chord on it."),
        ],
        "Chords are fast, but they trust your flags: with a wrong one, a chord hits a mine.",
        chords=True,
    ),
    Lesson(
        "1-1",
        "The 1-1 pattern",
        "*...* .*..* ooooo ooooo",
        [
            Task(
                "----- ggs-- OO--- -----",
                "The 1 at the edge has its mine in one of the two shaded cells. The next 1 touches "
                "both, so that is its mine too. Its third unopened cell must be safe: open it.",
            )
        ],
        "1-1 from an edge: the third cell is safe, though you cannot yet tell where the mine is.",
    ),
    Lesson(
        "1-2",
        "The 1-2 pattern",
        "..*..* .*.**. oooooo oooooo",
        [
            Task(
                "------ -ggm-- -OO--- ------",
                "The ringed 1 allows only one mine under the shading. So the ringed 2's other mine "
                "is in its unshaded cell: flag it.",
            ),
            Task(
                "------ sgg--- -OO--- ------",
                "The ringed 2 has one mine under the shading, which is the ringed 1's too. So the "
                "1's unshaded cell is safe: open it.",
            ),
        ],
        "1-2 along a wall: a mine beyond the 2, and a safe cell beyond the 1.",
    ),
    Lesson(
        "1-2-1",
        "The 1-2-1 pattern",
        "*...* .*.*. ooooo ooooo",
        [
            Task(
                "----- -m-m- -OOO- -----",
                "This is the 1-2 pattern from each side: each ringed 1 puts a mine beyond the 2, "
                "above the other 1. Each of those needs a flag.",
            ),
            Task(
                "----- s-s-s -OOO- -----",
                "Every ringed number now has its mines, so open the rest of that row.",
            ),
        ],
        "1-2-1 along a wall: the mines face the 1s. To spot patterns in a game, subtract the mines "
        "that you know: a 3 beside one flag acts as a 2.",
    ),
    Lesson(
        "mine-count",
        "The mine count",
        "*.... o..*o",
        [
            Task(
                "--s-- O-s-O",
                "This board has 2 mines, as the counter said at its start. Each ringed 1 needs "
                "one, and they share no cell, so no mine is left for anywhere else. Open the cells "
                "that neither touches.",
            )
        ],
        "Near the end of a game, look at the counter before you guess.",
    ),
    Lesson(
        "guessing",
        "Choosing a guess",
        "o*.o. *...*",
        [
            Task(
                "O-sOs --sss",
                "Here no cell is proven safe, so you must guess, and some guesses are better than "
                "others. The ringed 2 has two mines in three cells. The ringed 1 has one mine in "
                "five. Open a cell where a mine is least likely.",
            )
        ],
        "That guess is safe 4 times in 5, and beside the 2 only once in 3. Guess only when nothing "
        "is proven, and then where mines are thinnest. In a game, Odds shows the chances.",
        guesses=True,
    ),
)
