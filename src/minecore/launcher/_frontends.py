"""Finding the installed front ends, and running one."""

from typing import TYPE_CHECKING

import attrs
import click

from minecore._core import MinecoreError, brief, printable
from minecore._session.protocols import Frontend, Game

from ._endings import saving_at_the_end

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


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
            summary = (type(_load(entry)).__doc__ or "").strip().partition("\n")[0]
            found.append(attrs.evolve(about, summary=summary))
        except MinecoreError as error:
            found.append(attrs.evolve(about, error=str(error)))
    return found


def launch(frontend: Frontend | str, game: Game) -> None:
    """Run a front end, given itself or by its registered name.

    `SIGTERM` and `SIGHUP` raise `SystemExit` meanwhile, so that its `finally` blocks run.
    However it ends, a game in play is saved.
    """
    if isinstance(frontend, str):
        frontend = _named(frontend)
    try:
        with saving_at_the_end(game):
            frontend.run(game)
    finally:
        for note in game.take_notes():
            click.echo(note, err=True)


def _named(name: str) -> Frontend:
    entries = _entry_points()
    for entry in entries:
        if entry.name.lower() == name.strip().lower():
            try:
                return _load(entry)
            except MinecoreError as error:
                raise MinecoreError(
                    f"the front end {entry.name} from {_distribution(entry)} is broken: {error}"
                ) from error
    names = printable(", ".join(dict.fromkeys(entry.name for entry in entries)))
    raise click.UsageError(f"there is no front end {brief(name)}; choose from {names}")


def _entry_points() -> "list[EntryPoint]":
    """In the order of their claim to a name: minecore's own first."""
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


def _load(entry: "EntryPoint") -> Frontend:
    try:
        kind = entry.load()
        frontend = kind() if isinstance(kind, type) else None
    except (Exception, SystemExit) as error:
        raise MinecoreError(f"{type(error).__name__}: {error}") from error
    if not isinstance(frontend, Frontend) or not callable(frontend.run):
        raise MinecoreError(f"{entry.value} is no Frontend: it must be a class with run(game)")
    return frontend
