"""The window: `minecore-tk`.

`_devices` turns input into the presenter's commands. `_pages` and `_dialogs` show the scene that
comes back, with the tools in `_drawing`. `_window` joins them.
"""

from ._main import main

__all__ = ["main"]
