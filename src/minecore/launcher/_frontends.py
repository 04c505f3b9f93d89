"""Finding the installed front ends, and running one so that no ending loses the game.

A front end can return, raise, or be ended by the system. Signals that would end the program at once
are turned into `SystemExit`, so all three pass through one `finally`, which saves. Windows sends no
signal when its console closes, so there a handler does the saving.
"""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import attrs
import click

from minecore import Frontend, Game
from minecore._core import MinecoreError, brief, printable

if sys.platform == "win32":
    import ctypes
if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_SIGNALS = "SIGTERM", "SIGHUP", "SIGBREAK"
# A terminal that closes sends two signals. For this many seconds, a second must not stop the save.
_GRACE = 5.0
# Windows: the console was closed, the user logs off, the computer shuts down.
_CONSOLE_ENDS = 2, 5, 6


@attrs.frozen(kw_only=True)
class InstalledFrontend:
    """An entry point: the first line of its class's docstring, or the `error` that stops it."""

    name: str
    distribution: str
    summary: str = ""
    error: str | None = None


def frontends() -> list[InstalledFrontend]:
    """Every front end that is installed, the broken ones included. This loads them all."""
    found = []
    owners: dict[str, str] = {}
    for entry in _entry_points():
        about = InstalledFrontend(name=entry.name, distribution=_distribution(entry))
        try:
            if owner := owners.get(entry.name.lower()):
                raise MinecoreError(f"the name is already taken by {owner}")
            owners[entry.name.lower()] = about.distribution
            summary = (type(_load(entry, {})).__doc__ or "").strip().partition("\n")[0]
            found.append(attrs.evolve(about, summary=summary))
        except MinecoreError as error:
            found.append(attrs.evolve(about, error=str(error)))
    return found


def launch(frontend: Frontend | str, game: Game, **options: object) -> None:
    """Run a front end, given itself or by its registered name.

    One that is given by name is made with `options` as keywords, such as `port=8000` for "web".
    `SIGTERM` and `SIGHUP` raise `SystemExit` meanwhile, so that its `finally` blocks run.
    However it ends, a game in play is saved.
    """
    if isinstance(frontend, str):
        frontend = _named(frontend, options)
    elif options:
        raise TypeError("options go only with the name of a front end")
    try:
        with _saving_at_the_end(game):
            frontend.run(game)
    finally:
        for note in game.take_notes():
            click.echo(note, err=True)


def _named(name: str, options: dict[str, object]) -> Frontend:
    entries = _entry_points()
    for entry in entries:
        if entry.name.lower() == name.strip().lower():
            try:
                return _load(entry, options)
            except MinecoreError as error:
                raise MinecoreError(
                    f"the front end {entry.name} from {_distribution(entry)} is broken: {error}"
                ) from error
    names = printable(", ".join(dict.fromkeys(entry.name for entry in entries)))
    raise click.UsageError(f"there is no front end {brief(name)}; choose from {names}")


def _entry_points() -> "list[EntryPoint]":
    """In the order of their claim to a name: minecore's own first."""
    # Only here, since it takes longer to load than all the rest of `minecore --help`.
    from importlib.metadata import entry_points

    return sorted(
        entry_points(group="minecore.frontends"),
        key=lambda entry: (
            entry.name.lower(),
            _distribution(entry).split()[0] != "minecore",
            _distribution(entry),
        ),
    )


def _distribution(entry: "EntryPoint") -> str:
    return f"{entry.dist.name} {entry.dist.version}" if entry.dist else "unknown"


def _load(entry: "EntryPoint", options: dict[str, object]) -> Frontend:
    try:
        kind = entry.load()
        frontend = kind(**options) if isinstance(kind, type) else None
    except (Exception, SystemExit) as error:
        raise MinecoreError(f"{type(error).__name__}: {error}") from error
    if not isinstance(frontend, Frontend) or not callable(frontend.run):
        raise MinecoreError(f"{entry.value} is no Frontend: it must be a class with run(game)")
    return frontend


@contextmanager
def _saving_at_the_end(game: Game) -> Iterator[None]:
    deaf_until = 0.0

    def leave(number: int, frame: object) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _GRACE
            raise SystemExit(128 + number)

    before = {number: signal.signal(number, leave) for number in _unhandled_signals()}
    try:
        with _saving_when_the_console_closes(game):
            yield
    finally:
        deaf_until = time.monotonic() + _GRACE
        try:
            game.save()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


def _unhandled_signals() -> list[int]:
    if threading.current_thread() is not threading.main_thread():
        return []
    numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    return [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]


@contextmanager
def _saving_when_the_console_closes(game: Game) -> Iterator[None]:
    """Windows calls a handler on a thread of its own, and ends the program when that returns."""
    if sys.platform == "win32":

        def on_event(event: int) -> bool:
            if event in _CONSOLE_ENDS:
                game.save()
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
