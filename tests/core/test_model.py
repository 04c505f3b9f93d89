"""Any moves on any small board, against the naive model."""

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import minecore as mc
from support import cells_of, layouts
from support.reference import NaiveGame, around


def rebuilt(shown, events):
    shown = dict(shown)
    for event in events:
        match event:
            case mc.Opened(cells):
                assert all(shown[cell] in (mc.Tile.HIDDEN, mc.Tile.QUESTION) for cell in cells)
                shown |= cells
            case mc.Marked(cell, tile):
                shown[cell] = tile
            case mc.Won():
                shown |= dict.fromkeys(event.mines, mc.Tile.FLAG)
            case mc.Lost(_, hit, exploding, wrong_flags):
                shown |= dict.fromkeys(exploding, mc.Tile.MINE)
                shown |= dict.fromkeys(hit, mc.Tile.HIT)
                shown |= dict.fromkeys(wrong_flags, mc.Tile.WRONG_FLAG)
    return shown


def as_dict(view):
    return {cell: view[cell] for cell in cells_of(view.rules)}


class AnyGame(RuleBasedStateMachine):
    @initialize(layout=layouts())
    def deal(self, layout):
        self.board = mc.Board.from_layout(layout)
        self.rules = self.board.rules
        self.model = NaiveGame(self.rules.height, self.rules.width, self.board.mines)
        self.past, self.moves = [], []

    def play(self, move):
        before = self.board
        self.past.append((before, hash(before), self.model.text()))
        self.moves.append(move)
        self.board, events = mc.apply(before, move)
        self.model.play(move.action.value, move.cell)
        assert rebuilt(as_dict(before.view()), events) == as_dict(self.board.view())
        assert (self.board is before) == isinstance(events[0], mc.Ignored)

    @rule(data=st.data(), action=st.sampled_from(mc.Action))
    def any_move(self, data, action):
        self.play(mc.Move(action, data.draw(st.sampled_from(cells_of(self.rules)))))

    @rule(data=st.data())
    def good_move(self, data):
        cell = data.draw(st.sampled_from(cells_of(self.rules)))
        self.play(mc.Move(mc.Action.FLAG if cell in self.model.mines else mc.Action.REVEAL, cell))

    @rule(data=st.data())
    def flags_and_chord(self, data):
        if self.model.opened:
            cell = data.draw(st.sampled_from(sorted(self.model.opened)))
            closed = sorted(set(self.model.near(cell)) - self.model.opened)
            for other in data.draw(st.permutations(closed))[: self.model.number(cell)]:
                self.play(mc.Move(mc.Action.FLAG, other))
            self.play(mc.Move(mc.Action.CHORD, cell))

    @invariant()
    def agrees_with_the_model(self):
        view = self.board.view()
        assert (str(view), view.status) == (self.model.text(), self.model.status)
        assert self.board.opened == self.model.opened
        assert mc.View.from_text(str(view), self.rules.mines) == view

    @invariant()
    def old_boards_never_change(self):
        assert all((hash(old), str(old.view())) == (code, text) for old, code, text in self.past)

    @rule(data=st.data())
    def the_view_is_blind_to_hidden_mines(self, data):
        height, width = self.rules.height, self.rules.width
        if self.board.status is not mc.Status.PLAYING:
            return
        seen = {near for cell in self.board.opened for near in (cell, *around(cell, height, width))}
        unseen = [cell for cell in cells_of(self.rules) if cell not in seen]
        moved = data.draw(st.permutations(unseen))[: len(self.model.mines - seen)]
        mines = self.model.mines & seen | set(moved)
        rows = ["".join(".*"[(r, c) in mines] for c in range(width)) for r in range(height)]
        twin = mc.Board.from_layout("\n".join(rows))
        for move in self.moves:
            twin, _ = mc.apply(twin, move)
        assert twin.view() == self.board.view()
        assert attributes(twin.view()) == attributes(self.board.view())


def attributes(view):
    """All that a view carries, the private parts too."""
    return repr(view.__getstate__())


TestAnyGame = AnyGame.TestCase
