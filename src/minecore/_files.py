"""Writing a file so that no crash leaves half of it."""

import errno
import functools
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

_DRAFT = ".minecore-{}.tmp"
# A draft that has lain still for this many seconds has lost its writer.
_STALE_SECONDS = 2
_RETRIES, _RETRY_SECONDS = 50, 0.01


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Write so that the old contents or the new are there whole, whatever happens."""
    if path == "-":
        sys.stdout.buffer.write(data)
        return
    if os.path.exists(path) and not os.path.isfile(path):
        Path(path).write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    _clear_drafts_once(target.parent)
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        while not _replace(target, data):
            pass
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


def _replace(target: Path, data: bytes) -> bool:
    """False if this took so long that another program cleared the draft away."""
    draft = target.with_name(_DRAFT.format(os.urandom(8).hex()))
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        try:
            move_file(draft, target)
        except FileNotFoundError:
            if draft.exists():
                raise
            return False
        return True
    finally:
        with suppress(OSError):
            draft.unlink()


def move_file(source: Path, target: Path) -> Path:
    """Windows refuses while anyone reads either file, as a virus scanner does for a moment."""
    for _ in range(_RETRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(_RETRY_SECONDS)
    return source.replace(target)


def clear_drafts(folder: Path, pattern: str = _DRAFT.format("*")) -> None:
    """Remove what killed programs left half written."""
    with suppress(OSError):
        for draft in folder.glob(pattern):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _STALE_SECONDS:
                    draft.unlink()


_clear_drafts_once = functools.lru_cache(clear_drafts)
