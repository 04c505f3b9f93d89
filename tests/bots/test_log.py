import json
from functools import partial, wraps
from pathlib import Path

import attrs
import pytest

import minecore as mc
from minecore import bots, formats
from minecore.review import review
from minecore.solver import analyze
from support import cells_of, run

RULES = mc.Rules(6, 6, 7)
SAMPLES = sorted((Path(__file__).parent / "samples").iterdir())
SAMPLE = SAMPLES[0]
FIELDS = "version bot rules boards seed won progress guesses needless_guesses error"


def entries(path):
    return [json.loads(line) for line in path.read_text("utf-8-sig").splitlines() if line.strip()]


def careless(view, rng):
    """Several moves a turn: proven cells, guesses, and flags that it chords on, right or wrong."""
    hidden = [cell for cell in cells_of(view.rules) if not isinstance(view[cell], int)]
    numbers = [cell for cell in cells_of(view.rules) if cell not in hidden]
    cells = [*sorted(analyze(view).safe)[:1], *rng.sample(hidden, rng.random() < 0.4)]
    flagged = rng.choice(hidden)
    return [
        *(mc.Move("reveal", cell) for cell in cells),
        mc.Move("flag", flagged),
        mc.Move("chord", rng.choice(numbers)),
        mc.Move("unflag", flagged),
    ]


@pytest.mark.parametrize("bot", [careless, "simple", "safest", "best"])
def test_guesses_are_those_that_review_finds(bot, tmp_path):
    log = tmp_path / "log"
    result = bots.simulate(bot, RULES, 80, seed=0, jobs=1, log=log, save_lost=tmp_path)
    lost = [entry for entry in entries(log) if not entry["won"]]
    assert len(lost) == 80 - result.wins > 10
    for entry in lost:
        replay = formats.load(tmp_path / f"seed-{entry['seed']}.minecore").replay
        guesses = review(replay)
        assert entry["guesses"] == len(guesses) > 0
        assert entry["needless_guesses"] == sum(not guess.forced for guess in guesses)
        assert entry["progress"] == len(replay.board_at().opened) / 29
    assert any(entry["needless_guesses"] for entry in lost) == (bot in (careless, "simple"))


def test_a_line_of_the_log(tmp_path):
    bots.simulate(bots.safest, RULES, 5, seed=-2, no_guess=True, jobs=1, log=tmp_path / "log")
    for seed, entry in enumerate(entries(tmp_path / "log"), -2):
        assert list(entry) == FIELDS.split()
        rules = attrs.asdict(RULES) | {
            "start": None,
            "no_guess": True,
            "grade": None,
            "fair": False,
        }
        assert list(entry.values()) == [2, "safest", rules, None, seed, True, 1.0, 0, 0, None]


def test_the_first_click_is_no_guess_and_variants_are_not_judged(tmp_path):
    def first_hidden(view, rng):
        return [mc.Move("reveal", next(c for c in cells_of(view.rules) if view[c] == "."))]

    first_hidden.__name__ = "first"
    bare = mc.Rules(1, 2, 1, first_click="unprotected")
    bots.simulate(first_hidden, bare, 20, seed=0, jobs=1, log=tmp_path / "bare")
    assert {(e["progress"], e["guesses"]) for e in entries(tmp_path / "bare")} == {(0, 0), (1, 0)}
    bots.simulate(first_hidden, mc.dos_rules(4), 5, jobs=1, log=tmp_path / "dos")
    assert {e["guesses"] for e in entries(tmp_path / "dos")} == {None}


def test_a_run_goes_on_from_its_log(tmp_path):
    turns = []

    def counting(view, rng):
        turns.append(view)
        return bots.simple(view, rng)

    counting.__name__ = "counted"
    measure = partial(bots.simulate, counting, RULES, seed=0, keep_lost=True, resume=True)
    whole, every_turn = measure(30, log=tmp_path / "whole"), len(turns)
    turns.clear()
    measure(10, seed=5, log=tmp_path / "log")
    assert measure(30, log=tmp_path / "log") == whole == measure(30, log=tmp_path / "log")
    assert measure(3, seed=7, log=tmp_path / "log").games == 3
    assert len(turns) == every_turn
    assert sorted(entries(tmp_path / "log"), key=lambda e: e["seed"]) == entries(tmp_path / "whole")


def test_a_changed_bot_is_not_given_the_old_one_s_wins(tmp_path):
    def simulate(bot, games, *more, code=0):
        (tmp_path / "b.py").write_text(f"from minecore.bots import {bot} as play")
        options = "--bot b:play --jobs 1 --log l.jsonl --games"
        return run("simulate", *options.split(), games, *more, cwd=tmp_path, code=code)

    first = json.loads(simulate("simple", 4, "--json").stdout)
    before = (tmp_path / "l.jsonl").read_bytes()
    assert "--resume" in simulate("best", 4, code=1).stderr
    assert (tmp_path / "l.jsonl").read_bytes() == before
    said = simulate("simple", 6, "--resume").stdout
    assert "The log gave 4 of these games." in said and said.endswith(f"--seed {first['seed']}\n")
    seeds = [entry["seed"] - first["seed"] for entry in entries(tmp_path / "l.jsonl")]
    assert seeds == list(range(6))


def test_the_library_resumes_only_when_asked(tmp_path):
    measure = partial(bots.simulate, "simple", RULES, 5, jobs=1, log=tmp_path / "log")
    first = measure()
    for options in {}, {"seed": first.seed + 100}:
        with pytest.raises(mc.InvalidValueError, match="resume=True"):
            measure(**options)
    again = measure(resume=True)
    assert (again, again.resumed, first.resumed) == (first, 5, 0)
    with pytest.raises(mc.InvalidValueError, match="resume needs the log"):
        measure(log=None, resume=True)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize(
    "change",
    [
        lambda data: data,
        lambda data: data[:-1],
        lambda data: data[:-40],
        lambda data: data + b'{"ver',
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b" \r\n\r\n"),
    ],
)
def test_each_version_is_read_though_cut_off_or_saved_anew(change, sample, tmp_path):
    log = tmp_path / "log"
    log.write_bytes(change(sample.read_bytes()))
    result = bots.simulate("simple", RULES, 6, jobs=1, log=log, resume=True, keep_lost=True)
    assert result == bots.simulate("simple", RULES, 6, seed=0, jobs=1, keep_lost=True)
    assert result.resumed >= 3
    assert [entry["seed"] for entry in entries(log)] == list(range(6))


def test_logs_can_be_joined(tmp_path):
    (tmp_path / "log").write_bytes(b"".join(sample.read_bytes() for sample in SAMPLES))
    result = bots.simulate("simple", RULES, 4, log=tmp_path / "log", resume=True)
    assert result.games == result.resumed == 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bot": "safest"}, "another bot, simple, not of safest"),
        ({"bot": partial(bots.simple)}, "another bot"),
        ({"rules": mc.Rules(6, 6, 8)}, "mines is 7 there, and 8 here"),
        ({"start": (2, 2)}, r"start is None there, and \[2, 2\] here"),
        ({"no_guess": True}, "no_guess is False there"),
    ],
)
def test_a_log_of_other_games_is_refused(options, cause, tmp_path):
    log = tmp_path / "log"
    log.write_bytes(SAMPLE.read_bytes())
    with pytest.raises(mc.InvalidValueError, match=cause):
        options = {"bot": "simple", "rules": RULES} | options
        bots.simulate(**options, games=1, seed=99, log=log, resume=True)
    assert log.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"my notes", "line 1: this is not a game"),
        (b"null\n", "line 1: this is not a game"),
        (b"\n[1]\n", "line 2: this is not a game"),
        (b'{"version": 1, "bot\n{}', "line 1: this is not a game"),
        (b"\xff\x00" * 9, "UTF-8"),
        pytest.param(SAMPLE.read_bytes().replace(b"\n", b"\r"), "line 1: this is not", id="CR"),
        (b'{"version": 3}', "newer version"),
        (b'{"version": 1, "bot": 3}', '"bot" cannot be 3'),
    ],
)
def test_another_file_is_refused_and_left_alone(data, cause, tmp_path):
    (tmp_path / "log").write_bytes(data)
    with pytest.raises(mc.FormatError, match=cause):
        bots.simulate("simple", RULES, 1, log=tmp_path / "log")
    assert (tmp_path / "log").read_bytes() == data


def test_the_command_line_shares_the_librarys_log(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(SAMPLE.read_bytes())
    options = (
        "simulate --games 40 --bot Simple --height 6 --width 6 --mines 7 --json --resume --log"
    )
    found = json.loads(run(*options.split(), log).stdout)
    assert found["wins"] == sum(entry["won"] for entry in entries(log))
    assert [entry["seed"] for entry in entries(log)] == list(range(40))
    assert "ordinary file" in run(*options.split(), tmp_path, code=1).stderr


class Agent:
    def __call__(self, view, rng):
        return bots.simple(view, rng)

    def play(self, view, rng):
        return self(view, rng)


def asks(helper, view, rng):
    return helper(view, rng)


@pytest.mark.parametrize(
    ("make", "bot_of"),
    [
        (Agent, lambda agent: agent),
        (Agent, lambda agent: agent.play),
        (Agent, lambda agent: partial(asks, agent)),
        (lambda: lambda view, rng: bots.simple(view, rng), lambda closure: closure),
        (lambda: wraps(careless)(lambda view, rng: bots.simple(view, rng)), lambda bot: bot),
    ],
)
def test_a_bot_that_shares_its_name_needs_one_of_its_own(make, bot_of, tmp_path):
    def measure(agent):
        return bots.simulate(bot_of(agent), RULES, 2, jobs=1, log=tmp_path / "log", resume=True)

    a, b = make(), make()
    with pytest.raises(mc.InvalidValueError, match="__name__"):
        measure(a)
    a.__name__, b.__name__ = "a", "b"
    assert measure(a) == measure(a)
    with pytest.raises(mc.InvalidValueError, match="another bot"):
        measure(b)


def test_a_resumed_run_tells_of_stored_faults_and_unsaved_replays(tmp_path):
    log = tmp_path / "log"
    log.write_text(json.dumps(entries(SAMPLE)[0] | {"won": False, "error": "the bot slept"}))
    options = "simulate --games 1 --bot simple --height 6 --width 6 --mines 7 --json --resume --log"
    done = run(*options.split(), log, "--save-lost", tmp_path)
    assert json.loads(done.stdout)["errors"] == {"0": "the bot slept"}
    assert done.stderr.startswith("No replay was saved for 1 lost game that ")
