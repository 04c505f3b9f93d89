"""All that a front end which draws does, besides reading devices and drawing.

    keys, buttons, menus --> commands --+
    the pointer, the fields of a form --+--> Presenter --> Game
    the passing of time ----------------+        |
                  draw <------ Scene <-----------+

A front end that can draw a board, a list and a form can show every page. Two rules hold on all of
them. Whatever covers or hides the board pauses the game. While a game is unfinished, whatever shows
the solver's opinion or lets its mines out makes it assisted, and the player is told so.
"""

from minecore._public import publish as _publish
from minecore.pictures import Role

from ._commands import KEYS
from ._presenter import Presenter
from ._scene import Blast, Command, Field, Figure, File, Page, Picture, Row, Scene, Slider

__all__ = [
    "KEYS",
    "Blast",
    "Command",
    "Field",
    "Figure",
    "File",
    "Page",
    "Picture",
    "Presenter",
    "Role",
    "Row",
    "Scene",
    "Slider",
]
_publish(__name__)
