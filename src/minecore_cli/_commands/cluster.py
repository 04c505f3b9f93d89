"""Reaching a Dask cluster, for `--scheduler`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import minecore as mc

from .common import tell

if TYPE_CHECKING:
    from concurrent.futures import Executor

_CONNECT_SECONDS = 10


class SchedulerLostError(mc.MinecoreError):
    pass


@contextmanager
def cluster(address: str | None) -> "Iterator[Executor | None]":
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
        try:
            yield client.get_executor(pure=False)
        except BotError as error:
            if client.status == "running":
                raise
            raise SchedulerLostError(f"Lost the Dask scheduler at {address}") from error
