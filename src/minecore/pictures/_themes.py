"""The colours of a board."""

import attrs

from minecore._core import InvalidValueError, brief, require


@attrs.frozen(kw_only=True, cache_hash=True)
class Theme:
    # Square cells with a bevel, where the others are rounded.
    bevelled: bool = False
    page: str
    ink: str
    faint: str
    seam: str
    open: str
    # A hidden cell: its face from top to bottom, and its lower edge.
    tile: tuple[str, str, str]
    scorched: str
    mine: str
    # At a contrast of 3:1 or more with every face that it can stand on.
    flag: str
    # From 1 to 8.
    digits: tuple[str, ...]
    ring: str
    move: str
    # For the two groups of a proof: the face of a cell in one, the other or both; their hatching.
    shades: tuple[str, str, str] = "#ffe9a8", "#e6d8ff", "#f6e0d6"
    hatches: tuple[str, str] = "#eaae2e", "#b394f0"


_LIGHT = Theme(
    page="#eef1f6",
    ink="#1d2635",
    faint="#52607a",
    seam="#dde2eb",
    open="#fbfaf6",
    tile=("#b4cbec", "#9bb7e0", "#7391c0"),
    scorched="#e9d6c4",
    mine="#232a36",
    flag="#a80c1c",
    # They differ in lightness as well as hue, so that colour-blind players can tell them apart.
    digits=("#1668e3", "#0a6b55", "#d95700", "#27177a", "#6e1100", "#b8479b", "#111111", "#888855"),
    ring="#e08600",
    move="#1146b0",
)
_DARK = Theme(
    page="#151922",
    ink="#e9edf5",
    faint="#a9b5c9",
    seam="#0c0f15",
    open="#1b202b",
    tile=("#46577a", "#3c4b6a", "#29344b"),
    scorched="#94796a",
    mine="#10131a",
    flag="#ff8f8a",
    digits=("#5aa9ff", "#8cf0c8", "#ff8a2b", "#d36fa8", "#ffe94d", "#c9c2ff", "#ffffff", "#a89868"),
    ring="#ffb92e",
    move="#7fd4ff",
    shades=("#5c4a14", "#4a3a80", "#54424a"),
    hatches=("#b98f1f", "#9779e6"),
)
_CLASSIC = Theme(
    bevelled=True,
    page="#c0c0c0",
    ink="#000000",
    faint="#505050",
    seam="#808080",
    open="#c0c0c0",
    tile=("#c0c0c0", "#c0c0c0", "#808080"),
    scorched="#c0c0c0",
    mine="#000000",
    flag="#c00000",
    digits=("#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000000", "#808080"),
    ring="#a84f00",
    move="#0000c0",
)
_BY_NAME = {"light": _LIGHT, "dark": _DARK, "classic": _CLASSIC}
THEMES = tuple(_BY_NAME)


def theme_named(name: str) -> Theme:
    require(name, str, "theme")
    if theme := _BY_NAME.get(name.strip().lower()):
        return theme
    raise InvalidValueError(f"no theme is {brief(name)}: use {', '.join(THEMES)}")
