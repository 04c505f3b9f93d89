"""From a command line to a running front end, for `minecore` and for any plug-in's own command."""

from minecore._public import publish as _publish

from ._command import Command
from ._frontends import InstalledFrontend, frontends, launch
from ._options import BoardOptions, board_options

__all__ = ["BoardOptions", "Command", "InstalledFrontend", "board_options", "frontends", "launch"]
_publish(__name__)
