"""Reaching a Dask cluster, for `--scheduler`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import minecore as mc

from .common import tell

if TYPE_CHECKING:
    from concurrent.futures import Executor

_CONNECT_SECONDS = 10


class SchedulerLostError(mc.MinecoreError):
    pass


@contextmanager
def cluster(address: str | None, bots: Iterable[object]) -> "Iterator[Executor | None]":
    if address is None:
        yield None
        return
    try:
        from distributed import Client
        from distributed.comm import resolve_address
    except ImportError:
        raise mc.MinecoreError(
            "--scheduler needs the extra minecore[dask]: run `pip install '.[dask]'` in "
            "minecore's source folder, or `pip install 'dask[distributed]'`"
        ) from None
    import logging

    from minecore.bots import BotError

    # Dask logs a traceback for each failure that it also raises.
    logging.disable()
    try:
        resolve_address(address)
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise mc.MinecoreError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        if not client.nthreads():
            tell("The scheduler has no worker yet; waiting for one.")
        for bot in bots:
            if isinstance(bot, str) and ":" in bot:
                _check_workers_load(client, bot.strip())
        try:
            yield client.get_executor(pure=False)
        except BotError as error:
            if client.status == "running":
                raise
            raise SchedulerLostError(f"Lost the Dask scheduler at {address}") from error


def _check_workers_load(client: Any, name: str) -> None:
    """A worker dies of a task that it cannot import, and the run would then wait for ever."""
    import pkgutil

    try:
        bot = pkgutil.resolve_name(name)
    except (Exception, SystemExit):
        # The run itself says what is wrong with it here.
        return
    try:
        client.run(callable, bot)
    except Exception as error:
        # Dask may pass on only the words of an error. A run can outlive a worker's other failures.
        if missing := re.search(r"No module named '[\w.]+'", str(error)):
            raise mc.MinecoreError(
                f"the cluster cannot load the bot {name}: its module must be installed for the "
                f"scheduler and for every worker ({missing[0]})"
            ) from error
