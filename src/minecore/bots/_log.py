"""The log of a run: JSON Lines, a game a line, only ever added to.

Each line names its bot and all that decides its game, so logs can be joined, and a run refuses a
log of other games. Version 1 had no `boards`, and left out of `rules` what was not chosen.
"""

import hashlib
import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from minecore._core import Board, FormatError, InvalidValueError, Rules, brief, is_movable
from minecore.solver import usual_start

from ._bot import Fault
from ._referee import Conditions, GameReport, Guesses

_VERSION = 2
_LONGEST_LINE = 1_000_000
_LONGEST_ERROR = 1000
_LINE_START = b'{"version": '
_TYPES = {
    "bot": str,
    "rules": dict,
    "boards": str | None,
    "seed": int,
    "won": bool,
    "progress": float | int,
    "guesses": int | None,
    "needless_guesses": int | None,
    "error": str | None,
}
_NOTHING_CHOSEN = {"start": None, "no_guess": False, "grade": None, "fair": False}


def fingerprint(boards: Iterable[Board], first_seed: int) -> str:
    """What a log knows a list of boards by. The first seed ties its lines to their boards."""
    digest = hashlib.sha256(f"{first_seed:x}".encode())
    for board in boards:
        moving_seed = board.seed if is_movable(board) else None
        parts = attrs.asdict(board.rules), board.layout(), str(board.view()), moving_seed
        digest.update(json.dumps(parts).encode())
    return digest.hexdigest()[:16]


class Log:
    """The games of `bot` in a file, which holds those of `bots`: it alone, or its rival too."""

    def __init__(self, path: Path, bot: str, bots: list[str], conditions: Conditions) -> None:
        self._path, self._bot, self._bots, self._conditions = path, bot, bots, conditions
        self._boards: str | None = None
        # What `read` found, by seed.
        self.games: dict[int, GameReport] = {}
        # Where the last whole line ends, if a run was killed as it wrote the next.
        self._cut_off_at: int | None = None
        if self._path.exists() and not self._path.is_file():
            raise InvalidValueError(f"{self._path}: a log must be an ordinary file")

    def first_seed(self) -> int | None:
        """The lowest seed of its games. This refuses a log of other bots or rules."""
        return min((entry["seed"] for entry in self._entries()), default=None)

    def require_no_games(self) -> None:
        if self.first_seed() is not None:
            raise InvalidValueError(
                f"{self._path} holds games already, and the bot may have changed since. Name a "
                "new log, or count those games with --resume (in Python, resume=True)"
            )

    def read(self, seeds: range, boards: str | None) -> None:
        """Find the games on these seeds. `boards` is the fingerprint of any given boards."""
        self._boards = boards
        for entry in self._entries():
            if entry["boards"] != boards:
                raise InvalidValueError(f"{self._path}: this is a log of other boards or seeds")
            if entry["bot"] == self._bot and entry["seed"] in seeds:
                self.games.setdefault(entry["seed"], _report_in(entry))

    def prepare(self) -> None:
        """Make it end in a whole line. A path that cannot be written fails now, not later."""
        with self._path.open("a+b") as file:
            if self._cut_off_at is not None:
                file.truncate(self._cut_off_at)
            if size := file.seek(0, os.SEEK_END):
                file.seek(size - 1)
                if file.read(1) != b"\n":
                    file.write(b"\n")

    def add(self, report: GameReport) -> None:
        assert report.transcript
        made, needless = report.guesses or (None, None)
        entry = {
            "version": _VERSION,
            "bot": self._bot,
            "rules": self._rules_entry(report.transcript.board.rules),
            "boards": self._boards,
            "seed": report.seed,
            "won": report.won,
            "progress": report.progress,
            "guesses": made,
            "needless_guesses": needless,
            "error": report.error and report.error[:_LONGEST_ERROR],
        }
        with self._path.open("ab") as file:
            file.write(f"{json.dumps(entry)}\n".encode())

    def _rules_entry(self, rules: Rules | None) -> dict[str, Any]:
        """The fields of `Rules`, and whatever else was chosen that changes the games."""
        chosen = self._conditions
        is_usual = chosen.rules and chosen.start == usual_start(chosen.rules)
        return (attrs.asdict(rules) if rules else {}) | {
            "start": None if is_usual else chosen.start,
            "no_guess": chosen.no_guess,
            "grade": chosen.grade and str(chosen.grade),
            "fair": chosen.fair,
        }

    def _entries(self) -> Iterator[dict[str, Any]]:
        if not self._path.exists():
            return
        # As they read back, so that the two compare equal.
        rules = json.loads(json.dumps(self._rules_entry(self._conditions.rules)))
        with self._path.open("rb") as file:
            for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), b""), 1):
                if not line.removeprefix(BOM_UTF8).strip():
                    continue
                try:
                    entry = json.loads(line)
                except (ValueError, RecursionError):
                    if _is_part_of_one_game(line) and not file.peek(1):
                        self._cut_off_at = file.tell() - len(line)
                        return
                    entry = None
                where = f"{self._path}, line {number}"
                entry = _in_this_version(entry, where)
                self._refuse_other_games(entry, rules, where)
                yield entry

    def _refuse_other_games(self, entry: dict[str, Any], rules: dict[str, Any], where: str) -> None:
        if entry["bot"] not in self._bots:
            raise InvalidValueError(
                f"{where}: this is the log of another bot, {entry['bot'][:200]}, "
                f"not of {' or '.join(self._bots)}"
            )
        for key, ours in rules.items():
            if (theirs := entry["rules"].get(key)) != ours:
                raise InvalidValueError(
                    f"{where}: this is a log of other rules: "
                    f"{key} is {brief(theirs)} there, and {brief(ours)} here"
                )


def _is_part_of_one_game(line: bytes) -> bool:
    """Only that may be cut from a log, and not several games whose line ends were lost."""
    is_begun = _LINE_START.startswith(line[: len(_LINE_START)])
    return is_begun and not line.endswith(b"\n") and line.count(_LINE_START) <= 1


def _in_this_version(entry: Any, where: str) -> dict[str, Any]:
    version = entry.get("version") if isinstance(entry, dict) else None
    if type(version) is not int or version < 1:
        raise FormatError(f"{where}: this is not a game of a bot's log, which is JSON in UTF-8")
    if version > _VERSION:
        raise FormatError(
            f"{where}: this log comes from a newer version of minecore (format "
            f"{brief(version)}, and this release reads up to {_VERSION})"
        )
    fields = {key: entry.get(key) for key in _TYPES}
    for key, kind in _TYPES.items():
        if not isinstance(fields[key], kind):
            raise FormatError(f'{where}: "{key}" cannot be {brief(fields[key])}')
    return fields | {"rules": _NOTHING_CHOSEN | fields["rules"]}


def _report_in(entry: dict[str, Any]) -> GameReport:
    error, made = entry["error"], entry["guesses"]
    return GameReport(
        seed=entry["seed"],
        won=entry["won"],
        progress=entry["progress"],
        fault=Fault(error.removeprefix("the bot ")) if error else None,
        guesses=None if made is None else Guesses(made, entry["needless_guesses"]),
        transcript=None,
    )
