"""One JSON form for all that a player may see.

`encode` gives plain data for `json.dumps`, and `decode` takes what `json.loads` gives. Nothing that
holds a hidden mine can be encoded, so the result is always safe to send to the player.

>>> import minecore as mc
>>> data = encode(mc.Move(mc.Action.FLAG, (0, 2)))
>>> data
{'type': 'move', 'action': 'flag', 'cell': [0, 2]}
>>> decode(data)
Move(Action.FLAG, (0, 2))
"""

from minecore._public import publish as _publish

from ._decode import decode
from ._encode import encode

__all__ = ["decode", "encode"]

_publish(__name__)
