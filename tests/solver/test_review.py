import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore import formats
from minecore.review import review
from minecore.solver import Technique, analyze, best_move, hint
from support import cells_of, layouts, moves, reveal, run, safe_cells
from support.positions import lattice
from support.reference import chances


def replay_of(board, script, **options):
    board = mc.Board.from_layout(board) if isinstance(board, str) else board
    played = moves(script) if isinstance(script, str) else script
    return mc.Replay(board, [mc.TimedMove(0, move) for move in played], **options)


@given(layouts(4), st.data())
def test_guesses_are_those_of_brute_force(layout, data):
    board = mc.Board.from_layout(layout)
    cells = data.draw(st.lists(st.sampled_from(cells_of(board.rules)), min_size=2, max_size=5))
    replay = replay_of(board, [reveal(*cell) for cell in cells])
    guesses = {guess.step: guess for guess in review(replay)}
    for step, cell in enumerate(cells[1:], 2):
        view = replay.view_at(step - 1)
        chance = chances(view) if view.status is mc.Status.PLAYING else {}
        assert (step in guesses) == bool(chance.get(cell))
        if guess := guesses.get(step):
            assert (guess.risk, guess.best_risk) == (float(chance[cell]), float(chance[guess.best]))
            assert guess.forced == all(chance.values())
            assert guess.technique == (None if guess.forced else hint(view).technique)


@pytest.mark.parametrize(
    ("layout", "script", "technique"),
    [
        (".*..*.", "r00 r02 r05", Technique.ONE_NUMBER),
        ("*..*/....", "r10 r11 r13", Technique.TWO_NUMBERS),
        ("*...", "r01 r00", Technique.MINE_COUNT),
    ],
)
def test_a_needless_guess_names_the_technique_missed(layout, script, technique, tmp_path):
    replay = replay_of(layout, script)
    assert review(replay)[-1].technique is technique
    formats.save(replay, path := tmp_path / "game.minecore")
    assert f"Technique missed: {technique}." in run("review", path).stdout


@pytest.mark.parametrize(
    ("layout", "script", "flag", "ending"),
    [
        (".*..*", "r00 r02 f03 c02", (0, 3), "(0, 1). The flagged cell was provably safe."),
        ("*./..", "r11 f01 c11", (0, 1), "(0, 0). No cell was certainly safe."),
        ("*...", "r01 f02 c01", (0, 2), "(0, 0). (0, 3) was provably safe."),
    ],
)
def test_a_chord_lost_to_a_wrong_flag_blames_the_flag(layout, script, flag, ending):
    game = mc.Session.from_board(mc.Board.from_layout(layout))
    game.play(*moves(script))
    guess = review(game.replay())[-1]
    words = f"The flag at {flag} was wrong, so the chord opened the mine at {ending}"
    assert (guess.wrong_flag, guess.describe(), game.explain_loss()) == (flag, words, words)


@pytest.mark.parametrize("given", [{"opened": [(1, 1)]}, {"flags": [(0, 0)]}])
def test_in_a_set_up_position_the_first_reveal_is_judged(given):
    board = mc.Board.from_mines(mc.Rules(2, 2, 1), [(0, 0)], **given)
    assert review(replay_of(board, "")) == []
    (guess,) = review(replay_of(board, "r01"))
    assert (guess.step, guess.forced) == (1, True)


def test_in_a_fair_game_only_a_forced_guess_has_no_risk():
    forced, needless = review(replay_of(".*.....*.*", "r00 r02 r08", fair=True))
    assert forced.describe() == "The guess was forced: fair play made (0, 2) safe."
    assert forced.risk == forced.best_risk == 0 < needless.risk


def test_progress_can_stop_a_review():
    with pytest.raises(ZeroDivisionError):
        review(replay_of("*./..", "r11 r01"), progress=lambda: 1 / 0)


def test_a_large_board_is_judged_by_parts_and_still_soundly():
    board, _ = mc.reveal(mc.new_board(mc.Rules(2000, 60, 18_000, first_click="opening"), 1), (0, 0))
    cells = [cell for cell, _ in zip(safe_cells(board), range(400), strict=False)]
    replay = replay_of(board, [reveal(*cell) for cell in cells])
    guesses = {guess.step: guess for guess in review(replay)}
    assert {guess.exact for guess in guesses.values()} == {True, False}
    for step in range(1, len(cells), 5):
        found = analyze(replay.view_at(step - 1))
        guess = guesses.get(step)
        assert bool(guess) == (cells[step - 1] not in found.safe)
        if guess:
            assert guess.risk == pytest.approx(found.probability[guess.cell], abs=0.05)
            assert guess.forced == (not found.safe) == (guess.best not in found.safe)


def test_a_game_in_hard_positions_is_judged_soundly_on_estimates():
    board = lattice(32, 32)
    cells = [cell for cell in safe_cells(board) if cell not in board.opened][::13]
    replay = replay_of(board, [reveal(*cell) for cell in cells])
    guesses = review(replay)
    assert len(guesses) > 20 and not guesses[-1].exact
    for guess in guesses:
        assert 0 < guess.risk < 1 and (guess.forced or guess.best not in board.mines)


@pytest.mark.parametrize("name", ["game.rawvf", "game.minecore"])
def test_the_command_reads_any_replay(name, tmp_path):
    formats.save(replay_of(".*..*", "r00 r02 f03 c02"), path := tmp_path / name)
    last = run("review", path).stdout.splitlines()[-1]
    assert last == "Lost at move 4, on (0, 1): the flag at (0, 3) was wrong."


def test_a_fair_game_is_reviewed_as_it_was_played():
    game = mc.Session(mc.Rules(9, 9, 25), seed=1, fair=True)
    while game.view.status is mc.Status.PLAYING:
        game.play(best_move(game.view))
    guesses = review(game.replay())
    assert game.view.status is mc.Status.WON and guesses
    assert all(each.forced and not each.risk and not each.lost for each in guesses)
