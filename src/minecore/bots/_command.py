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
from ._processes import descendants, ending, kill_all, kill_group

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
    return Command(words)


def _split(line: str) -> list[str]:
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    # On Windows a backslash belongs to a path.
    lexer.escape = "" if sys.platform == "win32" else "\\"
    try:
        return list(lexer)
    except ValueError as error:
        raise InvalidValueError(f"cannot read the command {brief(line)}: {error}") from None


class Command:
    """The program starts at the first turn. A copy starts one of its own."""

    def __init__(self, argv: list[str]) -> None:
        self.argv = argv
        self._program: _Program | None = None
        self._closed = False
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type["Command"], tuple[list[str]]]:
        return Command, (self.argv,)

    def __repr__(self) -> str:
        return f"command({self.argv!r})"

    def __call__(self, view: View, rng: Random, /) -> Sequence[Move]:
        with self._lock:
            if self._closed:
                raise Fault("was ended")
            if self._program is None:
                self._program = _Program(self.argv)
                weakref.finalize(self, self._program.end, 0.0)
        question = json.dumps({"rows": str(view).split("\n"), "mines": view.rules.mines})
        longest = _REPLY_BYTES + _REPLY_BYTES_A_CELL * view.height * view.width
        return _moves_in(self._program.ask(question, longest))

    def close(self, grace: float) -> None:
        """End the program for good. Any thread may call this, and it frees one that waits."""
        with self._lock:
            self._closed = True
            if self._program is not None:
                self._program.end(grace)


def _moves_in(reply: bytes) -> list[Move]:
    with suppress(ValueError, TypeError, RecursionError):
        if type(cells := json.loads(reply)) is list and cells:
            return [Move(Action.REVEAL, cell) for cell in cells]
    said = reply[:80].decode(errors="replace") + "..." * (len(reply) > 80)
    raise Fault(f"wrote {said!r}, which is not one line of cells such as [[0, 2], [1, 3]]")


class _Program:
    def __init__(self, argv: list[str]) -> None:
        pipe = subprocess.PIPE
        try:
            # In a group of its own, Ctrl-C passes it by, and its children can be found.
            self._process = subprocess.Popen(
                argv, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, process_group=0
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise BotError(f"cannot start the bot {shlex.join(argv)}: {cause}") from error
        self._owner: int | None = os.getpid()
        self._remark_bytes = 0
        self._last_remark = ""
        self._relay = threading.Thread(target=self._relay_remarks, daemon=True)
        self._relay.start()
        threading.Thread(target=self._end_orphans, daemon=True).start()

    def _end_orphans(self) -> None:
        """Its children share its pipes, and would make its death look like a hang."""
        self._process.wait()
        kill_group(self._process.pid)

    def ask(self, question: str, longest: int) -> bytes:
        """Waits for as long as it takes: the time limit is kept by whoever may call `end`."""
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
        return f"ended with {ending(exit_code)}{last_words}"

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
        self._owner, process = None, self._process
        assert process.stdin and process.stdout
        children = descendants(process.pid) if process.poll() is None else []
        if grace:
            process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(grace)
        kill_group(process.pid)
        process.kill()
        kill_all(children)
        process.wait()
        process.stdin.close()
        process.stdout.close()
