"""A minecore front end for screen readers."""

from contextlib import suppress
from typing import assert_never

import minecore as mc

HELP = (
    "Type open, flag, unflag, chord or look, then a row and a column, such as: open 3 4. "
    "Or type status, hint, undo, new, help or quit."
)
ACTIONS = {action.value: action for action in mc.Action} | {"open": mc.Action.REVEAL}


class Spoken:
    """For screen readers: says each event in words, and draws no grid."""

    def run(self, game: mc.Game) -> None:
        print(status(game), HELP)
        with suppress(EOFError, KeyboardInterrupt):
            while (words := input().lower().replace(",", " ").split()) != ["quit"]:
                try:
                    for event in game.tick() + obey(game, words):
                        print(say(event, game))
                except mc.MinecoreError as error:
                    print(f"Sorry, {error}.")
                for note in game.take_notes():
                    print(note)


def obey(game: mc.Game, words: list[str]) -> list[mc.Event]:
    match words:
        case [verb, down, across] if (down + across).isdecimal() and len(down + across) < 9:
            cell = int(down) - 1, int(across) - 1
            if not (0 <= cell[0] < game.view.height and 0 <= cell[1] < game.view.width):
                print(f"That is off the board. {status(game)}")
            elif verb in ACTIONS:
                return game.play(mc.Move(ACTIONS[verb], cell))
            else:
                near = [cell, *game.view.neighbours(cell)]
                print(describe(near, game.view) if verb == "look" else HELP)
        case ["status"]:
            print(status(game))
        case ["hint"]:
            print(game.hint(name_cell=name).reason)
        case ["undo"]:
            return game.undo()
        case ["new"]:
            return game.start(game.rules)
        case [_, *_]:
            print(HELP)
    return []


def say(event: mc.Event, game: mc.Game) -> str:
    match event:
        case mc.Opened(cells):
            numbers = [cell for cell, shown in cells.items() if shown or len(cells) == 1]
            more = " There are more: use look." if len(numbers) > 12 else ""
            return f"Opened {len(cells)}. {describe(numbers[:12], game.view)}{more}"
        case mc.Marked(cell):
            return f"{describe([cell], game.view)} Mines left: {game.view.mines_left}."
        case mc.Won():
            return f"You win, in {game.elapsed:.0f} seconds. Type new or quit."
        case mc.Lost():
            return f"You lose. {game.explain_loss(name_cell=name)} Type undo, new or quit."
        case mc.Ignored(_, reason):
            return f"Nothing happens, because {reason}."
        case mc.Reset(cause):
            return f"{cause.capitalize()}. {status(game)}"
    assert_never(event)


def name(cell: mc.Cell) -> str:
    return f"row {cell[0] + 1} column {cell[1] + 1}"


def describe(cells: list[mc.Cell], view: mc.View) -> str:
    words = {tile: tile.name.lower().replace("_", " ") for tile in mc.Tile}
    shown = [words[each] if isinstance(each := view[c], mc.Tile) else each for c in cells]
    return " ".join(f"{name(cell)}: {word}." for cell, word in zip(cells, shown, strict=True))


def status(game: mc.Game) -> str:
    size = f"{game.view.height} rows, {game.view.width} columns"
    return f"{size}. Mines left: {game.view.mines_left}. Time: {game.elapsed:.0f} seconds."
