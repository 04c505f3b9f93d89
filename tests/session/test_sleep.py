"""The default clock, on a computer that the test puts to sleep."""

import ctypes
from types import SimpleNamespace

import pytest

import minecore as mc
from minecore._session import clock as system_clock
from support import flag, reveal

PAUSE, RESUME = [mc.Reset(mc.ResetCause.PAUSE)], [mc.Reset(mc.ResetCause.RESUME)]


class Computer:
    awake, asleep = 500.0, 70.0

    def with_sleep(self, *_):
        return self.awake + self.asleep

    def unbiased_interrupt_time(self, reference):
        reference._obj.value = round(self.awake * 10**7)


@pytest.fixture(params=["linux", "win32"])
def computer(request, monkeypatch):
    computer = Computer()
    clocks = SimpleNamespace(perf_counter=computer.with_sleep)
    if request.param == "linux":
        clocks = SimpleNamespace(
            clock_gettime=computer.with_sleep, CLOCK_MONOTONIC=1, monotonic=lambda: computer.awake
        )
    kernel = SimpleNamespace(QueryUnbiasedInterruptTime=computer.unbiased_interrupt_time)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(system_clock, "sys", SimpleNamespace(platform=request.param))
    monkeypatch.setattr(system_clock, "ctypes", ctypes, raising=False)
    monkeypatch.setattr(system_clock, "time", clocks)
    return computer


def begun(limit):
    game = mc.Session(mc.Rules(9, 9, 20, time_limit=limit), seed=1)
    game.play(reveal(0, 0))
    return game


def test_sleep_pauses_a_timed_game_and_costs_no_time(computer):
    game = begun(60)
    computer.awake += 3
    computer.asleep += 3600
    assert (game.tick(), game.tick(), game.paused, game.elapsed) == (PAUSE, [], True, 3)
    assert game.resume() == RESUME
    computer.awake += 1
    assert (game.tick(), game.elapsed) == ([], 4)


def test_the_first_move_after_sleep_only_wakes_the_game(computer):
    game = begun(60)
    computer.asleep += 2
    game.tick()
    assert (game.play(flag(8, 8)), game.paused, len(game.moves)) == (RESUME, False, 1)


def test_a_pause_that_was_asked_for_outlasts_sleep_and_moves(computer):
    game = begun(60)
    game.pause()
    computer.asleep += 3600
    assert game.tick() == []
    assert game.play(flag(8, 8)) == [mc.Ignored((8, 8), mc.Reason.PAUSED)]
    game.resume()
    assert game.tick() == []


def test_sleep_needs_no_pause_in_an_untimed_game_or_after_a_move(computer):
    untimed, timed = begun(None), begun(60)
    computer.asleep += 3600
    timed.play(flag(8, 8))
    assert (untimed.tick(), untimed.elapsed, timed.tick(), timed.elapsed) == ([], 0, [], 0)


def test_a_busy_program_is_not_asleep(computer):
    game = begun(60)
    computer.awake += 30
    assert (game.tick(), game.elapsed) == ([], 30)


def test_the_real_clock_is_fine():
    game, steps = begun(None), []
    while len(steps) < 20:
        before = game.elapsed
        if step := game.elapsed - before:
            steps.append(step)
    assert min(steps) < 0.001
