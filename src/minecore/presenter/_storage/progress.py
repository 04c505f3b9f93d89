"""What the player has done outside the records. All front ends share it."""

import attrs
from attrs.validators import deep_iterable, deep_mapping, instance_of

_COUNTS = deep_mapping(instance_of(str), instance_of(int))


@attrs.frozen(kw_only=True)
class Progress:
    # The ids of the lessons that are done.
    lessons: list[str] = attrs.field(factory=list, validator=deep_iterable(instance_of(str)))
    # By grade: the puzzles solved, and those solved with no hint and no slip.
    solved: dict[str, int] = attrs.field(factory=dict, validator=_COUNTS)
    clean: dict[str, int] = attrs.field(factory=dict, validator=_COUNTS)
    # The height, width and mines of the last custom board.
    custom: dict[str, int] = attrs.field(factory=dict, validator=_COUNTS)
