import json
from fractions import Fraction
from math import comb
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore import bots
from support import run

RULES = mc.Rules(6, 6, 7)
BOARD = ["--height", "6", "--width", "6", "--mines", "7"]


def comparison(games, only_a, only_b):
    return bots.Comparison(games, (only_a, only_b), (only_a, only_b))


def test_it_agrees_with_a_run_of_each_bot_and_shares_their_logs(tmp_path):
    logs = tmp_path / "a", tmp_path / "b"
    a, b = (
        set(bots.simulate(bot, RULES, 100, seed=4, jobs=1, keep_lost=True).lost_seeds)
        for bot in ("safest", "simple")
    )
    expected = bots.Comparison(100, (100 - len(a), 100 - len(b)), (len(b - a), len(a - b)), seed=4)
    assert min(expected.only) > 0
    bots.simulate("simple", RULES, 30, seed=50, jobs=1, log=logs[1])
    for log, resumed in (
        (None, 0),
        (logs, 30),
        (logs, 100),
        (tmp_path / "both", 0),
        (tmp_path / "both", 100),
    ):
        options = {"jobs": 1, "log": log, "resume": True} if log else {"jobs": 2}
        found = bots.compare(bots.safest, "simple", RULES, 100, seed=4, **options)
        assert (found, found.resumed) == (expected, resumed)
    assert [len(path.read_text().splitlines()) for path in (*logs, tmp_path / "both")] == [
        100,
        100,
        200,
    ]
    with pytest.raises(mc.InvalidValueError, match="another bot"):
        bots.compare("simple", "safest", RULES, 1, log=logs)
    with pytest.raises(mc.InvalidValueError, match="own log"):
        bots.compare("simple", "simple", RULES, 1, log=tmp_path / "same")


@given(st.integers(0, 300), st.integers(0, 300), st.integers(0, 1000))
def test_the_p_value_is_the_binomial_one(only_a, only_b, alike):
    tosses = only_a + only_b
    tail = Fraction(sum(comb(tosses, k) for k in range(min(only_a, only_b) + 1)), 2**tosses)
    found = comparison(tosses + alike, only_a, only_b)
    assert found.p_value == pytest.approx(min(1, 2 * tail), rel=1e-9, abs=0)
    low, high = found.interval
    assert -1 <= low <= found.difference <= high <= 1 and low < high


def test_the_interval_is_that_of_pairs():
    spread = 1.96 * (1500 + 1000 - 500**2 / 50_000) ** 0.5 / 50_000
    expected = pytest.approx((0.01 - spread, 0.01 + spread), abs=1e-5)
    assert comparison(50_000, 1500, 1000).interval == expected
    # Where one bot never wins alone, it is Wilson's at the top.
    assert comparison(50, 7, 0).interval[1] == pytest.approx(bots.Result(50, 7).interval[1])


def test_the_interval_holds_the_truth_19_times_in_20():
    rng, held = Random(1), 0
    for _ in range(1000):
        boards = rng.choices("ab=", (0.12, 0.04, 0.84), k=100)
        low, high = comparison(100, boards.count("a"), boards.count("b")).interval
        held += low <= 0.08 <= high
    assert 930 <= held <= 975


def test_a_fault_names_its_bot():
    def idle(view, rng):
        return []

    with pytest.raises(bots.BotError, match=r"seed 0, the bot .*idle returned \[\]"):
        bots.compare("simple", idle, RULES, 5, seed=0, jobs=1)
    found = bots.compare("simple", idle, RULES, 5, seed=0, jobs=1, on_error="lose")
    assert (found.wins[1], found.errors[0], list(found.errors[1])) == (0, {}, [0, 1, 2, 3, 4])


def test_the_command():
    options = "compare", "--bot", "simple", "--bot", "safest", "--games", 150, *BOARD
    options += "--seed", 0, "--jobs", 1
    expected = bots.compare("simple", "safest", RULES, 150, seed=0, jobs=1)
    found = json.loads(run(*options, "--json").stdout)
    assert " ".join(found) == "games wins only difference interval p_value seed resumed errors"
    assert found == json.loads(json.dumps({key: getattr(expected, key) for key in found}))
    assert run(*options).stdout.endswith(f"A less B: {expected}.\nB is stronger.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("compare --bot best", "two bots"),
        ("simulate --bot best --bot-command x", "one bot"),
        ("simulate --log -", "must be a file"),
        ("simulate --resume", "needs the --log"),
        ("simulate --boards b.txt --level expert", "cannot go with"),
    ],
)
def test_bad_usage(arguments, cause):
    assert cause in run(*arguments.split(), "--games", 1, code=2).stderr


def test_the_verdict_says_that_it_follows_the_exact_test():
    said = run("compare", "--bot", "simple", "--bot", "safest", "--games", 2, "--jobs", 1).stdout
    assert "the exact test decides, and needs p < 0.05.\n" in said
