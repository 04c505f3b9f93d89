"""Minesweeper in a browser: `minecore-web`, and a `Widget` for notebooks.

```
                   ┌─ a WebSocket ───── _server ─┐
page/ (ES modules)                               ├─ _bridge ── Presenter
                   └─ a Jupyter comm ── _widget ─┘
```

The page reads devices and draws scenes, and knows no rule of the game. The bridge turns its
messages into the presenter's calls, and knows no transport.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._main import main
    from ._widget import Widget

__all__ = ["Widget", "main"]

# Each loads when it is asked for, since each needs libraries that the other does not.
_HOMES = {"Widget": "._widget", "main": "._main"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
