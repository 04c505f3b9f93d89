"""Pictures of positions, chances and hints, and marks on a screenshot.

A cell is described once, in `_cells`, as strokes of a pen. One pen makes pixels and the other SVG,
so the two always agree.
"""

from minecore._public import publish as _publish

from ._pictures import annotate, cell_image, image, svg
from ._pictures import notebook_svg as notebook_svg
from ._roles import Role
from ._roles import roles_in as roles_in
from ._themes import THEMES

__all__ = ["THEMES", "Role", "annotate", "cell_image", "image", "svg"]
_publish(__name__)
