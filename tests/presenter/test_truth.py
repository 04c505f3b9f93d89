"""Every mark, risk and sentence of the coach is true of the cell that it points at."""

import re
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minecore as mc
from minecore.presenter import Role
from minecore.solver import analyze
from support import cells_of
from support.player import Player

LESSONS = range(9)
CELL = r"\((\d+),\s(\d+)\)"


def marked(scene, *roles):
    return {cell for cell, has in scene.marks.items() if any(role in has for role in roles)}


def check_marks(scene, proven):
    """The marks are true, and the words speak of no mark that is missing."""
    words, view = scene.message, scene.view
    assert marked(scene, Role.SAFE) <= set(proven.safe)
    assert marked(scene, Role.MINE) <= set(proven.mines)
    ringed = [view[cell] for cell in marked(scene, Role.NUMBER)]
    assert all(isinstance(shown, int) for shown in ringed)
    assert ringed or "ringed" not in words
    # A pattern's name counts only the mines that are still to find.
    if not re.search(r"\d-\d", words):
        assert {int(number) for number in re.findall(r"ringed (\d)\b", words)} <= set(ringed), words
    shaded = marked(scene, Role.GROUP, Role.OTHER_GROUP)
    assert not any(isinstance(view[cell], int) for cell in shaded)
    assert shaded or "shaded" not in words
    # The marks that stay through a whole proof are explained once, at its start.
    is_first = not re.search(r"Step (?!1 )", words)
    assert (is_first and bool(marked(scene, Role.FAULT))) == ("warning sign" in words)
    assert (is_first and bool(marked(scene, Role.MOVE))) == ("corner marks" in words)
    for guess in marked(scene, Role.GUESS):
        assert not proven.safe and f"{proven.probability[guess]:.0%}" in words


def check_proof(player, proven):
    scenes = player.steps()
    for scene in scenes:
        check_marks(scene, proven)
    sentences = [re.sub(r"Step \d+ of \d+\.", "", scene.message) for scene in scenes]
    assert all(first != second for first, second in pairwise(sentences))
    for earlier in reversed(scenes[:-1]):
        assert player.run("hint_back").marks == earlier.marks
    return scenes


def lose_carelessly(player, rng):
    """Open, flag and chord beside the numbers, mostly rightly. Returns the last position."""
    rules = player.game.rules
    view = player.click(rng.choice(cells_of(rules))).view
    while player.game.view.status is mc.Status.PLAYING:
        view, mines = player.game.view, player.game.board.mines
        cell, luck = rng.choice(sorted(view.frontier or view.hidden)), rng.random()
        if luck < 0.3:
            numbers = [near for near in view.neighbours(cell) if isinstance(view[near], int)]
            player.click(rng.choice(numbers or [cell]))
        elif (cell in mines) == (luck < 0.85):
            player.flag(cell)
        else:
            player.click(cell)
    return view


@settings(max_examples=settings().max_examples * 3 // 5)
@given(st.integers(0, 2**32), st.sampled_from(["beginner", mc.Rules(5, 6, 8), mc.Rules(9, 9, 16)]))
def test_all_that_is_said_of_a_lost_game_is_true(seed, level):
    player = Player(level, seed=seed)
    before = lose_carelessly(player, Random(seed))
    lost, mines = player.scene, player.game.board.mines
    if lost.mood == "won":
        return
    proven, words = analyze(before), lost.message

    def named(pattern):
        return {(int(row) - 1, int(column) - 1) for row, column in re.findall(pattern, words)}

    hit = {cell for cell, shown in lost.view.items() if shown is mc.Tile.HIT}
    wrong_flags = set(player.game.board.flags) - set(mines)
    assert marked(lost, Role.SAFE) <= set(proven.safe)
    assert marked(lost, Role.SAFE).isdisjoint(wrong_flags)
    assert marked(lost, Role.SAFE) or not proven.safe or wrong_flags & set(proven.safe)
    assert named(f"left at {CELL}") | named(f"{CELL} was provably safe") <= set(proven.safe)
    assert named(f"{CELL} was provably a mine") <= set(proven.mines) & hit
    assert named(f"the mine at {CELL}") <= hit and named(f"flag at {CELL}") <= wrong_flags
    for cell in named(f"chance of a mine at {CELL}") | named(f"best guess was {CELL}"):
        assert f"{proven.probability[cell]:.0%}" in words

    why = player.choose("Show me why")
    assert why.view == before
    scenes = check_proof(player, proven)
    if (last_move := player.game.moves[-1].move).action is mc.Action.CHORD:
        blamed = wrong_flags & set(before.neighbours(last_move.cell))
        assert (why.headline, marked(why, Role.FAULT)) == ("A flag was wrong", blamed)
        assert marked(why, Role.MOVE) <= hit
        if blamed & set(proven.safe):
            assert blamed & marked(scenes[-1], Role.SAFE)
    else:
        assert marked(why, Role.FAULT) == hit
        assert why.headline == (
            "A safe cell was left" if proven.safe else "No cell was proven safe"
        )
        if hit <= set(proven.mines):
            assert any(hit <= marked(scene, Role.MINE) for scene in scenes)
            assert any("second cell" in scene.message for scene in scenes)


def in_lesson(number, moves):
    player = Player()
    player.run("practice")
    player.run("pick", number)
    for cell, button in moves:
        player.click(cell, button=button)
    return player


@pytest.mark.parametrize("number", LESSONS)
def test_all_that_is_said_of_any_click_in_a_lesson_is_true(number):
    """From the start, and after each move of one way through it."""
    moves = []
    while (start := in_lesson(number, moves).scene).headline != "Well done":
        proven, right_moves = analyze(start.view), []
        check_marks(start, proven)
        for cell in (cell for cell, shown in start.view.items() if shown != 0):
            for button in mc.Button.LEFT, mc.Button.RIGHT:
                player = in_lesson(number, [*moves, (cell, button)])
                if (scene := player.scene).view != start.view:
                    check_marks(scene, analyze(scene.view))
                    right_moves.append((cell, button))
                elif scene.headline != start.headline:
                    check_wrong_click(player, cell, proven)
        # From the bottom up, which is where the lessons' own cells are.
        moves.append(right_moves[-1])


def check_wrong_click(player, cell, proven):
    scenes = check_proof(player, proven)
    first, last = scenes[0], scenes[-1]
    assert marked(first, Role.FAULT, Role.MOVE) == {cell}
    if cell in proven.safe or cell in proven.mines:
        is_safe = cell in proven.safe
        assert first.headline == ("Your cell is safe" if is_safe else "Your cell is a mine")
        assert cell in marked(last, Role.SAFE if is_safe else Role.MINE)
        assert is_safe == (cell not in marked(first, Role.FAULT))
        assert len(scenes) == 1 or "starts at another cell" in first.message
        return
    assert f"is {proven.percent(cell)}%" in first.message
    # The shaded cells and the flags are a layout that fits every number.
    view = first.view
    supposed = marked(first, Role.GROUP) | {each for each in view if view[each] is mc.Tile.FLAG}
    assert (cell in supposed) == ("could be a mine" in first.message)
    for number, shown in view.items():
        assert not isinstance(shown, int) or len(supposed & set(view.neighbours(number))) == shown
    assert len(scenes) == 1 or "second cell" in scenes[1].message
