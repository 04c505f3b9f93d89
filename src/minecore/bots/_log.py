"""The log of a run: JSON Lines, a game a line, only ever added to."""

import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from minecore._core import FormatError, InvalidValueError, brief
from minecore.solver._guessing import usual_start

from ._bot import Fault
from ._game import Game, Job, Outcome

_VERSION = 1
_LONGEST_LINE = 1_000_000
_LONGEST_ERROR = 1000
_LINE_START = b'{"version": '
_NEEDED = {"bot": str, "rules": dict, "seed": int, "won": bool, "error": str | None}


class Log:
    """`sides` gives the side of each bot whose games go in this file, by the bot's name."""

    def __init__(self, path: str | os.PathLike[str], sides: Mapping[str, int], job: Job) -> None:
        self._path, self._sides, self._job = Path(path), sides, job
        self._names = {side: name for name, side in sides.items()}
        self._rules = _rules_of(job)

    def resume(self, seeds: range) -> dict[Game, Outcome]:
        """The games that it holds on these seeds. It is then ready to be added to."""
        if self._path.exists() and not self._path.is_file():
            raise InvalidValueError(f"{self._path}: a log must be an ordinary file")
        held: dict[Game, Outcome] = {}
        for entry in self._entries() if self._path.exists() else ():
            if entry["seed"] in seeds:
                game, error = Game(entry["seed"], self._sides[entry["bot"]]), entry.get("error")
                fault = Fault(error.removeprefix("the bot ")) if error else None
                held.setdefault(game, Outcome(game, entry["won"], fault=fault))
        # A path that cannot be written fails before any game is played.
        self._append(b"")
        return held

    def _entries(self) -> Iterator[dict[str, Any]]:
        line = b"\n"
        with self._path.open("rb") as file:
            for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), b""), 1):
                if not line.removeprefix(BOM_UTF8).strip():
                    continue
                try:
                    entry = json.loads(line)
                except (ValueError, RecursionError):
                    begun = _LINE_START.startswith(line[: len(_LINE_START)])
                    if begun and not line.endswith(b"\n") and not file.peek(1):
                        # A run was killed in mid-write. That game is played again.
                        os.truncate(self._path, file.tell() - len(line))
                        return
                    entry = None
                yield self._checked(entry, f"{self._path}, line {number}")
        if not line.endswith(b"\n"):
            self._append(b"\n")

    def _checked(self, entry: Any, where: str) -> dict[str, Any]:
        version = entry.get("version") if isinstance(entry, dict) else None
        if type(version) is int and version > _VERSION:
            raise FormatError(
                f"{where}: this log comes from a newer version of minecore (format "
                f"{brief(version)}, and this release reads up to {_VERSION})"
            )
        if version != _VERSION:
            raise FormatError(f"{where}: this is not a game of a bot's log, which is JSON in UTF-8")
        for key, kind in _NEEDED.items():
            if not isinstance(entry.get(key), kind):
                raise FormatError(f'{where}: "{key}" cannot be {brief(entry.get(key))}')
        if entry["bot"] not in self._sides:
            raise InvalidValueError(
                f"{where}: this is the log of another bot, {entry['bot'][:200]}, "
                f"not of {' or '.join(self._sides)}"
            )
        theirs, ours = entry["rules"], self._rules
        if theirs != ours:
            key = next(k for k in ours | theirs if theirs.get(k, ...) != ours.get(k, ...))
            there, here = (brief(each[key]) if key in each else "unset" for each in (theirs, ours))
            raise InvalidValueError(
                f"{where}: this is a log of other rules: "
                f"{key[:40]} is {there} there, and {here} here"
            )
        return dict(entry)

    def add(self, outcomes: Iterable[Outcome]) -> None:
        ours = [outcome for outcome in outcomes if outcome.game.side in self._names]
        self._append("".join(f"{json.dumps(self._entry(each))}\n" for each in ours).encode())

    def _entry(self, outcome: Outcome) -> dict[str, object]:
        rules, judged = self._job.rules, self._job.judges_guesses
        return {
            "version": _VERSION,
            "bot": self._names[outcome.game.side],
            "rules": self._rules,
            "seed": outcome.game.seed,
            "won": outcome.won,
            "progress": outcome.opened / (rules.height * rules.width - rules.mines),
            "guesses": outcome.guesses if judged else None,
            "needless_guesses": outcome.needless_guesses if judged else None,
            "error": outcome.fault and str(outcome.fault)[:_LONGEST_ERROR],
        }

    def _append(self, data: bytes) -> None:
        with self._path.open("ab") as file:
            file.write(data)


def _rules_of(job: Job) -> dict[str, Any]:
    """The fields of `Rules`, and whatever else was chosen that changes the games."""
    chosen = {
        "start": job.start != usual_start(job.rules) and job.start,
        "no_guess": job.mode.no_guess,
        "grade": job.mode.grade and str(job.mode.grade),
        "fair": job.mode.fair,
    }
    rules = attrs.asdict(job.rules) | {key: value for key, value in chosen.items() if value}
    # As it reads back, so that the two compare equal.
    return dict(json.loads(json.dumps(rules)))
