"""All that a front end which draws does, besides reading devices and drawing.

    keys, buttons, menus --> commands --+
    the pointer, the fields of a form --+--> Presenter --> Game
    the passing of time ----------------+        |
                  draw <------ Scene <-----------+

A front end that can draw a board, a list and a form can show every page. Two rules hold on all of
them. Whatever covers or hides the board pauses the game. Whatever shows the solver's opinion of the
game in play makes that game assisted, and no other.
"""

from minecore._roles import Role

from ._presenter import Presenter
from ._scene import Blast, Command, Field, Figure, Page, Row, Scene, Slider

__all__ = [
    "Blast",
    "Command",
    "Field",
    "Figure",
    "Page",
    "Presenter",
    "Role",
    "Row",
    "Scene",
    "Slider",
]
