"""Fair play and grades."""

from collections import Counter
from itertools import combinations
from random import Random

import attrs
import pytest

import minecore as mc
from minecore import formats, solver
from minecore.records import history, summaries
from minecore.solver import Grade, analyze
from support import cells_of, flag, lose, reveal, win

CLASSIC = mc.LEVELS["classic-beginner"]
# The one open cell shows a 1, and nothing is proven.
RULES, OPENED, GUESS = mc.Rules(2, 4, 2), (0, 0), (0, 1)
LAYOUTS = [
    set(mines)
    for mines in combinations(cells_of(RULES)[1:], 2)
    if sum(column < 2 for _, column in mines) == 1
]


def fair_game(board):
    return mc.Session.from_replay(mc.Replay(board, fair=True))


def dealt(seed, mines):
    """The position above, in a game with this seed."""
    layout = mc.Board.from_mines(RULES, mines, opened=[OPENED])
    saved = formats.dumps(mc.Replay(layout, fair=True), "minecore")
    saved = saved.replace(b'"seed": null', b'"seed": %d' % seed)
    return mc.Session.from_replay(formats.loads(saved).replay)


def test_the_mines_are_drawn_afresh_uniformly():
    drawn = Counter()
    for seed in range(800):
        game = dealt(seed, [GUESS, (0, 3)])
        game.play(reveal(*GUESS))
        drawn[frozenset(game.board.mines)] += 1
    assert set(drawn) == {frozenset(each) for each in LAYOUTS if GUESS not in each}
    # Chi-square with 7 degrees of freedom passes 24.3 once in a thousand.
    assert len(drawn) == 8
    assert sum((count - 100) ** 2 / 100 for count in drawn.values()) < 24.3


@pytest.mark.parametrize("seed", range(5))
def test_the_draw_depends_on_neither_the_old_mines_nor_the_marks(seed):
    drawn = set()
    for number, mines in enumerate(each for each in LAYOUTS if GUESS in each):
        game = dealt(seed, mines)
        game.play(*[flag(1, 3), mc.Move("question", (1, 2))][:number], reveal(*GUESS))
        drawn.add(game.board.layout())
    assert len(drawn) == 1


def test_a_lucky_guess_moves_nothing():
    game = dealt(1, mines := {(1, 0), (0, 3)})
    assert not game.is_slow(reveal(*GUESS))
    game.play(reveal(*GUESS))
    assert game.board.mines == mines


def test_undo_restart_and_the_replay_keep_the_draw():
    game = dealt(1, [GUESS, (0, 3)])
    before = game.view
    assert game.is_slow(reveal(*GUESS))
    game.prepare(reveal(*GUESS))
    assert (game.is_slow(reveal(*GUESS)), game.board.mines) == (False, {GUESS, (0, 3)})
    game.play(reveal(*GUESS))
    after = game.board
    assert (game.replay().board_at(), game.assisted, game.take_notes()) == (after, False, [])
    game.undo()
    assert (game.view, game.board.mines) == (before, after.mines)
    game.redo()
    assert game.board == after
    game.restart()
    assert (game.board.mines, game.fair) == (after.mines, True)


def test_undoing_the_first_click_keeps_a_later_draw():
    rules = mc.Rules(2, 2, 1)
    game = mc.Session(rules, seed=1, fair=True)
    game.play(reveal(0, 0))
    game.play(reveal(*min(game.board.mines)))
    mines = game.board.mines
    game.undo(), game.undo()
    assert (game.board.mines, game.board.opened) == (mines, set())


@pytest.mark.parametrize(
    ("layout", "opened", "move"),
    [
        ("*./../..", (0, 1), reveal(0, 0)),
        (".*.*", (0, 0), reveal(0, 1)),
    ],
    ids=["a safe cell was proven", "a proven mine"],
)
def test_at_any_other_time_a_mine_is_a_mine(layout, opened, move):
    game = fair_game(board := mc.Board.from_layout(layout))
    game.play(reveal(*opened))
    game.play(move)
    assert (game.view.status, game.board.mines) == ("lost", board.mines)
    assert (game.take_notes(), game.is_slow(reveal(*max(board.mines)))) == ([], False)


def test_a_flag_still_guards_its_cell():
    game = dealt(1, mines := {GUESS, (0, 3)})
    game.play(flag(*GUESS))
    assert not game.is_slow(reveal(*GUESS))
    game.play(reveal(*GUESS))
    assert game.board.mines == mines


def test_a_chord_that_has_to_be_a_guess_is_safe_too():
    game = fair_game(mc.Board.from_layout(".../..*"))
    game.play(reveal(0, 0), flag(0, 2))
    chord = mc.Move("chord", (0, 1))
    assert game.is_slow(chord)
    game.prepare(chord)
    assert not game.is_slow(chord)
    game.play(chord)
    assert (game.view.status, game.board.mines) == ("won", {(0, 2)})
    assert game.replay().view_at() == game.view


def test_a_chord_loses_while_a_cell_is_proven_safe():
    game = fair_game(mc.Board.from_layout("*./../.."))
    game.play(reveal(0, 1), flag(1, 1), mc.Move("chord", (0, 1)))
    assert game.view.status is mc.Status.LOST


def test_a_position_too_hard_to_count_keeps_its_mines_and_says_so():
    # A lattice of 4s, which prove nothing and leave a vast number of layouts.
    rules = mc.Rules(21, 21, 110 + 60)
    mines = [(r, c) for r, c in cells_of(rules) if c % 2 == 0 and (r % 2 or (r + c) % 4 == 2)]
    opened = [(r, c) for r, c in cells_of(rules) if r % 2 and c % 2]
    game = fair_game(mc.Board.from_mines(rules, mines, opened=opened))
    game.play(reveal(9, 10))
    assert (game.view.status, game.board.mines) == ("lost", set(mines))
    assert ["too hard to count" in note for note in game.take_notes()] == [True]
    assert game.take_notes() == []


@pytest.mark.parametrize("first_click", mc.FirstClick)
def test_a_bot_that_guesses_only_when_it_must_wins_every_game(first_click):
    rng, rescues = Random(1), 0
    for seed in range(15):
        game = mc.Session(mc.Rules(8, 8, 18, first_click=first_click), seed=seed, fair=True)
        while game.view.status is mc.Status.PLAYING:
            found = analyze(game.view)
            unknown = set(cells_of(game.rules)) - set(game.board.opened) - set(found.mines)
            cells = sorted(found.safe) or [rng.choice(sorted(unknown))]
            rescues += cells[0] in game.board.mines
            game.play(*(reveal(*cell) for cell in cells))
        assert game.view.status is mc.Status.WON
        assert game.replay().view_at() == game.view
    assert rescues > 15


@pytest.mark.parametrize("grade", [Grade.EASY, Grade.MEDIUM, Grade.HARD])
def test_a_game_has_the_grade_that_was_asked_for(grade):
    game, calls = mc.Session(CLASSIC, seed=1, grade=grade), []
    game.prepare(reveal(4, 4), progress=lambda: calls.append(1))
    game.play(reveal(4, 4))
    assert (game.no_guess, game.grade, bool(calls)) == (True, grade, True)
    assert solver.grade(game.replay().board, (4, 4)) is grade


def test_each_setting_stays_until_it_is_given_again():
    game = mc.Session(CLASSIC, grade=Grade.HARD)
    for given, words in [
        ({}, ", no-guess, hard"),
        ({"fair": True}, ", no-guess, hard, fair"),
        ({"no_guess": True}, ", no-guess, fair"),
        ({"no_guess": False}, ", fair"),
        ({"grade": Grade.EASY, "fair": False}, ", no-guess, easy"),
    ]:
        game.start(CLASSIC, **given)
        assert game.title == f"classic-beginner{words}"


@pytest.mark.parametrize(
    ("rules", "mode", "cause"),
    [
        (mc.dos_rules(5), {"fair": True}, "fair play exists for standard"),
        (mc.dos_rules(5), {"no_guess": True}, "no-guess boards exist for standard"),
        (mc.Rules(3, 3, 0), {"grade": Grade.HARD}, "hard"),
        (CLASSIC, {"grade": Grade.EASY, "no_guess": False}, "cannot be False"),
    ],
)
def test_a_mode_that_the_rules_cannot_have_is_refused_and_changes_nothing(rules, mode, cause):
    game = mc.Session(CLASSIC, seed=1)
    with pytest.raises(mc.MinecoreError, match=cause):
        game.start(rules, **mode)
    game.start(game.rules)
    assert (game.title, game.seed) == ("classic-beginner", 1)


def test_a_word_is_no_switch():
    with pytest.raises(TypeError, match="fair must be True or False"):
        mc.Session(CLASSIC, fair="no")


def test_fair_play_is_refused_for_a_variant_by_any_road():
    board = mc.Board.from_layout("*./.*")
    variant = attrs.evolve(board.rules, numbers=False)
    with pytest.raises(mc.MinecoreError, match="fair play"):
        fair_game(board).restart(rules=variant)
    with pytest.raises(mc.MinecoreError, match="fair play"):
        fair_game(mc.Board.from_layout("*./.*", variant))


def test_modes_are_kept_in_saves_and_replays_and_have_their_own_records(clock, home):
    modes = [{}, {"no_guess": True}, {"grade": Grade.EASY}, {"fair": True}]
    modes += [{"grade": Grade.MEDIUM, "fair": True}]
    for seed, mode in enumerate(modes):
        first = mc.Session(CLASSIC, seed=seed, clock=clock, folder=home, **mode)
        first.play(reveal(0, 0))
        first.save()
        game = mc.Session(CLASSIC, clock=clock, folder=home)
        game.resume_saved()
        win(game, clock, seconds=10 + seed)
        kind = first.title.replace("classic-beginner", "Classic Beginner")
        assert game.take_notes() == [f"New personal best for {kind}: 1{seed}.00 s!"]
        past = history()[0]
        for kept in game, past, formats.load(past.path).replay:
            assert (kept.no_guess, kept.grade, kept.fair) == (
                *(first.no_guess, mode.get("grade"), "fair" in mode),
            )
    assert [(each.level, each.title, each.games) for each in summaries()] == [
        ("classic-beginner", f"classic-beginner{words}", 1)
        for words in ("", ", no-guess", ", no-guess, easy", ", fair", ", no-guess, medium, fair")
    ]


def test_a_board_seen_in_ordinary_play_is_a_repeat_in_fair_play(clock, home):
    game = mc.Session(CLASSIC, seed=1, clock=clock, folder=home)
    lose(game)
    game.start(CLASSIC, 1, fair=True)
    win(game, clock)
    assert (history()[0].fair, history()[0].repeat) == (True, True)
