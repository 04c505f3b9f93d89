"""Times are stored in UTC, and shown to people in their own zone."""

from datetime import datetime

from minecore._core import printable


def local_time(finished: str) -> str:
    """An ISO 8601 time as "2026-12-25 09:56", in the local zone."""
    try:
        return datetime.fromisoformat(finished).astimezone().isoformat(" ", "minutes")[:16]
    except (ValueError, OverflowError, OSError):
        return printable(finished[:16])
