"""Whatever a player does with the presenter, each game counts for what the rules say.

The model learns of help as the player does, from the scenes. Of the session it asks only which
game is in play and how that stands, never what it counts for.
"""

import os
import random
import shutil
import tempfile
from itertools import groupby
from unittest import mock

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

import minecore as mc
from minecore import formats
from minecore.launcher import BoardOptions
from minecore.presenter import File, Page, Presenter
from minecore.records import history, summaries
from support import Clock, cells_of, safe_cells
from support.player import Turns

RULES = mc.Rules(6, 6, 6, first_click="opening", time_limit=100)
PLAYING = mc.Status.PLAYING
numbers = st.integers(0, 999)
OPENERS = ["levels", "custom", "watch", "history", "records", "why", "practice", "analysis", "hint"]
# Chance alone would seldom string these together.
LIKELY = [
    *("new", "restart", "hint", "odds", "undo", "redo", "save", "copy", "open", "paste"),
    *("watch", "analysis", "history", "pick", "accept", "seek", "resume_saved", "decline"),
]


@attrs.define(eq=False)
class Played:
    """One game, as it was last seen."""

    replay: mc.Replay
    repeat: bool
    helped: bool = False

    @property
    def id(self):
        return self.replay.game_id

    @property
    def status(self):
        return self.replay.view_at().status

    @property
    def is_begun(self):
        return bool(self.replay.board_at().opened) or self.replay.rewound

    @property
    def counts_if_left(self):
        moves = len(self.replay.moves)
        went_on = moves and self.replay.board_at(moves - 1).opened
        return self.status is PLAYING and bool(self.helped or went_on)

    @property
    def kind(self):
        replay = self.replay
        return str(replay.board.rules), replay.no_guess, replay.grade, replay.fair

    def shares_a_board_with(self, other):
        def deal(replay):
            rules, seed = replay.board.rules, replay.board.seed
            return rules.height, rules.width, rules.mines, replay.no_guess, replay.grade, seed

        ours, theirs = self.replay, other.replay
        same_deal = ours.board.seed is not None and deal(ours) == deal(theirs)
        return same_deal or ours.board.layout() == theirs.board.layout()


@attrs.define
class Model:
    # By id and oldest first: each game as it was when it ended or was left.
    past: dict[str, Played] = attrs.field(factory=dict)
    saved: list[Played] = attrs.field(factory=list)

    def record(self, game):
        earlier = self.past.get(game.id)
        if earlier is None:
            game.repeat |= any(map(game.shares_a_board_with, self.past.values()))
        if earlier is None or earlier.status is not mc.Status.WON:
            self.past.pop(game.id, None)
            self.past[game.id] = attrs.evolve(game)

    def leave(self, game):
        if game.counts_if_left:
            self.record(game)

    def put_aside(self, game):
        if game.status is PLAYING and (game.is_begun or game.helped):
            self.saved.append(game)

    def history(self):
        return [
            (game.status == "won", game.status == "playing", game.helped, game.repeat)
            for game in reversed(self.past.values())
        ]

    def records(self):
        found = {}
        for kind in {game.kind for game in self.past.values()}:
            games = [game for game in self.past.values() if game.kind == kind and not game.repeat]
            streaks = [0]
            for won, run in groupby(games, lambda game: game.status == "won"):
                streaks.append(sum(won and not game.helped for game in run))
            wins = [game for game in games if game.status == "won"]
            times = sorted(
                game.replay.time for game in wins if game.replay.time and not game.helped
            )
            found[kind] = len(games), len(wins), streaks[-1], max(streaks), times[:10]
        return found


class Evening(RuleBasedStateMachine):
    """One player and one data folder, through several runs of the program."""

    def __init__(self):
        super().__init__()
        self.folder, self.clock, self.model = tempfile.mkdtemp(), Clock(), Model()
        self.presenter = None
        # The seeds that nobody chooses must repeat too.
        self.seeds = mock.patch.object(
            random.SystemRandom, "getrandbits", random.Random(1).getrandbits
        )
        self.seeds.start()
        # Whatever has come out of the program, and may go in again.
        self.exports = [b"6x6:0,0,u000000081", b"1.1.\n....\n"]

    def teardown(self):
        self.seeds.stop()
        if self.presenter:
            self.presenter.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    @initialize(wins=st.integers(0, 2))
    def begin(self, wins):
        self.launch(seed=1, names_a_board=True, keyboard=False, answer=None)
        for _ in range(wins):
            self.win(afresh=True)
        self.run("new")
        self.click("safe", 0)

    @rule(
        seed=st.sampled_from([1, 2, None]),
        names_a_board=st.booleans(),
        keyboard=st.booleans(),
        answer=st.sampled_from(["confirm", "decline", "pick", None]),
    )
    def launch(self, seed, names_a_board, keyboard, answer):
        if self.presenter:
            self.presenter.close()
            self.model.put_aside(self.current)
        if names_a_board:
            self.game = mc.Session(RULES, seed=seed, clock=self.clock, folder=self.folder)
        else:
            with mock.patch.dict(os.environ, MINECORE_HOME=self.folder):
                self.game = BoardOptions(seed=seed).session()
        self.presenter = Presenter(
            self.game,
            settings="window",
            keyboard=keyboard,
            paths=False,
            clock=self.clock,
            executor=Turns(),
        )
        self.scene, self.watches_the_game = self.presenter.scene(), False
        self.current = self.dealt()
        if answer and self.scene.page in (Page.OFFER, Page.LEVELS):
            self.run(answer)

    @rule(number=numbers)
    def any_command(self, number):
        enabled = [each.id for each in self.scene.commands if each.enabled]
        self.run(self.chance(number).choice(enabled), number)

    @rule(opener=st.sampled_from(OPENERS), number=numbers)
    def try_out_a_page(self, opener, number):
        rng = self.chance(number)
        self.run(opener, number)
        for _ in range(6):
            scene = self.scene
            own = [each for each in scene.commands if not each.menu]
            ids = [each.id for each in (*own, *scene.buttons, *scene.tools) if each.enabled]
            self.run(rng.choice(ids), rng.randrange(12))

    @rule(command=st.sampled_from(LIKELY), value=numbers, then_play=st.booleans())
    def likely_command(self, command, value, then_play):
        self.run(command, value)
        if then_play:
            self.click("safe", value)

    @rule(what=st.sampled_from(["safe", "safe", "flag", "mine"]), number=numbers)
    def click(self, what, number):
        self.back_to_the_game()
        board = self.game.board
        cells = [cell for cell in cells_of(board.rules) if cell not in board.opened]
        if cells := [cell for cell in cells if (cell in board.mines) == (what != "safe")]:
            button = mc.Button.RIGHT if what == "flag" else mc.Button.LEFT
            self.act("click", lambda: self.press(cells[number % len(cells)], button))

    @rule(afresh=st.booleans())
    def win(self, afresh):
        if afresh:
            self.run("new")
        self.click("safe", 0)
        self.wait(1 + len(self.model.past) % 3)
        self.act("click", lambda: [self.press(cell) for cell in safe_cells(self.game.board)])

    @rule(seconds=st.sampled_from([1, 7, 100]))
    def wait(self, seconds):
        self.clock.now += seconds
        self.act("wait", self.presenter.tick)

    def chance(self, number):
        """Hypothesis favours a few numbers, and would try only a few commands."""
        return random.Random(f"{number} {self.game.seed} {self.clock.now} {self.scene.words}")

    def press(self, cell, button=mc.Button.LEFT):
        self.presenter.point(cell)
        self.presenter.press(button)
        self.presenter.release(button)

    def back_to_the_game(self):
        while not self.scene.live:
            self.run("back")
        if self.scene.paused:
            self.run("pause")

    def run(self, command, number=0):
        export = self.exports[-1 - number % len(self.exports)]
        values = {
            **dict.fromkeys(["pick", "tab", "seek", "write"], number % 4),
            "open": File("", export),
            "paste": export,
            "brush": "F",
            "practice": "easy" if number % 4 == 3 else None,
        }
        if any(each.id == command and each.enabled for each in self.scene.commands):
            self.act(command, lambda: self.presenter.run(command, values.get(command)))

    def act(self, command, action):
        before, was = self.scene, self.current.status
        action()
        self.scene = self.presenter.scene()
        if self.game.replay().game_id != self.current.id:
            self.change_games(command, before)
            was = self.current.status
        elif command == "decline" and before.page is Page.OFFER:
            self.model.leave(self.model.saved.pop())
        game, moves = self.current, len(self.current.replay.moves)
        game.replay = self.game.replay()
        game.helped |= len(game.replay.moves) < moves or self.sees_help(command, before)
        for saved in self.model.saved:
            saved.helped |= self.sees_opinion(command, Page.REPLAY)
        if game.repeat or any(map(game.shares_a_board_with, self.model.past.values())):
            # It counts for nothing anyway, and its mines are in the history for all to see.
            game.helped |= self.game.assisted
        if was is PLAYING and game.status is not PLAYING:
            self.model.record(game)
            sets_none = game.helped or game.repeat or not game.replay.time
            assert bool(self.game.why_no_record) == (game.status == "won" and sets_none)
        self.check()

    def change_games(self, command, before):
        old, model, replay = self.current, self.model, self.game.replay()
        if resumed := [game for game in model.saved if game.id == replay.game_id]:
            assert resumed == [model.saved.pop()]
            model.put_aside(old)
            (self.current,) = resumed
            return
        model.leave(old)
        picks = command in ("pick", "accept", "select")
        is_loaded = picks and before.page in (Page.REPLAY, Page.HISTORY, Page.RECORDS)
        if is_loaded or command in ("open", "paste"):
            self.current = Played(replay, repeat=True, helped=replay.assisted)
        elif command in ("restart", "opening_move"):
            self.current = Played(replay, repeat=old.repeat or old.is_begun or old.helped)
        else:
            self.current = self.dealt()
        is_greeting = before.page is Page.LEVELS and "back" not in [b.id for b in before.buttons]
        if picks and is_greeting and model.saved:
            model.leave(model.saved.pop())

    def dealt(self):
        game = Played(self.game.replay(), repeat=False)
        known = [each for each in self.model.saved if each.counts_if_left]
        game.repeat = any(map(game.shares_a_board_with, known))
        return game

    def sees_help(self, command, before):
        scene, game = self.scene, self.current
        is_picked = before.rows and command in ("pick", "accept", "select")
        if scene.page is Page.REPLAY and (is_picked or command in ("watch", "open", "paste")):
            self.watches_the_game = command == "watch"
        shows_mines = False
        if data := scene.download.data if scene.download else (scene.copied or "").encode():
            self.exports.append(data)
            shows_mines = mines_in(data) == game.replay.board.mines
        shows_opinion = self.sees_opinion(command, Page.GAME, Page.REPLAY)
        # The clock stands still there, so even the bare position is help.
        is_studied = scene.slider and scene.slider.step and self.watches_the_game
        tells = game.replay.board_at().opened and (shows_opinion or is_studied)
        return game.status is PLAYING and bool(shows_mines or tells)

    def sees_opinion(self, command, *pages):
        """On the analysis board, or as a hint or the odds on one of these pages."""
        scene = self.scene
        # A chance that all cells share is told only in words.
        asks = command == "hint" or bool(scene.odds) or "Chances of a mine" in scene.words
        return scene.page is Page.ANALYSIS or (scene.page in pages and asks)

    def check(self):
        assert self.game.assisted == self.current.helped
        past = history(folder=self.folder)
        assert [(g.won, g.abandoned, g.assisted, g.repeat) for g in past] == self.model.history()
        assert all(game.path for game in past)
        assert self.model.records() == {
            (each.level, each.no_guess, each.grade, each.fair): (
                *(each.games, each.wins, each.streak, each.best_streak),
                [win.seconds for win in each.best],
            )
            for each in summaries(folder=self.folder)
        }


def mines_in(data):
    try:
        board = formats.loads(data).board
    except mc.FormatError:
        return None
    return board and board.mines


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=settings().max_examples // 5, stateful_step_count=30)


@pytest.fixture
def evening():
    """A streak of one, and a game that is under way."""
    evening = Evening()
    evening.begin(wins=1)
    evening.click("flag", 0)
    yield evening
    evening.teardown()


MENU = [each.id for each in Presenter(mc.Session(RULES)).scene().commands if each.menu]


@pytest.mark.parametrize("command", MENU)
def test_each_menu_item_in_the_middle_of_a_game(evening, command):
    evening.run(command)
    evening.win(afresh=False)
    evening.run("new")
    assert len(evening.model.past) >= 2


@pytest.mark.parametrize(("keyboard", "answer"), [(True, "decline"), (False, "pick")])
def test_a_save_that_is_declined(evening, keyboard, answer):
    evening.launch(seed=None, names_a_board=False, keyboard=keyboard, answer=answer)
    assert [each.outcome for each in history(folder=evening.folder)] == ["abandoned", "won"]


def test_a_save_that_is_studied_before_it_is_resumed(evening):
    evening.launch(seed=None, names_a_board=True, keyboard=False, answer=None)
    for command in "back", "analysis", "back", "resume_saved":
        evening.run(command)
    evening.win(afresh=False)
    assert [each.outcome for each in history(folder=evening.folder)] == ["won, assisted", "won"]


def test_a_save_that_is_resumed(evening):
    evening.launch(seed=None, names_a_board=False, keyboard=True, answer="confirm")
    evening.click("mine", 1)
    assert [each.outcome for each in history(folder=evening.folder)] == ["lost", "won"]
