"""A saved game is the same game, at any moment."""

import copy
import pickle

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import minecore as mc
from minecore import formats
from minecore.records import history
from minecore.solver import Grade
from support import Clock, cells_of, flag, lose, picture, reveal, safe_cells, win
from support.games import positions

BEGINNER = mc.LEVELS["beginner"]
SET_UP = mc.Board.from_mines(mc.Rules(2, 4, 2), [(0, 0), (1, 3)], opened=[(0, 1)], flags=[(0, 0)])
SHOWN = (
    *("board", "view", "moves", "rules", "seed", "title", "no_guess", "grade", "fair"),
    *("start_cell", "loss_cause", "started", "elapsed", "time_left", "can_undo", "assisted"),
)
numbers = st.integers(0, 10**6)


def restored(game, **options):
    saved = formats.dumps(game.replay(), "minecore")
    return mc.Session.from_replay(formats.loads(saved).replay, **options)


class Twins(RuleBasedStateMachine):
    """One session plays straight on. The other may be saved and restored at any step."""

    @initialize(
        source=st.sampled_from(["seed", "seed", "no-guess", "grade", "board", "position"]),
        first_click=st.sampled_from(mc.FirstClick),
        limit=st.sampled_from([None, 20]),
        fair=st.booleans(),
        seed=numbers,
        position=positions(4),
    )
    def begin(self, source, first_click, limit, fair, seed, position):
        self.clock = clock = Clock()
        rules = mc.Rules(5, 6, 5, first_click=first_click, time_limit=limit)
        if source in ("board", "position"):
            board = position if source == "position" else mc.new_board(rules, seed)
            self.original = mc.Session.from_board(board, clock=clock)
        else:
            mode = {"no-guess": {"no_guess": True}, "grade": {"grade": Grade.EASY}}.get(source, {})
            self.original = mc.Session(rules, seed=seed, fair=fair, clock=clock, **mode)
        self.restore()

    def both(self, call):
        assert call(self.copy) == call(self.original)

    def pick(self, cells, number):
        return cells[number % len(cells)]

    @rule()
    def restore(self):
        self.copy = restored(self.original, clock=self.clock)

    @precondition(lambda self: not self.copy.can_redo)
    @rule()
    def restore_the_copy(self):
        self.copy = restored(self.copy, clock=self.clock)

    @rule(step=st.lists(st.tuples(st.sampled_from(mc.Action), numbers), min_size=1, max_size=3))
    def play(self, step):
        cells = cells_of(self.original.rules)
        self.both(lambda game: game.play(*(mc.Move(a, self.pick(cells, n)) for a, n in step)))

    @rule(number=numbers, mine=st.booleans())
    def open_a_cell(self, number, mine):
        board = self.original.board
        cells = [each for each in cells_of(board.rules) if (each in board.mines) == mine]
        self.both(lambda game: cells and game.play(reveal(*self.pick(cells, number))))

    @rule(times=st.integers(1, 4), restore=st.booleans())
    def undo(self, times, restore):
        for _ in range(times):
            self.both(mc.Session.undo)
        if restore:
            self.restore()

    @precondition(lambda self: self.copy.can_redo)
    @rule()
    def redo(self):
        self.both(mc.Session.redo)

    @rule(name=st.sampled_from(["restart", "open_remaining", "note_help", "explain_loss"]))
    def call(self, name):
        self.both(lambda game: getattr(game, name)())

    @rule(seconds=st.sampled_from([0.25, 3, 12]))
    def wait(self, seconds):
        self.clock.now += seconds
        self.both(mc.Session.tick)

    @invariant()
    def they_agree(self):
        self.both(lambda game: {name: getattr(game, name) for name in SHOWN})
        self.both(mc.Session.replay)
        assert self.original.replay().view_at() == self.original.view


TestTwins = Twins.TestCase
TestTwins.settings = settings(stateful_step_count=20)


@pytest.mark.parametrize("mode", [{}, {"no_guess": True}, {"grade": Grade.MEDIUM}, {"fair": True}])
def test_a_game_saved_before_its_first_click_keeps_its_promise(mode, clock):
    game = mc.Session(mc.LEVELS["classic-beginner"], seed=3, clock=clock, **mode)
    game.play(flag(8, 8))
    later, on_a_mine = restored(game, clock=clock), reveal(*min(game.board.mines))
    assert later.play(on_a_mine) == game.play(on_a_mine)
    assert (later.board, later.title, later.view.status) == (game.board, game.title, "playing")
    assert not later.replay().repeat


def test_a_flag_is_never_the_start_of_a_no_guess_board():
    game = mc.Session(BEGINNER, seed=1, no_guess=True)
    game.play(flag(*min(game.board.mines)))
    game.load(game.replay())
    assert (game.start_cell, game.replay().start) == (None, None)
    while game.view.status is mc.Status.PLAYING:
        game.play(game.hint().move)
    assert game.view.status is mc.Status.WON


def test_a_restart_keeps_the_layout_of_a_first_click_that_was_undone_and_saved():
    game = mc.Session(BEGINNER, seed=1)
    game.play(reveal(*min(game.board.mines)))
    mines = game.board.mines
    game.undo()
    later = restored(game)
    later.restart()
    assert (later.board.mines, later.replay().repeat) == (mines, True)


def test_a_first_click_keeps_its_promise_after_undo_and_a_save(home):
    game = mc.Session(BEGINNER, seed=1, folder=home)
    game.play(reveal(0, 0))
    game.undo()
    game.save()
    later = mc.Session(BEGINNER, folder=home)
    later.resume_saved()
    later.play(reveal(*min(game.board.mines)))
    assert (later.seed, later.view.status, later.assisted) == (1, "playing", True)


def test_a_set_up_position_grows_no_moves(clock):
    game = restored(mc.Session.from_board(SET_UP), clock=clock)
    assert (game.board, game.moves, game.started, game.can_undo) == (SET_UP, (), False, False)
    game.play(reveal(1, 1))
    game = restored(game, clock=clock)
    assert (game.replay().board, game.replay().clicks) == (SET_UP, (1, 0, 0))
    assert (game.undo(), game.undo(), game.board) == ([mc.Reset(mc.ResetCause.UNDO)], [], SET_UP)
    game.play(reveal(1, 0))
    game.restart()
    assert (game.board, game.replay().repeat) == (SET_UP, True)


def test_a_set_up_position_is_recorded_as_a_repeat_with_only_the_work_done(clock, home):
    game = mc.Session.from_board(SET_UP, clock=clock, folder=home)
    game.play(reveal(1, 1))
    clock.now += 5
    game.play(*(reveal(*cell) for cell in safe_cells(game.board)))
    (past,) = history()
    assert (past.won, past.repeat, past.bbbv_per_second) == (True, True, 1)


@pytest.mark.parametrize("repeat", [False, True])
@pytest.mark.parametrize("assisted", [False, True])
def test_from_replay_keeps_the_marks_but_load_makes_a_repeat(repeat, assisted, clock):
    game = mc.Session(BEGINNER, seed=1, clock=clock)
    game.play(reveal(0, 0))
    replay = attrs.evolve(game.replay(), repeat=repeat, assisted=assisted, player="Ada")
    assert mc.Session.from_replay(replay, clock=clock).replay() == replay
    assert game.load(replay) == [mc.Reset(mc.ResetCause.NEW_GAME)]
    assert game.replay() == attrs.evolve(replay, repeat=True)


def test_a_loaded_game_sets_no_record(clock, home):
    first = mc.Session(BEGINNER, seed=1, clock=clock)
    first.play(reveal(0, 0))
    game = mc.Session(BEGINNER, clock=clock, folder=home)
    game.load(first.replay())
    win(game, clock)
    assert (history()[0].repeat, game.take_notes()) == (True, [])


def test_a_finished_game_is_not_recorded_again(clock, home):
    game = mc.Session(BEGINNER, seed=1, clock=clock, folder=home)
    lose(game)
    later = restored(game, clock=clock, folder=home)
    later.tick(), later.play(reveal(5, 5)), later.save(), later.start(BEGINNER)
    assert len(history()) == 1


def test_the_clock_runs_on_while_a_game_is_away(clock):
    game = mc.Session(BEGINNER, seed=1, clock=clock)
    game = restored(game, away=500, clock=clock)
    game.play(reveal(0, 0))
    game = restored(restored(game, away=20, clock=clock), away=5.5, clock=clock)
    assert (game.elapsed, game.tick()) == (25.5, [])
    win(game, clock, seconds=1)
    assert restored(game, away=500, clock=clock).replay() == game.replay()
    assert game.elapsed == 26.5


@pytest.mark.parametrize("notice", [mc.Session.tick, lambda game: game.play(flag(6, 8))])
def test_a_game_that_is_away_too_long_is_lost_at_the_next_call(notice, clock, home):
    game = mc.Session(BEGINNER, seed=1, clock=clock, folder=home)
    game.play(reveal(0, 0))
    later = restored(game, away=1400, clock=clock, folder=home)
    assert [(type(event), event.cause) for event in notice(later)] == [(mc.Lost, "time")]
    assert (later.tick(), later.elapsed) == ([], 60)
    assert [(each.outcome, each.seconds) for each in history()] == [("lost", 60)]


@pytest.mark.parametrize("away", [-1, float("nan"), float("inf"), "3", None, True])
def test_a_bad_time_away_is_refused_by_name(away):
    with pytest.raises((TypeError, mc.InvalidValueError), match="away must be"):
        mc.Session.from_replay(mc.Replay(SET_UP), away=away)


def test_a_replay_made_by_hand_becomes_a_game_that_can_be_saved(clock):
    timed = [(5, reveal(1, 1)), (6, reveal(1, 1)), (2, flag(0, 0))]
    board = mc.Board.from_layout("*../.../..*")
    game = mc.Session.from_replay(mc.Replay(board, [mc.TimedMove(*e) for e in timed]), clock=clock)
    assert [(each.time, each.move) for each in game.moves] == [(5, reveal(1, 1)), (6, flag(0, 0))]
    assert picture(restored(game).view) == "F../.2./..."


@pytest.mark.parametrize("time", [float("nan"), float("inf"), -1])
def test_a_replay_with_no_real_time_is_refused(time):
    with pytest.raises(mc.InvalidValueError, match="is no time"):
        mc.Session.from_replay(mc.Replay(SET_UP, time=time))


@pytest.mark.parametrize(
    ("move", "cause"), [((1, flag(1, 1)), "run backward"), ((3, flag(7, 7)), "off the")]
)
def test_a_replay_that_could_not_be_read_is_not_written(move, cause):
    replay = mc.Replay(SET_UP, [mc.TimedMove(2, reveal(1, 0)), mc.TimedMove(*move)])
    with pytest.raises(mc.MinecoreError, match=cause):
        formats.dumps(replay, "minecore")


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_of_a_session_plays_a_game_of_its_own(clone, home):
    game = mc.Session(BEGINNER, seed=1, folder=home)
    game.play(reveal(0, 0))
    other = clone(game)
    assert other.view == game.view
    lose(other)
    assert (game.view.status, len(history())) == ("playing", 1)
