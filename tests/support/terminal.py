"""A real pseudo-terminal, and the screen that a terminal would show for it."""

import os
from contextlib import suppress

import pexpect
import pyte
import pytest

from . import MINECORE, wait_for


class Terminal:
    def __init__(self, *arguments, rows=24, columns=80, command=MINECORE, **environment):
        pytest.importorskip("termios", reason="this system has no pseudo-terminals")
        usual = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "PROMPT_TOOLKIT_NO_CPR": "1"}
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.process = pexpect.spawn(
            command,
            list(map(str, arguments)),
            env=os.environ | usual | environment,
            dimensions=(rows, columns),
        )
        self.process.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def find(self, text):
        """The column and the line where some text first shows."""
        lines = enumerate(self.screen.display)
        return next((line.index(text), y) for y, line in lines if text in line)

    def place_of(self, row, column):
        """Where a cell of a small board is, by the rulers."""
        lines = list(enumerate(self.screen.display))
        top, ruler = next(each for each in lines if each[1].split()[:2] == ["1", "2"])
        y = next(y for y, line in lines[top + 1 :] if line.split()[:1] == [str(row + 1)])
        return ruler.index(str(column + 1)), y

    def at(self, row, column):
        """A cell's character, with its colours."""
        x, y = self.place_of(row, column)
        return self.screen.buffer[y][x]

    def read(self):
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            while True:
                data = self.process.read_nonblocking(65536, 0.02)
                self.output += data
                self._stream.feed(data)

    def expect(self, words):
        try:
            wait_for(lambda: words in " ".join(self.text.split()), self.read)
        except AssertionError:
            pytest.fail(f"{words!r} never showed on:\n{self.text}")

    def send(self, keys, then=None):
        self.process.send(keys)
        if then:
            self.expect(then)

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)

    def exit_code(self):
        wait_for(lambda: not self.process.isalive(), self.read)
        self.read()
        return self.process.exitstatus
