import json
import subprocess
import sys
import tracemalloc

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore import solver, wire
from minecore.presenter import Command
from support import cells_of, flag, layouts, moves, played, position, reveal, run
from support.player import Player

VIEW = {"type": "view", "rows": ["1.", ".."], "mines": 1}


def sent(item):
    return json.loads(json.dumps(wire.encode(item), allow_nan=False))


def assert_comes_back(item):
    assert sent(item) == wire.encode(item)
    assert wire.decode(sent(item)) == item


@given(layouts(), st.booleans(), st.data())
def test_what_decodes_equals_what_was_encoded(layout, numbers, data):
    board = mc.Board.from_layout(layout)
    board = mc.Board.from_layout(layout, attrs.evolve(board.rules, numbers=numbers))
    any_move = st.builds(
        mc.Move, st.sampled_from(mc.Action), st.sampled_from(cells_of(board.rules))
    )
    for move in data.draw(st.lists(any_move, max_size=12)):
        board, events = mc.apply(board, move)
        assert_comes_back([move, *events, board.view()])
    board, events = mc.time_out(board)
    assert_comes_back([*events, board.view()])


@pytest.mark.parametrize("rules", [*mc.LEVELS.values(), mc.dos_rules(4)], ids=str)
def test_a_view_keeps_its_rules(rules):
    assert_comes_back(mc.reveal(mc.new_board(rules, 1), (0, 0))[0].view())


def test_a_paused_view_keeps_its_counter():
    game = mc.Session.from_board(mc.Board.from_layout("*..\n...\n..*"))
    game.play(reveal(1, 1), flag(0, 0))
    assert_comes_back([*game.pause(), game.view, *game.play(reveal(0, 1))])
    assert sent(game.view)["rows"] == ["..."] * 3
    assert sent(game.view)["mines_left"] == 1


def test_a_loss_on_time_with_every_mine_flagged_stays_a_loss():
    board, _ = mc.time_out(played("*..*.", "r01 f00 f03"))
    assert_comes_back(board.view())


def seen_in(layout, script):
    """All that can be sent of a game, on every page that keeps its mines in."""
    player = Player(layout)
    seen = [*player.game.play(*moves(script)), player.game.view, player.wait(3)]
    seen += [player.game.hint(), player.game.analyze()]
    for command in "hint", "hint", "odds", "pause", "pause", "watch", "analysis", "levels", "undo":
        seen.append(player.run(command))
    return sent(seen)


@given(st.permutations("**......"), st.permutations("**......"))
def test_games_that_differ_only_in_their_hidden_mines_encode_alike(one, other):
    known = "......../......../*.*..*.*/......../"
    script = "r00 f20 f44"
    assert seen_in(known + "".join(one), script) == seen_in(known + "".join(other), script)


def test_whatever_holds_hidden_mines_is_refused():
    game = mc.Session(mc.LEVELS["beginner"], seed=1)
    scene = Player().scene
    smuggler = attrs.evolve(scene, buttons=(Command(id="watch", label="", value=game.board),))
    for item in game, game.board, game.replay(), [game.view, game.board], smuggler, "text", None:
        with pytest.raises(TypeError, match="hidden mine"):
            wire.encode(item)


def test_an_analysis_has_the_shape_of_solve():
    printed = json.loads(run("solve", "-", "--mines", 2, "--json", input="11..\n....").stdout)
    data = sent(solver.analyze(position("11../....", 2)))
    assert data.pop("type") == "analysis"
    assert data == {"open_sides": []} | printed
    assert sent(solver.analyze(played("*..", "r02").view()))["best"] is None


def test_a_hint_carries_its_steps():
    data = sent(solver.hint(position(".../121", 2)))
    assert data["move"] == {"type": "move", "action": "reveal", "cell": [0, 1]}
    (step,) = data["steps"]
    assert (step["pattern"], step["mines"]) == ("1-2-1", [[0, 0], [0, 2]])
    assert data["technique"] == step["technique"] != "guess"


def test_a_scene_is_its_fields():
    player = Player("*.*/.../...")
    player.click((2, 0))
    scene = player.run("hint")
    data = sent(scene)
    assert data.keys() == {"type"} | {field.name for field in attrs.fields(type(scene))}
    assert wire.decode(data["view"]) == scene.view
    assert scene.marks
    assert {(r, c): roles for r, c, roles in data["marks"]} == {
        cell: [each.name.lower() for each in role] for cell, role in scene.marks.items()
    }
    assert [each["label"] for each in data["buttons"]] == [each.label for each in scene.buttons]


def test_the_presenter_is_loaded_only_for_a_scene():
    program = (
        "import sys, minecore as mc, minecore.wire as wire\n"
        "wire.encode(mc.new_board(mc.Rules(2, 2, 1)).view())\n"
        "sys.exit('minecore.presenter' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ('{"type": "move"}', 'expected an object with a "type"'),
        ([[]], "item 0: expected an object"),
        ({}, "type: expected view, move"),
        ({"type": "hint"}, "not 'hint'"),
        ({"type": "move", "action": "reveal"}, "cell: it is missing"),
        ({"type": "move", "action": "dig", "cell": [0, 0]}, "action: expected one of 'reveal'"),
        *[
            ({"type": "move", "action": "flag", "cell": cell}, "cell: expected [row, column]")
            for cell in ([0], ["0", 0], [0.0, 0], [True, 0], [-1, 0], [0, 10**30], "00", None)
        ],
        ({"type": "marked", "cell": [0, 0], "tile": "*"}, "tile: expected one of"),
        ({"type": "opened", "cells": [[0, 0, 9]]}, "cells: expected [row, column, 0 to 8"),
        (VIEW | {"rows": []}, "rows: expected one string for each row"),
        (VIEW | {"rows": ["1.", "."]}, "row 1 has a length of 1, and row 0 of 2"),
        (VIEW | {"rows": ["1\n", ".."]}, "row 0 has the unknown symbol '\\n'"),
        (VIEW | {"mines": 4}, "too many mines"),
        (VIEW | {"status": "won"}, "the rows show a game that is playing, not won"),
        (VIEW | {"mines_left": 0}, "the flags leave 1, not 0"),
        (VIEW | {"rules": {"height": 3, "width": 2, "mines": 1}}, "the rules say 3 x 2"),
        (VIEW | {"rules": {"height": 2, "width": 2, "mines": 1, "marks": 1}}, "rules: marks must"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data_is_refused_with_its_cause(data, complaint):
    with pytest.raises(mc.FormatError) as refusal:
        wire.decode(data)
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (VIEW | {"rows": ["." * 4096] * 4096}, "4,000,000"),
        (VIEW | {"rows": ["."] * 4097}, "4,096"),
        (VIEW | {"rules": {"height": 10**9, "width": 10**9, "mines": 1}}, "4,096"),
        ({"type": "won", "mines": [[0, 0]] * 4_000_001}, "4,000,000"),
    ],
    ids=["cells", "rows", "rules", "set"],
)
def test_sizes_are_checked_before_anything_is_built(data, limit):
    tracemalloc.start()
    try:
        with pytest.raises(mc.FormatError, match=limit):
            wire.decode(data)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


@given(st.data())
def test_damaged_data_decodes_or_is_refused_in_one_line(data):
    board, events = mc.chord(played("*..\n...\n..*", "r11 f00 f01"), (1, 1))
    items = [board.view(), *events, reveal(0, 0), mc.Won(), mc.Reset(mc.ResetCause.UNDO)]
    item = sent(data.draw(st.sampled_from(items)))
    part = data.draw(st.sampled_from([item, item.get("rules", item)]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(JSON)
    try:
        assert_comes_back(wire.decode(item))
    except mc.FormatError as error:
        assert str(error).isprintable()
