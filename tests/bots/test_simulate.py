import asyncio
import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import minecore as mc
from minecore import bots, formats
from minecore.solver import Grade, grade
from support import reveal, run, wait_for

RULES = mc.Rules(9, 9, 16)
ODD_BOTS = """
import os, time
import minecore as mc
def raises(view, rng): raise KeyError("oops")
def exits(view, rng): raise SystemExit(0)
def dies(view, rng): os._exit(3)
def off_board(view, rng): return [mc.Move("reveal", (-1, 0))]
def no_move(view, rng): return [(1, 1)]
def empty(view, rng): return []
def endless(view, rng): return iter(lambda: mc.Move("reveal", (2, 2)), None)
def stuck(view, rng): return [mc.Move("reveal", (2, 2))]
def dithers(view, rng): return [mc.Move(rng.choice(["flag", "unflag"]), (15, 29))]
def spins(view, rng):
    while True: pass
def sleeps(view, rng): time.sleep(999)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "odd.py").write_text(ODD_BOTS)
    return tmp_path


def test_the_result_is_the_same_wherever_it_runs():
    def result(**options):
        return bots.simulate(bots.simple, RULES, 150, seed=5, keep_lost=True, **options)

    with ThreadPoolExecutor(3) as threads:
        assert (here := result(jobs=1)) == result(jobs=2) == result(executor=threads)
    assert 0 < here.wins == 150 - len(here.lost_seeds)


def test_the_bots_rank_as_they_should():
    dense = mc.Rules(2, 6, 3)
    simple, safest, best = (
        bots.simulate(bot, dense, 300, seed=0, jobs=1).wins for bot in ("simple", "safest", "best")
    )
    assert simple < safest < best


def test_a_bot_sees_a_view_and_a_lambda_will_do():
    seen = []
    result = bots.simulate(
        lambda v, rng: seen.append(v) or bots.safest(v, rng), RULES, 40, start=(4, 5)
    )
    assert result == bots.simulate("safest", RULES, 40, start=(4, 5), seed=result.seed, jobs=1)
    assert len(seen) > 40
    assert all(type(view) is mc.View and isinstance(view[4, 5], int) for view in seen)


def test_no_guess_boards_are_always_won():
    assert bots.simulate("safest", "Intermediate", 9, no_guess=True, jobs=1).wins == 9
    assert bots.simulate("safest", RULES, 30, no_guess=True, jobs=1).wins == 30


def test_a_grade_deals_boards_of_that_grade(tmp_path):
    options = "--games", 8, "--grade", "medium", "--json", "--log", tmp_path / "log"
    options = "--seed", 0, "--jobs", 1, *options
    found = json.loads(run("compare", "--bot", "simple", "--bot", "safest", *options).stdout)
    entries = list(map(json.loads, (tmp_path / "log").read_text().splitlines()))
    assert found["wins"][1] == 8 and entries[0]["rules"]["grade"] == "medium"
    assert {entry["bot"] for entry in entries if entry["needless_guesses"]} == {"simple"}
    bots.simulate(
        "simple", RULES, 8, seed=0, jobs=1, grade="hard", start=(4, 4), save_lost=tmp_path
    )
    replays = [formats.load(path).replay for path in tmp_path.glob("seed-*")]
    assert {(each.grade, grade(each.board, (4, 4))) for each in replays} == {(Grade.HARD,) * 2}
    with pytest.raises(mc.InvalidValueError, match="grade is 'medium' there, and 'easy' here"):
        bots.simulate("simple", mc.LEVELS["classic-beginner"], 1, grade="easy", log=options[-1])


def test_fair_play_is_that_of_a_session(tmp_path):
    dense = mc.Rules(5, 5, 8, first_click="unprotected")
    options = "--height 5 --width 5 --mines 8 --first-click unprotected --games 30 --fair --json"
    options += " --seed 0 --jobs 1"
    assert json.loads(run("simulate", "--bot", "safest", *options.split()).stdout)["wins"] == 30
    result = bots.simulate(
        "simple", dense, 30, seed=0, jobs=1, fair=True, save_lost=tmp_path / "lost"
    )
    replays = [formats.load(path).replay for path in (tmp_path / "lost").iterdir()]
    assert len(replays) == 30 - result.wins > 0
    assert any(each.board.mines != mc.new_board(dense, each.board.seed).mines for each in replays)
    for replay in replays:
        game = mc.Session(dense, seed=replay.board.seed, fair=True)
        for timed in replay.moves:
            game.play(timed.move)
        assert replay.fair and game.view == replay.view_at() and game.view.status == "lost"


def test_the_wilson_interval():
    assert bots.Result(100, 40).interval == pytest.approx((0.30940, 0.49800), abs=1e-5)
    assert bots.Result(10, 0).interval == pytest.approx((0, 0.27753), abs=1e-5)


def test_lost_games_are_named_and_saved(tmp_path):
    options = "--games 20 --bot simple --seed 100 --show-lost --json --level classic-intermediate"
    found = json.loads(run("simulate", *options.split(), "--save-lost", tmp_path / "lost").stdout)
    assert " ".join(found) == "games wins win_rate interval seconds lost_seeds seed resumed errors"
    assert len(found["lost_seeds"]) == 20 - found["wins"] > 0
    for seed in found["lost_seeds"]:
        replay = formats.load(tmp_path / "lost" / f"seed-{seed}.minecore").replay
        dealt, _ = mc.reveal(mc.new_board(mc.LEVELS["classic-intermediate"], seed), (2, 2))
        assert (replay.board_at().status, replay.moves[0].move) == ("lost", reveal(2, 2))
        assert replay.board.mines == dealt.mines


def test_lost_seeds_are_none_unless_they_are_kept():
    assert bots.simulate("simple", RULES, 20, jobs=1).lost_seeds is None
    found = json.loads(run("simulate", "--games", 1, "--jobs", 1, "--json").stdout)
    assert (found["lost_seeds"], found["errors"], found["resumed"]) == (None, {}, 0)


def test_saved_games_are_not_replaced_unasked(tmp_path):
    def simulate(bot, games, *more, code=0):
        options = "--level classic-expert --seed 0 --jobs 1 --save-lost lost --bot"
        return run(
            "simulate", *options.split(), bot, "--games", games, *more, cwd=tmp_path, code=code
        )

    def players():
        return [formats.load(path).replay.player for path in (tmp_path / "lost").iterdir()]

    simulate("simple", 2, "--log", "simple.jsonl")
    for more in (), ("--resume",):
        said = simulate("safest", 2, "--log", "safest.jsonl", *more, code=1).stderr
        assert "holds the games of another run" in said and "--force" in said
    assert players() == ["simple"] * 2 and not (tmp_path / "safest.jsonl").exists()
    simulate("simple", 3, "--log", "simple.jsonl", "--resume")
    assert players() == ["simple"] * 3
    simulate("safest", 3, "--force")
    assert "safest" in players()


def test_a_fair_chord_that_is_forced_is_safe():
    def chords(view, rng):
        return [mc.Move("flag", (0, 2)), mc.Move("chord", (0, 1))]

    boards = [mc.Board.from_layout(layout) for layout in ("..*/...", ".../..*")]
    for fair, wins in (False, [True, False]), (True, [True, True]):
        games = list(bots.play(chords, boards, start=(0, 0), fair=fair, jobs=1))
        assert [game.won for game in games] == wins
        assert [game.replay.board_at().status == "won" for game in games] == wins


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("raises", "raised KeyError: 'oops'"),
        ("exits", "raised SystemExit"),
        ("dies", "a worker failed"),
        ("off_board", "off the 16 x 30 board"),
        ("no_move", "must be a Move"),
        ("empty", "non-empty sequence"),
        ("endless", "non-empty sequence"),
        ("stuck", "no progress"),
        ("dithers", "no progress"),
        ("spins", "no move in 1 s"),
        ("sleeps", "no move in 1 s"),
    ],
)
def test_a_bad_bot_ends_the_run_with_its_seed(folder, monkeypatch, bot, cause):
    monkeypatch.syspath_prepend(folder)
    expert = mc.LEVELS["classic-expert"]
    with pytest.raises(bots.BotError, match=f"seed 77, .*{cause}"):
        bots.simulate(f"odd:{bot}", expert, 1000, seed=77, jobs=1, think_limit=1)


def test_a_bot_that_cannot_be_found(folder):
    for name, cause in (
        ("clever", "simple, safest, best"),
        ("no:bot", "No module"),
        ("odd:os", "call"),
    ):
        assert cause in run("simulate", "--games", 1, "--bot", name, cwd=folder, code=1).stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_terminal_shows_progress_and_ctrl_c_prints_the_result_so_far(jobs, tmp_path):
    from support.terminal import Terminal

    log = tmp_path / "log"
    options = "--games", 9_999_999, "--bot", "simple", "--jobs", jobs, "--log", log
    with Terminal("simulate", *options) as terminal:
        wait_for(lambda: re.search(r"Playing.* [1-9]\d*/9999999", terminal.text), terminal.read)
        terminal.send("\x03")
        assert terminal.exit_code() == 1
    told = r"Interrupted after (\S+) of 9,999,999 games.\nThe bot won \S+ of \1:"
    games = int(re.search(told, terminal.text)[1].replace(",", ""))
    assert 0 < games <= len(log.read_text().splitlines()) and b"Traceback" not in terminal.output


@pytest.mark.parametrize("error", [OSError("Stream is closed"), asyncio.CancelledError()])
def test_an_executor_that_fails_leaves_the_result_so_far(error):
    def fail():
        raise error

    class Failing(ThreadPoolExecutor):
        tasks = itertools.count()

        def submit(self, *task):
            return super().submit(*task) if next(self.tasks) < 3 else super().submit(fail)

    reports = []
    with Failing(1) as executor, pytest.raises(bots.BotError, match="could not be played"):
        bots.simulate("safest", RULES, 9, executor=executor, progress=reports.append)
    assert reports[-1] == bots.simulate("safest", RULES, 3, seed=reports[-1].seed, jobs=1)
