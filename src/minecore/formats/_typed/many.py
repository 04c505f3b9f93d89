"""A text of many layouts, each of which is read only when it is asked for."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import overload

from minecore._core import Board, counted, numbered_lines

from .lines import Lines

_READ_AT_ONCE = 100


def layouts_at(text: str, cuts: Iterable[int], read: Callable[[Lines], Board]) -> Sequence[Board]:
    """The layouts between one cut of `text` and the next. A few come as a plain tuple."""
    layouts = _Layouts(text, cuts, read)
    first = layouts[:_READ_AT_ONCE]
    return first if len(first) == len(layouts) else layouts


class _Layouts(Sequence[Board]):
    def __init__(self, text: str, cuts: Iterable[int], read: Callable[[Lines], Board]) -> None:
        self._text, self._read = text, read
        self._cuts, self._lines_before = array("l"), array("l")
        lines = counted_to = 0
        for cut in cuts:
            lines += text.count("\n", counted_to, cut)
            counted_to = cut
            self._cuts.append(cut)
            self._lines_before.append(lines)

    def __len__(self) -> int:
        return len(self._cuts) - 1

    @overload
    def __getitem__(self, index: int) -> Board: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Board, ...]: ...
    def __getitem__(self, index: int | slice) -> Board | tuple[Board, ...]:
        at = range(len(self))[index]
        if isinstance(at, range):
            return tuple(map(self.__getitem__, at))
        before, part = self._lines_before[at], self._text[self._cuts[at] : self._cuts[at + 1]]
        return self._read((before + place, line) for place, line in numbered_lines(part))

    def __iter__(self) -> Iterator[Board]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | _Layouts) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'board')}>"
