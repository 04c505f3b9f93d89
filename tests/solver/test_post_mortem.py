"""Every mark, risk and sentence about a lost game is true of the cell that it points at."""

import re
from random import Random

import pytest

import minecore as mc
from minecore.review import post_mortem, review
from minecore.solver import Technique, analyze, best_move, hint
from support import moves, reveal

COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]


def careless_move(board, rng):
    """Mostly good play, with guesses, flags that may be wrong, and chords that trust them."""
    view = board.view()
    roll, frontier = rng.random(), list(view.frontier)
    if roll < 0.5 or not frontier:
        move = best_move(view)
        return mc.Move("unflag", move.cell) if move.cell in board.flags else move
    cell = rng.choice(frontier)
    if roll < 0.75:
        return mc.Move("flag", cell)
    numbers = [near for near in view.neighbours(cell) if isinstance(view[near], int)]
    return mc.Move("chord", rng.choice(numbers)) if roll < 0.97 else mc.Move("reveal", cell)


def lost_games(rules, games, fair):
    for seed in range(games):
        game, rng = mc.Session(rules, seed=seed, fair=fair), Random(seed)
        while game.view.status is mc.Status.PLAYING:
            game.play(careless_move(game.board, rng))
        if game.view.status is mc.Status.LOST:
            yield game.replay()


def check_sentence(view, step):
    text, shown = step.text, {view[cell] for cell in step.numbers}
    named = re.findall(r"(?:ringed|left|right|upper|lower|middle) (\d)", text)
    assert set(map(int, named)) <= shown, text
    assert ("shaded" in text) == bool(step.groups), text
    around = {near for cell in step.numbers for near in view.neighbours(cell)} & view.hidden
    if said := re.search(r"touches only (\w+) unopened", text):
        assert around - step.safe == step.mines and len(step.mines) == COUNTS.index(said[1]), text
    if said := re.search(r"ringed (\d) already has", text):
        assert len(step.mines & around) == int(said[1]) and step.safe <= around, text
    if said := re.search(r"only (\w+) mines? in the shaded", text):
        assert sum(count for _, count in step.groups) == COUNTS.index(said[1]), text
    if "a flag there is wrong" in text:
        assert any(view[cell] is mc.Tile.FLAG for cell in step.safe), text


@pytest.mark.parametrize("fair", [False, True])
@pytest.mark.parametrize(("size", "games"), [((3, 4, 3), 120), ((6, 6, 8), 120), ((9, 16, 30), 50)])
def test_all_that_is_said_of_a_lost_game_is_true(size, games, fair):
    kinds = set()
    for replay in lost_games(mc.Rules(*size), games, fair):
        view, guess, wrong_flags, steps = post_mortem(replay)
        truth, mines = analyze(view), replay.board.mines
        assert view == replay.view_at(len(replay.moves) - 1) and guess.cell in mines
        assert (guess.risk, guess.forced) == (truth.probability[guess.cell], not truth.safe)
        assert guess.best_risk == (0 if fair else truth.probability[guess.best])
        assert all(view[cell] is mc.Tile.FLAG and cell not in mines for cell in wrong_flags)
        assert (guess.wrong_flag in wrong_flags) == (replay.moves[-1].move.action == "chord")
        if wrong_flags & truth.safe:
            assert guess.wrong_flag == guess.best == review(replay)[-1].best
        assert guess.forced or guess.best in steps[-1].safe
        for step in steps:
            assert step.safe <= truth.safe and step.mines <= truth.mines
            assert all(len(cells & mines) == count for cells, count in step.groups)
            check_sentence(view, step)
        assert len({step.text for step in steps}) == len(steps)
        has_two_proofs = guess.risk == 1 and (guess.forced or guess.best != guess.wrong_flag)
        assert sum("second cell" in step.text for step in steps) == has_two_proofs
        assert not (fair and "No cell was certainly safe" in guess.describe())
        kinds.add((bool(wrong_flags), guess.risk == 1))
    assert len(kinds) >= 3


def test_the_wrong_flag_of_a_chord_is_the_one_disproved():
    game = mc.Session(mc.LEVELS["beginner"], seed=65544718678023)
    game.play(*moves("r34 f11 f20 f15 c02 c31"))
    _, guess, wrong_flags, steps = post_mortem(game.replay())
    assert wrong_flags == {guess.wrong_flag} == {(2, 0)}
    assert ((2, 0) in steps[-1].safe) == ((2, 0) in analyze(post_mortem(game.replay()).view).safe)


def test_a_board_with_a_start_never_forces_the_first_click():
    board = mc.Board.from_layout("*../.../...")
    replay = mc.Replay(board, [mc.TimedMove(0, reveal(0, 0))], start=(2, 2))
    _, guess, _, (step,) = post_mortem(replay)
    assert (guess.forced, guess.best, step.safe) == (False, (2, 2), {(2, 2)})
    assert review(replay) == [guess]


def test_only_a_mine_that_was_hit_has_a_post_mortem():
    board = mc.Board.from_layout("*./..")
    assert post_mortem(mc.Replay(board, [mc.TimedMove(0, reveal(1, 1))])) is None


@pytest.mark.parametrize(
    ("board", "risk"),
    [
        (mc.new_board(mc.Rules(3, 3, 1), 0), 0),
        (mc.new_board(mc.Rules(3, 3, 1, first_click="unprotected"), 0), 1 / 9),
        (mc.Board.from_layout("*../.../..."), 1 / 9),
        (mc.Board.from_layout("*../.../...", mc.Rules(3, 3, 1, first_click="opening")), 1 / 9),
    ],
)
def test_a_first_click_has_no_risk_only_if_it_is_protected(board, risk):
    found = hint(board.view())
    assert (found.risk, found.technique) == (risk, Technique.GUESS)
    assert ("11%" in found.reason) == ("11%" in found.steps[0].text) == bool(risk)


def test_a_fair_game_covers_a_chord_that_is_a_forced_guess():
    game = mc.Session(mc.Rules(2, 3, 1), seed=0, fair=True)
    game.play(*moves("r00 f02 c01"))
    assert game.view.status is mc.Status.WON
    assert [(guess.forced, guess.risk) for guess in review(game.replay())] == [(True, 0)]


def test_in_a_fair_game_a_hinted_guess_has_no_risk():
    view = mc.View.from_text("1.\n..", mines=1)
    assert (hint(view).risk, hint(view, fair=True).risk) == (1 / 3, 0)
