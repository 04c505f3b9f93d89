"""Replays, and our own file format, which holds them."""

import json
from fractions import Fraction

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore import formats
from minecore.solver import Grade
from support import ROOT, moves, picture, played
from support.games import any_boards, any_move, positions

SAMPLE = ROOT / "tests/formats/samples/version-2.minecore"
LAYOUT = mc.Board.from_layout("*..../...*./.....")
DEALT = mc.new_board(mc.Rules(4, 4, 6, first_click="opening"), 5)


def timed(script):
    return [mc.TimedMove(float(second), move) for second, move in enumerate(moves(script))]


def reopened(item):
    return formats.loads(formats.dumps(item, "minecore"))


@given(positions(), st.data())
def test_any_step_can_be_looked_up(board, data):
    script = data.draw(st.lists(any_move(board.rules), max_size=20))
    replay = mc.Replay(board, [mc.TimedMove(0, move) for move in script])
    boards = [board]
    for move in script:
        boards.append(mc.apply(boards[-1], move)[0])
    assert list(replay.boards()) == boards
    steps = data.draw(st.permutations(range(len(boards))))
    found = [replay.board_at(step) for step in steps]
    for each in found:
        mc.reveal(each, script[0].cell if script else (0, 0))
    assert found == [boards[step] for step in steps]
    assert (replay.board, replay.board_at(), replay.until(0).board_at()) == (
        board,
        boards[-1],
        board,
    )


def test_every_step_of_a_longer_game_can_be_looked_up():
    # Played a second time, some of these moves would do something else.
    replay = mc.Replay(LAYOUT, timed("r01 c01 f00 f02 r02 u02 f03 r03 u03 f04 r04 u04 r10"))
    assert list(map(replay.board_at, range(14))) == list(replay.boards())


def test_clicks_count_only_the_moves_after_the_position():
    replay = mc.Replay(played("*..../...*./.....", "r20"), timed("f00 c10 c10 r04 q14 u14"))
    assert (replay.clicks, replay.time) == ((1, 3, 2), 5)
    assert (replay.until(2).clicks, replay.until(2).time) == ((0, 1, 1), 1)


def test_a_dealt_board_is_kept_as_it_was_played():
    end, _ = mc.reveal(DEALT, (1, 1))
    replay = mc.Replay(DEALT, timed("f00 r00 u00 r11"))
    assert replay.board.mines == end.mines != DEALT.mines
    assert (replay.board.seed, replay.from_seed, replay.view_at()) == (5, True, end.view())
    assert replay == mc.Replay(replay.board, replay.moves, from_seed=True)
    assert reopened(replay).replay.from_seed
    assert mc.reveal(replay.board, min(end.mines))[0].status is mc.Status.LOST


@pytest.mark.parametrize("change", [{"from_seed": False}, {"rewound": True}, {"game_id": "a"}])
def test_replays_that_would_go_on_differently_are_not_equal(change):
    replay = mc.Replay(DEALT)
    assert replay == attrs.evolve(replay) != attrs.evolve(replay, **change)


def test_moves_need_their_times():
    with pytest.raises(TypeError, match="each of moves must be a TimedMove, not Move"):
        mc.Replay(LAYOUT, [*timed("r20"), *moves("f00")])
    with pytest.raises(TypeError, match="move must be a Move"):
        mc.TimedMove(0, (0, 0))


def test_a_notebook_shows_the_last_view_and_no_hidden_mine():
    one, other = (mc.Replay(mc.Board.from_layout(each), timed("r00")) for each in (".**.", ".*.*"))
    assert one._repr_svg_() == other._repr_svg_() == one.view_at()._repr_svg_()
    assert one._repr_svg_() != one.until(0)._repr_svg_()


def test_an_earlier_step_stays_on_the_layout_that_was_played():
    replay = mc.Replay(DEALT, timed("r11"), rewound=True)
    assert (replay.until(0).from_seed, replay.until(0).rewound) == (False, False)
    assert replay.until(1) is replay
    assert not mc.Replay(DEALT, timed("r11 f00")).until(1).from_seed


def test_the_seed_deals_only_where_that_would_replace_no_layout():
    replay = mc.Replay(DEALT, timed("r11"))
    assert not attrs.evolve(replay, moves=()).from_seed
    assert not attrs.evolve(replay, board=LAYOUT).from_seed
    assert not attrs.evolve(replay, board=replay.board_at()).from_seed
    assert not mc.Replay(mc.time_out(DEALT)[0]).from_seed
    assert not mc.Replay(replay.board, replay.moves).from_seed


@pytest.mark.parametrize("board", [DEALT, mc.flag(DEALT, (0, 0))[0]])
def test_a_game_before_its_first_click_keeps_its_settings(board):
    replay = mc.Replay(board, no_guess=True, grade="Medium", fair=True, rewound=True)
    again = reopened(replay).replay
    assert again == replay
    assert (again.from_seed, again.grade, again.board.flags) == (True, Grade.MEDIUM, board.flags)


def test_version_2_keeps_opening():
    document = formats.load(SAMPLE)
    replay = document.replay
    assert picture(replay.view_at(0)) == "F..../11.?./0...."
    assert picture(replay.view_at()) == "F1.../111F./001.."
    assert (replay.time, replay.clicks, replay.player) == (4.5, (1, 1, 1), "Zoë")
    assert (replay.fair, replay.repeat, replay.no_guess, replay.grade) == (True, True, False, None)
    assert [each.joined for each in replay.moves] == [False, False, True]
    assert document.board == replay.board
    written = json.loads(formats.dumps(replay, "minecore"))
    assert written == json.loads(SAMPLE.read_text()) | {"game_id": ""}


def test_version_1_has_none_of_the_later_settings():
    text = SAMPLE.with_name("version-1.minecore").read_text()
    replay = formats.loads(text).replay
    assert (replay.fair, replay.grade, replay.from_seed, replay.rewound) == (0, None, 0, 0)
    unplayed = json.loads(text) | {"moves": []}
    assert formats.loads(json.dumps(unplayed)).replay is None
    assert formats.loads(json.dumps(unplayed | {"no_guess": True})).replay.no_guess


def test_a_mere_layout_is_no_game_but_an_unplayed_game_is():
    assert (reopened(LAYOUT).replay, reopened(LAYOUT).board) == (None, LAYOUT)
    assert reopened(mc.Replay(LAYOUT)).replay == mc.Replay(LAYOUT)


@given(any_boards())
def test_a_board_is_saved_with_no_invented_moves(board):
    document = reopened(board)
    assert document.board == board
    if board != mc.Board.from_layout(board.layout()):
        assert document.replay == mc.Replay(board)


def test_other_formats_reach_a_position_by_moves():
    replay = mc.Replay(played("......*/.......", "f02 f12 r00 u02 q16"), timed("r05"))
    assert formats.loads(formats.dumps(replay, "rawvf")).replay.view_at() == replay.view_at()
    lost = played("*.*.", "r01 r02")
    assert formats.loads(formats.dumps(lost, "rawvf")).replay.view_at() == lost.view()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"setup": {"rows": ["_....", ".....", "....."]}}, r"\(0, 0\) is opened, but it is a mine"),
        ({"setup": {"rows": ["....."]}}, '"setup" is 1 x 5'),
        ({"setup": {"rows": ["....Z"] * 3}}, "unknown symbol 'Z'"),
        ({"setup": {"rows": ["....."] * 3, "hit": [[0, 1]]}}, r"\(0, 1\) is hit"),
        ({"setup": {"rows": ["F...."] * 3, "hit": [[0, 0]]}}, r"\(0, 0\) is hit"),
        ({"setup": {"rows": ["....."] * 3, "hit": [[0, 0]]}}, "move 1 comes after the end"),
        ({"setup": {"rows": ["....."] * 3, "hit": [0]}}, "cell must be"),
        ({"setup": {}}, '"rows" is missing'),
        ({"setup": 1}, '"setup" cannot be 1'),
        ({"grade": "trivial"}, "grade must be one of"),
        ({"grade": 1}, "grade must be"),
        ({"fair": None}, '"fair" cannot be None'),
        ({"version": 3}, "newer version"),
    ],
)
def test_a_damaged_file_names_its_cause(change, cause):
    with pytest.raises(mc.MinecoreError, match=cause):
        formats.loads(json.dumps(json.loads(SAMPLE.read_text()) | change))


def at(time, script="f00"):
    return mc.TimedMove(time, moves(script)[0])


@pytest.mark.parametrize("format", ["minecore", "rawvf"])
@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"moves": [at(2), at(1)], "time": 3}, "run backward, at move 2"),
        ({"moves": [at(2)], "time": 1}, "past the game's own time"),
        ({"moves": [at(-1)]}, "-1 is no time"),
        ({"moves": [at(float("nan"))]}, "nan is no time"),
        ({"moves": [at(0)], "time": 1e12}, "is no time"),
        ({"moves": [at(0, "r30")]}, "off the 3 x 5 board"),
        ({"moves": timed("r20 r00 r01 r02")}, "move 3 comes after the end"),
        ({"moves": [at(0)], "start": (0, 5)}, "off the 3 x 5 board"),
        ({"moves": [at(0)], "clicks": mc.Clicks(-1, 0, 0)}, "click counts"),
        ({"moves": [at(0)], "clicks": (1, 0)}, "click counts"),
        ({"moves": [at(0)], "clicks": (10**13, 0, 0)}, "click counts"),
        ({"moves": [at(True)]}, "True is no time"),
        ({"moves": [at("1")]}, "'1' is no time"),
        ({"moves": timed("r20 r01 r02 r03 r04 r14 r23 r24 f00")}, "move 9 comes after the end"),
    ],
)
def test_a_game_that_cannot_have_been_played_is_not_written(given, cause, format):
    with pytest.raises(mc.InvalidValueError, match=cause):
        formats.dumps(mc.Replay(LAYOUT, **given), format)


def test_a_move_at_the_time_limit_is_too_late():
    board = mc.Board.from_layout("*..", mc.Rules(1, 3, 1, time_limit=2))
    assert reopened(mc.Replay(board, [at(1.9)], time=2)).replay.board_at().status == "lost"
    assert mc.Replay(board, time=3).board_at().status == "lost"
    for late in 2.0, 3:
        with pytest.raises(mc.InvalidValueError, match="move 2 comes after the end"):
            reopened(mc.Replay(board, [at(1), at(late)]))


def test_a_seed_too_long_for_json_is_refused():
    with pytest.raises(mc.InvalidValueError, match="seed"):
        reopened(mc.new_board(mc.Rules(2, 2, 1), 10**5000))


TIMES = st.sampled_from([0, 0.0, 1, 2.5, Fraction(7, 2), 1e11, -1, float("inf"), True, "1", None])
ODD = {
    "time": st.just(1e11) | TIMES,
    "clicks": st.tuples(*[st.sampled_from([0, 1, 7, 10**12, 1.0])] * 3),
    "start": st.sampled_from([(0, 0), [0, 0], (9, 9), 3]),
    "player": st.text(st.characters(), max_size=5) | st.none(),
    "grade": st.sampled_from(Grade),
    **dict.fromkeys(
        ["no_guess", "fair", "repeat", "from_seed"], st.sampled_from([True, 0, 1, None])
    ),
}


@given(any_boards(3), st.data(), st.sets(st.sampled_from(sorted(ODD)), max_size=2))
def test_whatever_can_be_written_can_be_read(board, data, odd):
    move = st.builds(mc.TimedMove, st.just(0) | TIMES, any_move(board.rules), joined=st.booleans())
    options = {name: data.draw(ODD[name]) for name in sorted(odd)}
    replay = mc.Replay(board, data.draw(st.lists(move, max_size=2)), **options)
    try:
        written = formats.dumps(replay, "minecore")
    except (mc.InvalidValueError, TypeError):
        return
    again = formats.loads(written).replay
    assert (again.board, again.moves, again.time) == (board, replay.moves, replay.time)
    assert formats.dumps(again, "minecore") == written
