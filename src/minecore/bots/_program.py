"""A bot that is a program, in any language: a line of JSON in, and a line of JSON out."""

import json
import os
import shlex
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from minecore._core import Action, InvalidValueError, Move, View, brief, printable

from ._bot import Bot, BotError, Fault
from ._processes import Family, describe_exit, start_apart

# Room to name every cell, however it is spaced.
_REPLY_BYTES, _REPLY_BYTES_A_CELL = 65_536, 32
_REMARK_BYTES_A_TURN = 10_000
# How long a program has to end by itself, once its input is closed.
GRACE_SECONDS = 1.0


def command(argv: Sequence[str | os.PathLike[str]] | str) -> Bot:
    """A bot that runs a program, given as its arguments or as a command line. No shell is used.

    Each turn the program reads one line, `{"rows": ["01..", ...], "mines": 99}`, and writes one,
    `[[row, column], ...]`, of cells to reveal. It is started once for each worker, and again
    after a fault.

    >>> command("perl bot.pl --depth 2")
    command(['perl', 'bot.pl', '--depth', '2'])
    """
    if not isinstance(argv, Sequence) or not all(isinstance(a, str | os.PathLike) for a in argv):
        raise TypeError(f"argv must be a list of strings, not {brief(argv)}")
    words = _split(argv) if isinstance(argv, str) else [os.fspath(word) for word in argv]
    if not words:
        raise InvalidValueError("the bot's command is empty")
    return Program(words)


def _split(line: str) -> list[str]:
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    # On Windows a backslash belongs to a path.
    lexer.escape = "" if sys.platform == "win32" else "\\"
    try:
        return list(lexer)
    except ValueError as error:
        raise InvalidValueError(f"cannot read the command {brief(line)}: {error}") from None


class Program:
    """What `command` gives. Its process starts at the first turn, and a copy has its own."""

    def __init__(self, argv: list[str]) -> None:
        self.argv = argv
        self._process: _RunningProgram | None = None

    def __reduce__(self) -> tuple[type["Program"], tuple[list[str]]]:
        return Program, (self.argv,)

    def __repr__(self) -> str:
        return f"command({self.argv!r})"

    def __call__(self, view: View, rng: Random, /) -> Sequence[Move]:
        if self._process is None:
            self._process = _RunningProgram(self.argv)
            self._finalizer = weakref.finalize(self, self._process.end, 0.0)
        question = json.dumps({"rows": str(view).split("\n"), "mines": view.rules.mines})
        longest = _REPLY_BYTES + _REPLY_BYTES_A_CELL * view.height * view.width
        return _moves_in(self._process.ask(question, longest))

    def end(self, grace: float) -> None:
        """End the process, which has `grace` seconds to do so itself. A turn starts another."""
        if self._process is not None:
            self._finalizer.detach()
            self._process.end(grace)
            self._process = None


def _moves_in(reply: bytes) -> list[Move]:
    with suppress(ValueError, TypeError, RecursionError):
        if type(cells := json.loads(reply)) is list and cells:
            return [Move(Action.REVEAL, cell) for cell in cells]
    said = reply[:80].decode(errors="replace") + "..." * (len(reply) > 80)
    raise Fault(f"wrote {said!r}, which is not one line of cells such as [[0, 2], [1, 3]]")


class _RunningProgram:
    def __init__(self, argv: list[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = start_apart(argv, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise BotError(f"cannot start the bot {shlex.join(argv)}: {cause}") from error
        self._family, self._owner = Family(self._process.pid), os.getpid()
        self._remark_bytes = 0
        self._last_remark = ""
        self._relay = threading.Thread(target=self._relay_remarks, daemon=True)
        self._relay.start()
        threading.Thread(target=self._end_orphans, daemon=True).start()

    def _end_orphans(self) -> None:
        """Its children share its pipes, and would make its death look like a hang."""
        self._process.wait()
        self._family.kill_orphans()

    def ask(self, question: str, longest: int) -> bytes:
        """Waits for as long as it takes: the worker's supervisor keeps the time limit."""
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        self._remark_bytes = 0
        # One that has stopped reading may still have written why.
        with suppress(OSError):
            unsent = memoryview(f"{question}\n".encode())
            while unsent:
                unsent = unsent[stdin.write(unsent) :]
        reply = bytearray()
        while chunk := stdout.read(65_536):
            reply += chunk
            if len(reply) > longest:
                raise Fault(f"flooded its output: over {longest:,} bytes in one turn")
            if b"\n" in chunk and b"\n" in reply.lstrip():
                return bytes(reply.strip())
        raise Fault(self._why_silent())

    def _why_silent(self) -> str:
        try:
            exit_code = self._process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self._relay.join(GRACE_SECONDS)
        last_words = f", after saying {self._last_remark[:200]!r}" if self._last_remark else ""
        return f"ended with {describe_exit(exit_code)}{last_words}"

    def _relay_remarks(self) -> None:
        """Pass its standard error on to ours, as plain text and short of a flood."""
        assert self._process.stderr
        with self._process.stderr, open(self._process.stderr.fileno(), "rb", closefd=False) as said:
            while line := said.readline(_REMARK_BYTES_A_TURN):
                if self._remark_bytes < _REMARK_BYTES_A_TURN:
                    self._remark_bytes += len(line)
                    remark = line.decode(errors="replace").rstrip().expandtabs()
                    self._last_remark = remark.strip() or self._last_remark
                    with suppress(OSError, ValueError):
                        print(f"{printable(remark)}\n", end="", file=sys.stderr, flush=True)

    def end(self, grace: float) -> None:
        # A forked copy of this object must leave the program alone.
        if self._owner != os.getpid():
            return
        process = self._process
        assert process.stdin and process.stdout
        self._family.note_children()
        if grace:
            process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(grace)
        self._family.kill()
        process.wait()
        process.stdin.close()
        process.stdout.close()
